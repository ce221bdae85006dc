/** A curve on equal strips: how high it gets on each, and its integral up to each edge. */

import type { Curve } from "./curve";
import { pairs, type Range, type RealFunction } from "./frame";
import { extremaOf } from "./marks";
import { survey } from "./survey";

/** A place within this share of a strip of an edge is on that edge. */
const ON_EDGE = 1e-7;
/** The three-point Gauss rule: shares of a strip, and their weights. */
const GAUSS = [
  [0.5 - Math.sqrt(0.15), 5 / 18],
  [0.5, 8 / 18],
  [0.5 + Math.sqrt(0.15), 5 / 18],
] as const;

const edgesOf = ([a, b]: Range, count: number) =>
  Array.from({ length: count + 1 }, (_, i) => (a * (count - i) + b * i) / count);

/** The least upper bound on each closed strip, from the first end of the stretch to the second. */
export function highestOnStrips(curve: Curve, [a, b]: Range, count: number): number[] {
  if (!(count >= 1)) return [];
  if (a > b) return highestOnStrips(curve, [b, a], count).reverse();
  const trace = survey(curve, [a, b]);
  const heights = edgesOf([a, b], count).map(curve.f);
  const placeOf = (x: number) => ((x - a) / (b - a)) * count;
  // Rounding may put an edge on the wrong side of a break, which knows its own value.
  for (const { x, value } of trace?.breaks ?? []) {
    const edge = Math.round(placeOf(x));
    if (Math.abs(placeOf(x) - edge) < ON_EDGE) heights[edge] = value;
  }
  const higher = (p: number, q: number) => (Number.isNaN(p) || q > p ? q : p);
  const tops = [...pairs(heights)].map(([left, right]) => higher(left, right));
  const raise = (x: number, side: number, y: number) => {
    const strip = Math.floor(placeOf(x) + side * ON_EDGE);
    if (strip in tops) tops[strip] = higher(tops[strip] ?? y, y);
  };
  for (const { x, y } of trace ? extremaOf(trace) : []) raise(x, 0, y);
  for (const { x, left, value, right } of trace?.breaks ?? []) {
    raise(x, -1, higher(left, value));
    raise(x, 1, higher(right, value));
  }
  return tops;
}

/** The integral from the first end to each edge, closely enough to draw. */
export function runningIntegral(f: RealFunction, over: Range, count: number): number[] {
  if (!(count >= 1)) return [];
  const totals = [0];
  let total = 0;
  for (const [from, to] of pairs(edgesOf(over, count))) {
    // A node may fall on a hole.
    for (const [share, weight] of GAUSS)
      total += (to - from) * weight * (f(from + share * (to - from)) || 0);
    totals.push(total);
  }
  return totals;
}
