import { useCallback, useLayoutEffect, useReducer } from "preact/hooks";

/** The part of a widget model that pages use. `Traits` mirrors the Python class's synced traits. */
export interface Model<Traits = object> {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  save_changes(): void;
  send(content: unknown, callbacks?: undefined, buffers?: ArrayBuffer[]): void;
  on(event: string, listener: (...details: never[]) => void): void;
  off(event: string, listener: (...details: never[]) => void): void;
  /** True in an exported file, which never has a kernel. */
  exported?: boolean;
}

export interface RenderContext {
  model: Model<{ _kind: string; _is_working?: boolean }>;
  el: HTMLElement;
}

/** Set a trait in the page and, if it can be reached, in the kernel. */
export function setTrait<Traits, Name extends keyof Traits>(
  model: Model<Traits>,
  name: Name,
  value: Traits[Name],
): void {
  model.set(name, value);
  try {
    model.save_changes();
  } catch {
    // A dead kernel's channel throws, and the page goes on working without it.
  }
}

/** A trait as component state, bound both ways. */
export function useTrait<Traits, Name extends keyof Traits & string>(
  model: Model<Traits>,
  name: Name,
): [Traits[Name], (value: Traits[Name]) => void] {
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const listener = () => rerender();
    model.on(`change:${name}`, listener);
    return () => model.off(`change:${name}`, listener);
  }, [model, name]);
  const set = useCallback((value: Traits[Name]) => setTrait(model, name, value), [model, name]);
  return [model.get(name), set];
}
