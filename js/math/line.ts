/** What is drawn of a trace: its line, and the open and closed dots of a textbook. */

import { clamp, inFrame, type Point, scaled, span } from "./frame";
import type { Break, Trace } from "./sample";

/** Coordinates in Plotly's form, where null lifts the pen. */
export interface Line {
  x: (number | null)[];
  y: (number | null)[];
}

export interface Dot extends Point {
  open: boolean;
}

export function lineOf({ pieces, frame }: Trace): Line {
  // Browsers drop or distort a path that strays millions of pixels away.
  const reach = scaled(frame.y, 3);
  const column = span(frame.x) / frame.width;
  const line: Line = { x: [], y: [] };
  for (const piece of pieces) {
    for (const { x, y } of thinned(piece, column)) {
      line.x.push(x);
      line.y.push(clamp(y, reach));
    }
    line.x.push(null);
    line.y.push(null);
  }
  return line;
}

/** Of the points in each pixel column, keep the first, the lowest, the highest and the last. */
function thinned(piece: readonly Point[], column: number): Point[] {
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
    if (group[0] && point.x - group[0].x >= column) flush();
    group.push(point);
  }
  flush();
  return kept;
}

export function dotsOf({ breaks, frame }: Trace): Dot[] {
  const pixel = span(frame.y) / frame.height;
  return breaks.flatMap((at) => dotsAt(at, pixel)).filter((dot) => inFrame(dot, frame));
}

function dotsAt({ x, left, value, right }: Break, pixel: number): Dot[] {
  const dots: Dot[] = Number.isFinite(value) ? [{ x, y: value, open: false }] : [];
  for (const y of [left, right]) {
    const isNew = dots.every((dot) => Math.abs(dot.y - y) > pixel / 2);
    if (Number.isFinite(y) && isNew) dots.push({ x, y, open: true });
  }
  return dots;
}

export const isPole = ({ left, right }: Break): boolean =>
  [left, right].some((limit) => Math.abs(limit) === Number.POSITIVE_INFINITY);
