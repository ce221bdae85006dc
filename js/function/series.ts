/** The curves of a view, and the legend entries that switch things on and off. */

import { type Curve, curveFamily, type Values } from "../math/curve";
import type { Drawable } from "../types/formula/tree";
import type { Annotation, View } from "../types/lesson/lesson";

export const MAIN = "curve";
export const FIRST_DERIVATIVE = "first-derivative";
export const SECOND_DERIVATIVE = "second-derivative";
export const TANGENT = "tangent";

export interface Series {
  id: string;
  /** Text with $...$ maths. */
  label: string;
  drawable: Drawable;
  /** An index into the theme's series colours. */
  color: number;
  /** Each series has its own dashes, so that colour is never the only difference. */
  dashes: readonly number[];
  width: number;
  /** The id of the series that this one is the derivative of. */
  derives?: string;
  at(values: Values): Curve;
}

const COMPANION_STYLES = [
  { color: 1, dashes: [7, 5] },
  { color: 4, dashes: [11, 4, 2, 4] },
  { color: 5, dashes: [3, 4] },
] as const;

export const MARKER_FAMILIES = {
  zeros: "Zeros",
  extrema: "Extrema",
  inflections: "Inflections",
  singularities: "Singularities",
} as const;
export type MarkerFamily = keyof typeof MARKER_FAMILIES;

/** A name such as v_0 takes primes as it is, but x^2 or dv/dt needs brackets first. */
export function primed(name: string, primes: string): string {
  return primes && /['^]|\\frac/.test(name) ? `\\left(${name}\\right)${primes}` : name + primes;
}

/** `name` is the function's name and `variable` the swept symbol, both as LaTeX. */
export function seriesOf(view: View, name: string, variable: string): Series[] {
  const called = (primes: string) => `$${primed(name, primes)}(${variable})$`;
  const drafts = [
    { id: MAIN, label: called(""), drawable: view.curve, color: 0, dashes: [], width: 2.75 },
    ...view.companions.map(({ label, curve }, index) => ({
      id: `companion-${index}`,
      label: label || `$${curve.latex}$`,
      drawable: curve,
      ...(COMPANION_STYLES[index] ?? COMPANION_STYLES[0]),
    })),
    {
      id: FIRST_DERIVATIVE,
      derives: MAIN,
      label: called("'"),
      drawable: view.first_derivative,
      color: 2,
      dashes: [14, 4],
    },
    {
      id: SECOND_DERIVATIVE,
      derives: FIRST_DERIVATIVE,
      label: called("''"),
      drawable: view.second_derivative,
      color: 3,
      dashes: [2, 3],
    },
  ];
  return drafts.flatMap(({ drawable, ...draft }) => {
    if (!drawable) return [];
    try {
      return [{ width: 1.75, ...draft, drawable, at: curveFamily(drawable.program, view.x_var) }];
    } catch {
      // A curve that cannot be compiled is left out, and the others are still drawn.
      return [];
    }
  });
}

export const groupOf = ({ group, label }: Annotation): string => group || label || "Guides";
export const groupId = (annotation: Annotation): string => `group:${groupOf(annotation)}`;

/** Derivatives, the tangent and the markers start off. */
export function shownAtFirst(view: View | undefined): Set<string> {
  return new Set([
    MAIN,
    ...(view?.companions.map((_, index) => `companion-${index}`) ?? []),
    ...(view?.annotations.map(groupId) ?? []),
  ]);
}
