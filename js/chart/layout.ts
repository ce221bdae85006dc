/** A figure's frame, margins and ticks, in a box of a given size. */

import { type Frame, type Range, scaled, scalesOf, span } from "../math/frame";
import type { ScaleKind } from "../math/scale";
import { type Tick, ticksOf } from "../math/ticks";

/** As much of a figure as places things. */
export interface Scales {
  x: { range: Range; kind?: ScaleKind };
  y: { range: Range; kind?: ScaleKind };
  equal?: boolean;
}

export interface Layout {
  frame: Frame;
  left: number;
  top: number;
  ticks: Record<"x" | "y", Tick[]>;
}

const MARGIN = { top: 16, right: 16, bottom: 26 };
const CHARACTER_PIXELS = 7.6;

/** Where a label along x stands: at its tick, unless it would stick out of the right margin. */
export const labelPlace = (tick: Tick, frame: Frame): number =>
  Math.min(scalesOf(frame).x.place(tick.value), frame.width + MARGIN.right - longest([tick]) / 2);

const longest = (ticks: Tick[]) =>
  Math.max(1, ...ticks.map(({ label }) => label.length)) * CHARACTER_PIXELS;

/** `inPi` marks x in multiples of π. A given `left` margin holds still, as it must in a drag. */
export function layoutOf(
  { x, y, equal }: Scales,
  size: { width: number; height: number },
  { inPi = false, left: given }: { inPi?: boolean; left?: number | undefined } = {},
): Layout {
  const height = size.height - MARGIN.top - MARGIN.bottom;
  const yTicks = (range: Range) =>
    ticksOf(range, Math.max(height < 160 ? 3 : 4, height / 62), y.kind);
  const left = given ?? Math.max(height < 160 ? 24 : 40, Math.ceil(longest(yTicks(y.range)) + 14));
  const width = Math.max(40, size.width - left - MARGIN.right);

  const ratio = span(y.range) / height / (span(x.range) / width);
  const widened = (range: Range, factor: number) =>
    equal && factor > 1 ? scaled(range, factor) : range;
  const ranges = { x: widened(x.range, ratio), y: widened(y.range, 1 / ratio) };
  const frame = { ...ranges, width, height, xKind: x.kind, yKind: y.kind };

  const xTicks = (pixels: number) =>
    ticksOf(frame.x, Math.max(2.5, width / pixels), inPi && x.kind !== "log" ? "pi" : x.kind);
  const ticks = { x: xTicks(Math.max(76, 1.5 * longest(xTicks(76)) + 16)), y: yTicks(frame.y) };
  return { frame, left, top: MARGIN.top, ticks };
}
