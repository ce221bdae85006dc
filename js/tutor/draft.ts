import { splitProse } from "../ui/splitProse";

const OPENING = /\$(?![\s\d])|\$$|\\[([]/;

/** A reply that is still arriving, less any maths that has begun and not yet ended. */
export function withoutOpenMaths(draft: string): string {
  const last = splitProse(draft).at(-1);
  const opened = last?.kind === "text" && draft.endsWith(last.source) && OPENING.exec(last.source);
  if (!opened || draft.endsWith("\\$")) return draft;
  return draft.slice(0, draft.length - opened.input.length + opened.index);
}
