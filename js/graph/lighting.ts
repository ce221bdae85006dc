import type { Highlight } from "./traits";

export type Light = (highlight: Highlight | null) => void;

/** The props that light something up on the picture while an element is hovered or focused. */
export function lighting(light: Light, highlight: Highlight) {
  const [on, off] = [() => light(highlight), () => light(null)];
  return { tabIndex: 0, onMouseEnter: on, onMouseLeave: off, onFocusIn: on, onFocusOut: off };
}
