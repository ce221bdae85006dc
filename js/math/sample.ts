/** The graph of a function: its breaks, and the pieces between them. */

import type { Curve } from "./curve";
import { type Frame, type Point, scalesOf } from "./frame";
import { limitAt } from "./limit";
import { Pen } from "./pen";
import { unevenGrid } from "./search";

/** A place where the curve is not continuous. Each number is NaN where it does not exist. */
export interface Break {
  x: number;
  left: number;
  value: number;
  right: number;
}

export interface Trace extends Pick<Curve, "f" | "overflows"> {
  frame: Frame;
  /** Left to right. A piece that runs into a pole ends at y = ±Infinity. */
  pieces: Point[][];
  breaks: Break[];
}

// In pixels.
const CELL = 3;
const FURTHEST = 256;
const FINEST = 1 / 16;
const VISIBLE_GAP = 0.5;

/** `landmarks` are places that must not be missed, such as the top of a narrow spike. */
export function traceCurve(curve: Curve, frame: Frame, landmarks: readonly number[] = []): Trace {
  const { f, overflows } = curve;
  const [lo, hi] = frame.x;
  const { x: across, y: up } = scalesOf(frame);
  const suspects = curve.suspects(across);

  const breaks: Break[] = [];
  /** Each runs from a limit across the noise beside it. */
  const bridges: [Point, Point][] = [];
  const stops = landmarks.filter((x) => lo < x && x < hi);
  suspects.forEach(({ x, value }, i) => {
    const joins = (y: number) => Math.abs(y - value) < VISIBLE_GAP * up.pixel(value);
    const pixel = across.pixel(x);
    const limit = (side: number) => {
      // A spike far thinner than a pixel is still continuous.
      if (joins(f(x + side * Math.max(1e-10 * pixel, 1e-14 * Math.abs(x))))) return value;
      const apart = Math.abs((suspects[i + side]?.x ?? Number.POSITIVE_INFINITY) - x);
      const room = Math.min(apart / 4, FURTHEST * pixel);
      const reach = side * Math.min(room, 4 * pixel);
      const { value: y, blur } = limitAt(f, x, reach, room, up.pixel(f(x + reach)) / 50);
      if (blur && Number.isFinite(y))
        bridges.push([
          { x, y },
          { x: x + side * blur, y: f(x + side * blur) },
        ]);
      return joins(y) ? value : y;
    };
    const [left, right] = [limit(-1), limit(1)];
    if (left === value && right === value) stops.push(x);
    else breaks.push({ x, left, value, right });
  });

  // Right beside a break the values are rounding noise, and the limit stands in for them.
  const clearBy = (pixels: number) => (x: number) =>
    breaks.every((at) => Math.abs(at.x - x) > pixels * across.pixel(x));
  const inner = unevenGrid([0, frame.width], Math.ceil(frame.width / CELL)).slice(1, -1);
  const grid = [
    ...[lo, ...inner.map((place) => across.value(place)), hi].filter(clearBy(FINEST)),
    ...stops.filter(clearBy(1e-6)),
  ].sort((a, b) => a - b);

  const path = (x: number): Point => {
    for (const [a, b] of bridges) {
      const share = (x - a.x) / (b.x - a.x);
      if (share > 0 && share < 1) return { x, y: a.y + (b.y - a.y) * share };
    }
    return { x, y: f(x) };
  };
  const pen = new Pen(path, frame, (x) => FINEST * across.pixel(x));
  let next = 0;
  const drawGridUpTo = (end: number) => {
    for (let x = grid[next]; x !== undefined && x < end; x = grid[++next]) pen.drawTo(x);
  };
  for (const { x, left, right } of breaks) {
    drawGridUpTo(x);
    if (x > lo) pen.drawTo(x, { x, y: left });
    pen.lift();
    if (x < hi) pen.drawTo(x, { x, y: right });
  }
  drawGridUpTo(Number.POSITIVE_INFINITY);
  return { f, overflows, frame, pieces: pen.pieces(), breaks };
}
