/** What the readout says at one x. */

import { formatNumber, relation } from "../../math/format";
import { clamp, span } from "../../math/frame";
import type { Trace } from "../../math/sample";
import { roundest, unevenGrid } from "../../math/search";
import type { Series } from "../series";
import { spoken } from "../spoken";
import { allMarks, type Mark, type Scene } from "./scene";

const SNAP_PIXELS = 5;

export interface Reading {
  x: number;
  /** The features that are at this x. */
  kinds: Mark["kind"][];
  rows: { series: Series; y: number }[];
}

const pixel = ({ frame }: Scene | Trace) => span(frame.x) / frame.width;

/**
 * Evaluated, and true at a break: tan is undefined at π/2, though no double is quite π/2.
 * NaN is undefined. ±Infinity is unknown: a step overflowed, though the value may be small.
 */
export function valueAt(trace: Trace, x: number): number {
  const at = trace.breaks.find((each) => Math.abs(each.x - x) < pixel(trace) * 1e-6);
  if (at) return at.value;
  const y = trace.f(x);
  if (Number.isNaN(y) && trace.overflows(x)) return Number.POSITIVE_INFINITY;
  // sin π is 0, and 1.2e-16 only because π has been rounded.
  const [before, after] = [trace.f(x * (1 - 1e-14)), trace.f(x * (1 + 1e-14))];
  return Math.abs(y) < Math.abs(after - before) && Math.abs(y) < span(trace.frame.y) * 1e-9 ? 0 : y;
}

export function readingAt(scene: Scene, x: number): Reading {
  const here = allMarks(scene).filter((mark) => Math.abs(mark.x - x) < pixel(scene) * 1e-3);
  const rows = scene.curves.map(({ series, trace }) => ({ series, y: valueAt(trace, x) }));
  return { x, kinds: here.map(({ kind }) => kind), rows };
}

/** The feature under the pointer if there is one, else a round number within the same pixel. */
export function snapped(scene: Scene, x: number): number {
  const distance = (other: number) => Math.abs(other - x);
  const places = [...(scene.main?.trace.breaks ?? []), ...allMarks(scene)].map((at) => at.x);
  const [nearest] = places
    .filter((place) => distance(place) < SNAP_PIXELS * pixel(scene))
    .sort((a, b) => Math.round((distance(a) - distance(b)) / pixel(scene)));
  return nearest ?? clamp(roundest(x, pixel(scene) * 0.75), scene.frame.x);
}

/** The next feature to the right (1) or left (−1), or the edge of the chart after the last. */
export function nextFeature(scene: Scene, from: number, direction: number): number {
  const places = [...(scene.main?.trace.breaks ?? []), ...allMarks(scene)].map((at) => at.x);
  const ahead = places.filter((x) => (x - from) * direction > pixel(scene) / 100);
  return direction > 0
    ? Math.min(scene.frame.x[1], ...ahead)
    : Math.max(scene.frame.x[0], ...ahead);
}

/** The slope of the tangent, or NaN at a corner, a jump or a gap, where there is none. */
export function slopeAt(scene: Scene, derivative: Series | undefined, x: number): number {
  if (!scene.main || !derivative) return Number.NaN;
  const { trace } = scene.main;
  const step = pixel(scene) * 1e-4;
  if (trace.breaks.some((at) => Math.abs(at.x - x) < step) || Number.isNaN(trace.f(x)))
    return Number.NaN;
  const { f } = derivative.at(scene.values);
  const onScreen = (slope: number) =>
    Math.atan((slope * span(trace.frame.x)) / span(trace.frame.y));
  if (!(Math.abs(onScreen(f(x - step)) - onScreen(f(x + step))) < 0.02)) return Number.NaN;
  return Math.abs(onScreen(f(x))) < 1e-7 && f(x - step) * f(x + step) <= 0 ? 0 : f(x);
}

export function valueText(y: number): string {
  if (Number.isNaN(y)) return "is undefined";
  return Number.isFinite(y) ? `${relation(y)} ${formatNumber(y)}` : "cannot be computed (overflow)";
}

/** Why a trace has no line. */
export function whyEmpty({ overflows, frame }: Trace): string {
  return unevenGrid(frame.x, 20).some(overflows)
    ? "The function cannot be computed here (overflow)."
    : "The function has no real values here.";
}

export function sayReading({ x, kinds, rows }: Reading, variable: string): string {
  const values = rows.map(({ series, y }) => `${spoken(series.label)} ${valueText(y)}`);
  return [...kinds, `${variable} ${valueText(x)}`, ...values].join(", ");
}
