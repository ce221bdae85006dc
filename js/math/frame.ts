/** The part of the plane that a chart shows, and its size in pixels. */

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

/** Pixels from the frame's top left corner. */
export function toPixels({ x, y }: Point, frame: Frame): Point {
  return {
    x: ((x - frame.x[0]) / span(frame.x)) * frame.width,
    y: ((frame.y[1] - y) / span(frame.y)) * frame.height,
  };
}

export function fromPixels({ x, y }: Point, frame: Frame): Point {
  return {
    x: frame.x[0] + (x / frame.width) * span(frame.x),
    y: frame.y[1] - (y / frame.height) * span(frame.y),
  };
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
