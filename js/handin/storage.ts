/** Work that outlasts closing the browser. A sandboxed frame, or a full disk, refuses it. */

export function recall<Value>(key: string): Value | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Null forgets. Returns whether it worked. */
export function keep(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

const TRIAL = "algebench-trial";
export const canKeep = (): boolean => keep(TRIAL, 0) && keep(TRIAL, null);

export const NOT_KEPT =
  "This browser will not keep your answers. They are lost when you close or reload the page.";
