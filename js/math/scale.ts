/** A scale takes a number to its pixel along an axis. Nothing else knows which kind it is. */

import { scaleLinear, scaleLog } from "d3-scale";
import type { Range } from "./frame";

export type ScaleKind = "linear" | "log";

export interface Scale {
  kind: ScaleKind;
  range: Range;
  length: number;
  /** Pixels from the low end. On a log scale, 0 and less lie far below it. */
  place(value: number): number;
  value(place: number): number;
  /** How much one pixel is worth at a value. */
  pixel(value: number): number;
  /** The value, or one length beyond the axis if it lies further out. */
  near(value: number): number;
}

export function scaleOf(range: Range, length: number, kind: ScaleKind = "linear"): Scale {
  const [lo, hi] = range;
  const log = kind === "log";
  const scale = (log ? scaleLog() : scaleLinear()).domain(range).range([0, length]).unknown(NaN);
  const [least, most] = [
    Math.max(scale.invert(-length), log ? 1e-320 : -Infinity),
    scale.invert(2 * length),
  ];
  const step = (log ? Math.log(hi) - Math.log(lo) : hi - lo) / length;
  return {
    kind,
    range,
    length,
    place: log ? (value) => scale(Math.max(value, least)) : scale,
    value: scale.invert,
    pixel: log ? (value) => step * (value > lo ? Math.min(value, hi) : lo) : () => step,
    near: (value) => Math.min(most, Math.max(least, value)),
  };
}
