/** Roots, extrema, inflections and singularities, found again on the curve as it is drawn. */

import { type Point, pairs, type RealFunction, scalesOf } from "./frame";
import { isPole } from "./line";
import type { Break, Trace } from "./sample";
import { lowestPoint, signChange, touchesZero } from "./search";

export interface Extremum extends Point {
  kind: "maximum" | "minimum";
}

export interface Singularity extends Point {
  /** A pole has no height: its y is NaN. */
  kind: "pole" | "hole" | "jump";
}

/** A change smaller than this share of a value may be rounding. */
const NOISE = 1e-11;

const inDomain = ({ breaks }: Trace, x: number) => breaks.every((at) => at.x !== x);

/** Pairs of places between which `sign` goes from one strict sign to the other. */
function signChanges<T>(items: readonly T[], sign: (item: T) => number): [T, T][] {
  const signed = items.map((item) => ({ item, sign: sign(item) })).filter((each) => each.sign);
  return [...pairs(signed)].filter(([a, b]) => a.sign !== b.sign).map(([a, b]) => [a.item, b.item]);
}

/** Whether f keeps one value along a stretch around x, where no single point is the feature. */
function isLevel({ f, frame }: Trace, x: number): boolean {
  const step = 4 * scalesOf(frame).x.pixel(x);
  return [-step, step].some((side) => f(x + side) === f(x) && f(x + side / 2) === f(x));
}

/** Heights alone place a smooth turn to half a double's digits. The `slope` gives the rest. */
export function extremaOf(trace: Trace, slope?: RealFunction): Extremum[] {
  const rise = ([a, b]: [Point, Point]) =>
    Math.abs(b.y - a.y) > NOISE * Math.min(Math.abs(a.y), Math.abs(b.y)) ? Math.sign(b.y - a.y) : 0;
  return trace.pieces
    .flatMap((piece) => signChanges([...pairs(piece)], rise))
    .map(([before, after]): Extremum => {
      const sign = rise(after);
      const found = lowestPoint((x) => sign * trace.f(x), [before[0].x, after[1].x]);
      // The search can slide off a spike that a landmark put a sample on.
      const { x, y } = found.y <= sign * after[0].y ? { x: found.x, y: sign * found.y } : after[0];
      const kind = sign > 0 ? "minimum" : "maximum";
      const reach = scalesOf(trace.frame).x.pixel(x) / 10;
      if (
        !slope ||
        slope(x) === 0 ||
        !(sign * slope(x - reach) < 0 && sign * slope(x + reach) > 0)
      ) {
        return { x, y, kind };
      }
      const level = signChange(slope, [x - reach, x + reach]);
      return { x: level, y: trace.f(level), kind };
    })
    .filter(({ x, y }) => Number.isFinite(y) && !isLevel(trace, x));
}

/** Every isolated place in view where the curve has this height, from left to right. */
export function crossingsOf(trace: Trace, level: number, extrema = extremaOf(trace)): number[] {
  const { f, frame, pieces, breaks } = trace;
  const { x: across, y: up } = scalesOf(frame);
  const offset = (x: number) => f(x) - level;
  const sides = (piece: Point[]) => {
    const [first, last] = [piece[0]?.x ?? 0, piece.at(-1)?.x ?? 0];
    const turns = extrema.filter(({ x }) => first < x && x < last);
    return [...piece, ...turns].sort((a, b) => a.x - b.x);
  };
  const crossed = pieces
    .flatMap((piece) => signChanges(sides(piece), ({ y }) => Math.sign(y - level)))
    // An end may be a limit, at which f itself is something else.
    .map(([a, b]) => signChange((x) => (x === a.x ? a.y - level : offset(x)), [a.x, b.x]));
  const touched = extrema.filter(({ x, y }) => touchesZero(offset, { x, y: y - level }));
  const onEdge = frame.x.filter((x) => offset(x) === 0);
  const ends = breaks.filter(({ value }) => Math.abs(value - level) <= up.pixel(level) * 1e-9);
  const found = [...crossed, ...touched.map(({ x }) => x), ...onEdge]
    .filter((x) => inDomain(trace, x))
    .concat(ends.map(({ x }) => x))
    .filter((x) => !isLevel(trace, x))
    .sort((a, b) => a - b);
  return found.filter((x, i) => !(x - (found[i - 1] ?? Number.NaN) < across.pixel(x) * 1e-4));
}

export function inflectionsOf(trace: Trace, secondDerivative: RealFunction): Point[] {
  const { f, frame } = trace;
  // An f″ that is zero in theory flickers in practice, so f itself must be seen to bend.
  const bends = (x: number, step: number) => {
    const [a, b, c] = [f(x + step), f(x + 2 * step), f(x + 3 * step)];
    const bend = a - 2 * b + c;
    return Math.abs(bend) > NOISE * Math.max(Math.abs(a), Math.abs(c)) ? Math.sign(bend) : 0;
  };
  const changesBend = (x: number) =>
    [1e-2, 1e-3, 1e-5].some((share) => {
      const step = scalesOf(frame).x.pixel(x) * frame.width * share;
      return bends(x, -step) * bends(x, step) < 0;
    });
  return trace.pieces
    .flatMap((piece) => signChanges(piece.slice(1, -1), ({ x }) => Math.sign(secondDerivative(x))))
    .filter(([a, b]) => secondDerivative(a.x + (b.x - a.x) * 0.41) !== 0)
    .map(([a, b]) => signChange(secondDerivative, [a.x, b.x]))
    .filter(changesBend)
    .map((x) => ({ x, y: f(x) }));
}

export function singularitiesOf({ breaks, frame }: Trace): Singularity[] {
  const { pixel } = scalesOf(frame).y;
  const classify = (at: Break): Singularity[] => {
    const { x, left, value, right } = at;
    if (isPole(at)) return [{ x, y: Number.NaN, kind: "pole" }];
    if (Math.abs(left - right) > pixel(left) / 2)
      return [{ x, y: (left + right) / 2, kind: "jump" }];
    const limit = Number.isNaN(left) ? right : left;
    // A closed end of the domain is a break in the drawing, but no singularity.
    return Number.isNaN(limit) || limit === value ? [] : [{ x, y: limit, kind: "hole" }];
  };
  return breaks.flatMap(classify);
}
