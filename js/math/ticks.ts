/** Round places along an axis, with their labels. */

import { tickStep, ticks } from "d3-array";
import { scaleLog } from "d3-scale";
import { formatNumber } from "./format";
import { clamp, type Range, span } from "./frame";
import type { Scale, ScaleKind } from "./scale";

export interface Tick {
  value: number;
  /** Empty for a line of the grid that has no room for a label. */
  label: string;
}

/** `count` times `step`, without the tail of 0.30000000000000004. */
export const multiple = (count: number, step: number): number =>
  Number((count * step).toPrecision(15));

/** The nearest of 1, 2 and 5 times a power of ten. */
export const roundStep = (rough: number): number => multiple(1, tickStep(0, rough, 1));

/** One small, round step along an axis. */
export function nudged({ pixel, length, range }: Scale, value: number, steps: number): number {
  const step = roundStep((pixel(value) * length) / 100);
  return clamp(multiple(Math.round(value / step) + steps, step), range);
}

/** About `count` ticks. Multiples of π are used only if the range suits them. */
export function ticksOf(range: Range, count: number, kind: ScaleKind | "pi" = "linear"): Tick[] {
  const [lo, hi] = range;
  const rough = span(range) / count;
  if (kind === "pi" && rough > Math.PI / 6 && rough < 12 * Math.PI)
    return piTicks(range, rough / Math.PI);
  if (kind === "log" && hi >= 10 * lo) return logTicks(range, count);
  const size = Math.max(Math.abs(lo), Math.abs(hi));
  const digits = Math.max(1, Math.ceil(Math.log10(size / roundStep(rough))) + 1);
  return ticks(lo, hi, count)
    .map((value) => multiple(1, value))
    .map((value) => ({ value, label: formatNumber(value, digits) }));
}

function logTicks(range: Range, count: number): Tick[] {
  const perDecade = count / (Math.log10(range[1]) - Math.log10(range[0]));
  const labelled = (value: number) =>
    (perDecade >= 3 ? /^[125]/ : /^1/).test(value.toExponential(0));
  return scaleLog(range, [0, 1])
    .ticks(count)
    .map((value) => ({ value, label: labelled(value) ? formatNumber(value) : "" }));
}

function piTicks([lo, hi]: Range, rough: number): Tick[] {
  const parts = rough < 0.35 ? 4 : rough < 0.71 ? 2 : 1;
  const whole = parts === 1 ? roundStep(Math.max(1, rough)) : 1;
  const step = (Math.PI * whole) / parts;
  const first = Math.ceil(lo / step - 1e-9);
  return Array.from({ length: Math.floor(hi / step + 1e-9) - first + 1 }, (_, i) => {
    const n = first + i;
    let [top, bottom] = [Math.abs(n) * whole, parts];
    while (bottom > 1 && top % 2 === 0) [top, bottom] = [top / 2, bottom / 2];
    const label = `${n < 0 ? "−" : ""}${top === 1 ? "" : top}π${bottom > 1 ? `/${bottom}` : ""}`;
    return { value: n * step, label: n === 0 ? "0" : label };
  });
}
