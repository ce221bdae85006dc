/** Where the drawn curve reaches a given height. */

import type { Range } from "./frame";
import { crossingsOf, extremaOf } from "./marks";
import type { Trace } from "./sample";

export type Solution =
  | { found: true; x: number }
  /** `covered` holds the heights that the curve does take in view, as disjoint ranges. */
  | { found: false; covered: Range[] };

export function solveFor(trace: Trace, level: number, near: number): Solution {
  const extrema = extremaOf(trace);
  // On a level stretch every place is a solution, and none is a crossing.
  const exact = trace.pieces.flatMap((piece) =>
    piece.filter(({ x, y }, i) => y === level && piece[i + 1]?.y === level && trace.f(x) === level),
  );
  const [x] = [...crossingsOf(trace, level, extrema), ...exact.map((point) => point.x)].sort(
    (a, b) => Math.abs(a - near) - Math.abs(b - near),
  );
  if (x !== undefined) return { found: true, x };

  const ranges = trace.pieces.map((piece): Range => {
    const [first, last] = [piece[0]?.x ?? 0, piece.at(-1)?.x ?? 0];
    const heights = [...piece, ...extrema.filter((at) => first < at.x && at.x < last)];
    return [
      heights.reduce((low, { y }) => Math.min(low, y), Number.POSITIVE_INFINITY),
      heights.reduce((high, { y }) => Math.max(high, y), Number.NEGATIVE_INFINITY),
    ];
  });
  return { found: false, covered: union(ranges) };
}

function union(ranges: Range[]): Range[] {
  const joined: [number, number][] = [];
  for (const [lo, hi] of ranges.sort((a, b) => (a[0] < b[0] ? -1 : 1))) {
    const last = joined.at(-1);
    if (last && lo <= last[1]) last[1] = Math.max(last[1], hi);
    else joined.push([lo, hi]);
  }
  return joined;
}
