/** What a curve does at one place, or over a stretch that need not be in view. */

import type { Curve } from "./curve";
import { type Frame, type Point, type Range, scalesOf, span } from "./frame";
import { crossingsOf, extremaOf } from "./marks";
import { type Break, type Trace, traceCurve } from "./sample";
import { lastWhere, roundest, unevenGrid } from "./search";

const SIZE = 600;
/** Two heights that differ by less than this share of the curve's own range are equal. */
const LEVEL = 1e-9;
const WIDENINGS = [1, 8, 64];

const inOrder = ([a, b]: Range): Range => (a < b ? [a, b] : [b, a]);

/** The curve traced over a stretch, on heights that fit it. Undefined if there is no stretch. */
export function survey(curve: Curve, stretch: Range): Trace | undefined {
  const x = inOrder(stretch);
  if (!(span(x) > 0 && span(x) < Number.POSITIVE_INFINITY)) return undefined;
  const heights = unevenGrid(x, 40)
    .map(curve.f)
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  // The outermost may lie beside a pole.
  const [lo = -1, hi = 1] = [heights[2], heights.at(-3)];
  const margin = hi - lo || Math.abs(hi) || 1;
  return traceCurve(curve, { x, y: [lo - margin, hi + margin], width: SIZE, height: SIZE });
}

/** The value and the one-sided limits at a place, as finely as `frame` shows them. */
export function sidesAt(curve: Curve, x: number, frame: Frame): Break {
  const value = curve.f(x);
  const plain = { x, left: value, value, right: value };
  if (!Number.isFinite(x)) return plain;
  const pixel = scalesOf(frame).x.pixel(x);
  const around: Frame = { ...frame, x: [x - 5 * pixel, x + 5 * pixel], width: 10, xKind: "linear" };
  const isHere = (at: Break) => Math.abs(at.x - x) < pixel * 1e-8;
  return traceCurve(curve, around).breaks.find(isHere) ?? plain;
}

/** The value at a place, or with a `side` its limit from there. */
export function heightAt(curve: Curve, x: number, side: number, frame: Frame): number {
  const { left, value, right } = sidesAt(curve, x, frame);
  const drawn = side < 0 ? left : side > 0 ? right : value;
  if (!side || left === right || !Number.isFinite(drawn)) return drawn;
  // That is as fine as the screen. Beside a jump the curve runs straight, which gives more figures.
  const { x: across, y: up } = scalesOf(frame);
  const [step, pixel] = [side * across.pixel(x) * 1e-5, up.pixel(drawn)];
  const [near, further] = [curve.f(x + step), curve.f(x + 2 * step)];
  const limit = 2 * near - further;
  if (!(Math.abs(further - near) < pixel / 1000 && Math.abs(limit - drawn) < pixel)) return drawn;
  return roundest(limit, pixel * 1e-7);
}

/** The value at a place, or NaN if the curve breaks there. */
export function unbrokenAt(curve: Curve, x: number, frame: Frame): number {
  const { left, value, right } = sidesAt(curve, x, frame);
  return [left, right].every((side) => side === value || Number.isNaN(side)) ? value : Number.NaN;
}

/** NaN at a break, a corner or an upright tangent. `derivative` is only a formula for it. */
export function slopeAt(curve: Curve, derivative: Curve, x: number, frame: Frame): number {
  const heights = sidesAt(curve, x, frame);
  const { x: across, y: up } = scalesOf(frame);
  const step = across.pixel(x) * 1e-6;
  const sides = (["left", "right"] as const).filter(
    (side) => !Number.isNaN(curve.f(side === "left" ? x - step : x + step)),
  );
  if (sides.some((side) => heights[side] !== heights.value)) return Number.NaN;
  // Slopes that differ by a thousandth on the screen are told apart.
  const unit = up.pixel(heights.value) / across.pixel(x);
  const slopes = sidesAt(derivative, x, { ...frame, y: [0, unit], height: 1000, yKind: "linear" });
  const [first = Number.NaN, second = first] = sides.map((side) => slopes[side]);
  if (!(Math.abs(first - second) < unit * 1e-4)) return Number.NaN;
  return Math.abs(first) < unit * 1e-12 ? 0 : first;
}

export function rootsOver(curve: Curve, stretch: Range): number[] {
  const trace = survey(curve, stretch);
  if (!trace) return [];
  const [lo, hi] = trace.frame.x;
  const margin = (hi - lo) * LEVEL;
  return crossingsOf(trace, 0).filter((x) => lo + margin < x && x < hi - margin);
}

/** A closed end of the domain that is also an end of the stretch is no break. */
export function breaksWithin({ breaks, frame }: Trace): Break[] {
  const [lo, hi] = frame.x;
  const margin = (hi - lo) * LEVEL;
  return breaks
    .map((at) => ({
      ...at,
      left: at.x < lo + margin ? at.value : at.left,
      right: at.x > hi - margin ? at.value : at.right,
    }))
    .filter(({ left, value, right }) => left !== value || right !== value);
}

export function breaksOver(curve: Curve, stretch: Range): number[] {
  const trace = survey(curve, stretch);
  return trace ? breaksWithin(trace).map(({ x }) => x) : [];
}

/** Empty where the curve only approaches its greatest height. */
export function summitsOver(curve: Curve, stretch: Range): number[] {
  const trace = survey(curve, stretch);
  if (!trace) return [];
  const margin = span(trace.frame.x) * LEVEL;
  const isBreak = (x: number) => trace.breaks.some((at) => Math.abs(at.x - x) <= margin);
  const reached: Point[] = [
    ...trace.frame.x.filter((x) => !isBreak(x)).map((x) => ({ x, y: curve.f(x) })),
    ...trace.breaks.map(({ x, value }) => ({ x, y: value })),
    ...extremaOf(trace),
  ].filter(({ y }) => Number.isFinite(y));
  const top = Math.max(...reached.map(({ y }) => y));
  const slack = span(trace.frame.y) * LEVEL;
  const others = [
    ...breaksWithin(trace).flatMap(({ left, right }) => [left, right]),
    ...trace.pieces.flatMap((piece) => piece.slice(1, -1).map(({ y }) => y)),
  ];
  if (others.some((y) => y > top + slack)) return [];
  return reached
    .filter(({ y }) => y >= top - slack)
    .map(({ x }) => x)
    .sort((a, b) => a - b);
}

/** How far the curve stays below 0 to one side of x. See Reach in lesson/tools/quantities.py. */
export function reachOf(curve: Curve, x: number, side: number, leaps: boolean, frame: Frame) {
  const holds = (y: number) => (leaps ? !(y >= 0) : y <= 0);
  if (!Number.isFinite(x)) return Number.NaN;
  for (const widening of WIDENINGS) {
    const trace = survey(curve, [x, x + side * widening * span(frame.x)]);
    if (!trace) return Number.NaN;
    const distance = (at: { x: number }) => (at.x - x) * side;
    const isAway = (at: { x: number }) => distance(at) > span(trace.frame.x) * LEVEL;
    const nearest = (places: { x: number }[]) => Math.min(...places.filter(isAway).map(distance));
    const stop = nearest(trace.breaks.filter(({ value }) => !leaps || !holds(value)));
    const points = [...trace.pieces.flat(), ...extremaOf(trace)];
    const failure = nearest(points.filter(({ y }) => !holds(y)));
    if (stop <= failure && stop < Number.POSITIVE_INFINITY) return stop;
    if (failure === Number.POSITIVE_INFINITY) continue;
    const before = Math.max(0, ...points.map(distance).filter((each) => each < failure));
    return lastWhere((away) => holds(curve.f(x + side * away)), before, failure);
  }
  return Number.POSITIVE_INFINITY;
}
