/** What the readout says at one x. */

import { curveAt } from "../../chart/layers/curve";
import { formatNumber, relation } from "../../math/format";
import { scalesOf } from "../../math/frame";
import { dotsOf } from "../../math/line";
import type { Trace } from "../../math/sample";
import { unevenGrid } from "../../math/search";
import { snapped } from "../../math/snap";
import { withUnit } from "../../math/units";
import type { CurveLayer } from "../../types/figure/layers/curve";
import type { Page } from "../page";
import { curveUnit, unitOf } from "../physics/units";
import { FIRST_DERIVATIVE, MAIN, SECOND_DERIVATIVE } from "../series";
import { spoken } from "../spoken";
import { allMarks, type Mark, markName, type Scene } from "./scene";

const VANISHES: Partial<Record<Mark["family"], string>> = {
  zeros: MAIN,
  extrema: FIRST_DERIVATIVE,
  inflections: SECOND_DERIVATIVE,
};

export interface Reading {
  x: number;
  /** The features that are at this x. */
  kinds: string[];
  rows: { series: CurveLayer; y: number }[];
}

const pixel = ({ frame }: Scene | Trace, x: number) => scalesOf(frame).x.pixel(x);

/**
 * Evaluated, and true at a break: tan is undefined at π/2, though no double is quite π/2.
 * NaN is undefined. ±Infinity is unknown: a step overflowed, though the value may be small.
 */
export function valueAt(trace: Trace, x: number): number {
  const at = trace.breaks.find((each) => Math.abs(each.x - x) < pixel(trace, x) * 1e-6);
  if (at) return at.value;
  const y = trace.f(x);
  if (Number.isNaN(y) && trace.overflows(x)) return Number.POSITIVE_INFINITY;
  // sin π is 0, and 1.2e-16 only because π has been rounded.
  const [before, after] = [trace.f(x * (1 - 1e-14)), trace.f(x * (1 + 1e-14))];
  return Math.abs(y) < Math.max(Math.abs(after - y), Math.abs(before - y)) &&
    Math.abs(y) < scalesOf(trace.frame).y.pixel(y) * 1e-6
    ? 0
    : y;
}

export function readingAt(scene: Scene, x: number): Reading {
  const here = allMarks(scene).filter((mark) => Math.abs(mark.x - x) < pixel(scene, x) * 1e-3);
  // On a feature itself, what is left of the value that vanishes there is rounding.
  const vanishing = here
    .filter((mark) => Math.abs(mark.x - x) < pixel(scene, x) * 1e-9)
    .map(({ family, of: [curve] = [] }) =>
      curve && curve.id !== MAIN ? family === "zeros" && curve.id : VANISHES[family],
    );
  const rows = scene.curves.map(({ series, trace }) => {
    const y = valueAt(trace, x);
    const isTiny = Math.abs(y) < scalesOf(scene.frame).y.pixel(y) * 1e-3;
    return { series, y: isTiny && vanishing.includes(series.id) ? 0 : y };
  });
  return { x, kinds: here.map(markName), rows };
}

/** Where the main curve has a break or a feature. */
export const stopsOf = (scene: Scene): number[] =>
  [...(scene.main?.trace.breaks ?? []), ...allMarks(scene)].map(({ x }) => x);

/** The feature under the pointer if there is one, else a round number within the same pixel. */
export const placeUnder = (scene: Scene, x: number): number =>
  snapped(scalesOf(scene.frame).x, x, stopsOf(scene), 0.75);

/** The next feature to the right (1) or left (−1), or the edge of the chart after the last. */
export function nextFeature(scene: Scene, from: number, direction: number): number {
  const ahead = stopsOf(scene).filter((x) => (x - from) * direction > pixel(scene, x) / 100);
  return direction > 0
    ? Math.min(scene.frame.x[1], ...ahead)
    : Math.max(scene.frame.x[0], ...ahead);
}

/** The slope of the tangent, or NaN at a corner, a jump or a gap, where there is none. */
export function slopeAt(scene: Scene, derivative: CurveLayer | undefined, x: number): number {
  if (!scene.main || !derivative) return Number.NaN;
  const { trace } = scene.main;
  const step = pixel(scene, x) * 1e-4;
  if (trace.breaks.some((at) => Math.abs(at.x - x) < step) || Number.isNaN(trace.f(x)))
    return Number.NaN;
  const f = curveAt(derivative, scene.values)?.f ?? (() => Number.NaN);
  const onScreen = (slope: number) =>
    Math.atan((slope * pixel(scene, x)) / scalesOf(scene.frame).y.pixel(trace.f(x)));
  if (!(Math.abs(onScreen(f(x - step)) - onScreen(f(x + step))) < 0.02)) return Number.NaN;
  return Math.abs(onScreen(f(x))) < 1e-7 && f(x - step) * f(x + step) <= 0 ? 0 : f(x);
}

export function valueText(y: number, unit = ""): string {
  if (Number.isNaN(y)) return "is undefined";
  return Number.isFinite(y)
    ? `${relation(y)} ${withUnit(formatNumber(y), unit)}`
    : "cannot be computed (overflow)";
}

export const isEmpty = (trace: Trace): boolean => !trace.pieces.length && !dotsOf(trace).length;

/** Why a trace has no line. */
export function whyEmpty({ overflows, frame }: Trace): string {
  return unevenGrid(frame.x, 20).some(overflows)
    ? "The function cannot be computed here (overflow)."
    : "The function has no real values here.";
}

export function sayReading({ x, kinds, rows }: Reading, page: Page): string {
  const values = rows.map(
    ({ series, y }) => `${spoken(series.label)} ${valueText(y, curveUnit(page, series.id))}`,
  );
  return [
    ...kinds.map(spoken),
    `${page.variable} ${valueText(x, unitOf(page, page.variable))}`,
    ...values,
  ].join(", ");
}
