/** Integrals by arc length, from ever finer chords, so that an upright tangent does no harm. */

import type { Curve } from "./curve";
import { type Point, pairs, type Range, type RealFunction, scalesOf, span } from "./frame";
import { isPole } from "./line";
import { unevenGrid } from "./search";
import { breaksWithin, survey } from "./survey";

const CELLS = 64;
/** Halving stops once it changes an average cell by less than this share. */
const TOLERANCE = 1e-9;
const MOST_HALVINGS = 40;
const MOST_CHORDS = 100_000;

/** NaN across a pole or a gap in the domain, and where the chords do not settle. */
export function alongCurve(curve: Curve, weight: RealFunction, over: Range): number {
  const { f } = curve;
  if (over[0] === over[1]) return 0 * f(over[0]);
  const trace = survey(curve, over);
  if (!trace || breaksWithin(trace).some(isPole)) return Number.NaN;

  let chords = 0;
  const chord = (p: Point, q: Point) => Math.hypot(q.x - p.x, q.y - p.y) * weight((p.x + q.x) / 2);
  const refined = (p: Point, q: Point, whole: number, slack: number, depth: number): number => {
    const x = (p.x + q.x) / 2;
    const middle = { x, y: f(x) };
    if (depth === MOST_HALVINGS || x === p.x || x === q.x) return whole;
    const [left, right] = [chord(p, middle), chord(middle, q)];
    const gain = left + right - whole;
    if (!Number.isFinite(gain) || ++chords > MOST_CHORDS) return Number.NaN;
    // A chord's shortfall goes with the square of its length.
    if (depth > 0 && Math.abs(gain) <= slack) return left + right + gain / 3;
    return refined(p, middle, left, slack, depth + 1) + refined(middle, q, right, slack, depth + 1);
  };

  const [lo, hi] = trace.frame.x;
  const height = (x: number, side: "left" | "right") => {
    const at = trace.breaks.find((each) => Math.abs(each.x - x) <= (hi - lo) * 1e-9);
    if (!at) return f(x);
    // A limit is only as fine as a picture needs, and its error would count as length.
    const beside = f(at.x + (side === "left" ? -1 : 1) * Math.max(hi - lo, Math.abs(x)) * 1e-14);
    const isClose = Math.abs(beside - at[side]) < span(trace.frame.y) * 1e-3;
    return isClose ? beside : at[side];
  };
  const kinks = curve.suspects(scalesOf(trace.frame).x).map(({ x }) => x);
  const inner = kinks.filter((x) => Math.min(x - lo, hi - x) > (hi - lo) * 1e-9);
  let total = 0;
  for (const [from, to] of pairs([lo, ...inner, hi])) {
    const points = [
      { x: from, y: height(from, "right") },
      ...unevenGrid([from, to], CELLS)
        .slice(1, -1)
        .map((x) => ({ x, y: f(x) })),
      { x: to, y: height(to, "left") },
    ];
    const cells = [...pairs(points)].map(([p, q]) => ({ p, q, whole: chord(p, q) }));
    const slack = (TOLERANCE * cells.reduce((sum, { whole }) => sum + whole, 0)) / CELLS;
    for (const { p, q, whole } of cells) total += refined(p, q, whole, slack, 0);
  }
  return total;
}
