/** What is drawn of a trace: its line, and the open and closed dots of a textbook. */

import { inFrame, nearFrame, type Point, scalesOf } from "./frame";
import type { Break, Trace } from "./sample";
import type { Scale } from "./scale";

export interface Dot extends Point {
  open: boolean;
}

export function linesOf({ pieces, frame }: Trace): Point[][] {
  const { x } = scalesOf(frame);
  return pieces.map((piece) => thinned(piece, x).map((point) => nearFrame(point, frame)));
}

/** Of the points in each pixel column, keep the first, the lowest, the highest and the last. */
function thinned(piece: readonly Point[], { pixel }: Scale): Point[] {
  const kept: Point[] = [];
  let group: Point[] = [];
  const flush = () => {
    if (group.length > 4) {
      const heights = group.map(({ y }) => y);
      const [low, high] = [Math.min(...heights), Math.max(...heights)];
      const wanted = [0, heights.indexOf(low), heights.indexOf(high), group.length - 1];
      group = group.filter((_, i) => wanted.includes(i));
    }
    kept.push(...group);
    group = [];
  };
  for (const point of piece) {
    if (group[0] && point.x - group[0].x >= pixel(point.x)) flush();
    group.push(point);
  }
  flush();
  return kept;
}

export function dotsOf({ breaks, frame }: Trace): Dot[] {
  return breaks.flatMap((at) => dotsAt(at, scalesOf(frame).y)).filter((dot) => inFrame(dot, frame));
}

function dotsAt({ x, left, value, right }: Break, { pixel }: Scale): Dot[] {
  const dots: Dot[] = Number.isFinite(value) ? [{ x, y: value, open: false }] : [];
  for (const y of [left, right]) {
    const isNew = dots.every((dot) => Math.abs(dot.y - y) > pixel(y) / 2);
    if (Number.isFinite(y) && isNew) dots.push({ x, y, open: true });
  }
  return dots;
}

export const isPole = ({ left, right }: Break): boolean =>
  [left, right].some((limit) => Math.abs(limit) === Number.POSITIVE_INFINITY);
