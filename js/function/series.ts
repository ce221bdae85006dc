/** The curves of a figure that have readouts, and the switches that the page itself adds. */

import { isRepeated } from "../chart/layers";
import { curveAt } from "../chart/layers/curve";
import type { Figure } from "../types/figure/figure";
import type { CurveLayer } from "../types/figure/layers/curve";

/** The ids that lesson/drawing.py gives. */
export const MAIN = "curve";
export const FIRST_DERIVATIVE = "first-derivative";
export const SECOND_DERIVATIVE = "second-derivative";
export const TANGENT = "tangent";
export const CROSSINGS = "crossings";

/** The id of one of several curves. */
export const peerId = (index: number): string => (index ? `${MAIN}-${index}` : MAIN);
export const isPeer = ({ id }: { id: string }): boolean => id === MAIN || id.startsWith(`${MAIN}-`);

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

/** The labelled curves that run right across. */
export function seriesOf(figure: Figure | undefined): CurveLayer[] {
  return (figure?.layers ?? [])
    .filter((layer) => layer.kind === "curve")
    .filter((curve) => curve.label && !curve.over && curve.when === 1 && !isRepeated(curve))
    .filter((curve) => curveAt(curve, {}));
}

export function shownAtFirst(figure: Figure | undefined): Set<string> {
  return new Set(figure?.layers.flatMap((layer) => (layer.switch?.on ? [layer.switch.id] : [])));
}
