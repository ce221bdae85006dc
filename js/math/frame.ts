/** The part of the plane that a chart shows, and its size in pixels. */

import { type Scale, type ScaleKind, scaleOf } from "./scale";

export type Range = readonly [number, number];
export type RealFunction = (x: number) => number;

export interface Point {
  x: number;
  y: number;
}

export interface Frame {
  x: Range;
  y: Range;
  width: number;
  height: number;
  /** Linear, unless given. */
  xKind?: ScaleKind | undefined;
  yKind?: ScaleKind | undefined;
}

export const span = ([lo, hi]: Range): number => hi - lo;
export const middle = ([lo, hi]: Range): number => lo + (hi - lo) / 2;
export const within = (value: number, [lo, hi]: Range): boolean => lo <= value && value <= hi;
export const clamp = (value: number, [lo, hi]: Range): number => Math.min(hi, Math.max(lo, value));

/** The range stretched about its middle. */
export function scaled(range: Range, factor: number): Range {
  const half = (span(range) * factor) / 2;
  return [middle(range) - half, middle(range) + half];
}

export const inFrame = ({ x, y }: Point, frame: Frame): boolean =>
  within(x, frame.x) && within(y, frame.y);

const scales = new WeakMap<Frame, Record<"x" | "y", Scale>>();

export function scalesOf(frame: Frame): Record<"x" | "y", Scale> {
  let known = scales.get(frame);
  if (!known) {
    const { x, y, width, height, xKind, yKind } = frame;
    known = { x: scaleOf(x, width, xKind), y: scaleOf(y, height, yKind) };
    scales.set(frame, known);
  }
  return known;
}

/** Pixels from the frame's top left corner. */
export function toPixels(point: Point, frame: Frame): Point {
  const { x, y } = scalesOf(frame);
  return { x: x.place(point.x), y: frame.height - y.place(point.y) };
}

export function fromPixels(pixel: Point, frame: Frame): Point {
  const { x, y } = scalesOf(frame);
  return { x: x.value(pixel.x), y: y.value(frame.height - pixel.y) };
}

/** Browsers drop or distort a path that strays millions of pixels away. */
export function nearFrame(point: Point, frame: Frame): Point {
  const { x, y } = scalesOf(frame);
  return { x: x.near(point.x), y: y.near(point.y) };
}

/** The part of a frame that lies over a stretch of x. */
export function narrowed(frame: Frame, stretch: Range): Frame {
  if (stretch[0] === frame.x[0] && stretch[1] === frame.x[1]) return frame;
  const { place } = scalesOf(frame).x;
  return { ...frame, x: stretch, width: Math.max(1, place(stretch[1]) - place(stretch[0])) };
}

/** Points at even steps along a line, up to `most` of them. */
export function beadsAlong(line: readonly Point[], step: number, most = Infinity): Point[] {
  const beads: Point[] = [];
  let along = 0;
  for (const [a, b] of pairs(line)) {
    const length = Math.hypot(b.x - a.x, b.y - a.y);
    for (; along < length && beads.length < most; along += step) {
      const share = along / length;
      beads.push({ x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share });
    }
    along -= length;
  }
  return beads;
}

/** Each item with the one after it. */
export function* pairs<T>(items: readonly T[]): Generator<[T, T]> {
  for (let i = 1; i < items.length; i++) yield [items[i - 1] as T, items[i] as T];
}

/** Each item between its two neighbours. */
export function* triples<T>(items: readonly T[]): Generator<[T, T, T]> {
  for (let i = 2; i < items.length; i++)
    yield [items[i - 2] as T, items[i - 1] as T, items[i] as T];
}
