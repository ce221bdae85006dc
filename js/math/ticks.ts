/** Round places along an axis, with their labels. */

import { formatNumber } from "./format";
import { type Range, span } from "./frame";

export interface Tick {
  value: number;
  label: string;
}

/** The nearest of 1, 2 and 5 times a power of ten. */
export function roundStep(rough: number): number {
  const exponent = Math.floor(Math.log10(rough));
  const leading = rough / 10 ** exponent;
  return Number(`${leading < 1.5 ? 1 : leading < 3.2 ? 2 : leading < 7.1 ? 5 : 10}e${exponent}`);
}

/** `count` times `step`, without the tail of 0.30000000000000004. */
export const multiple = (count: number, step: number): number =>
  Number((count * step).toPrecision(15));

function counts([lo, hi]: Range, step: number): number[] {
  const first = Math.ceil(lo / step - 1e-9);
  const length = Math.floor(hi / step + 1e-9) - first + 1;
  return Array.from({ length: length > 0 && length < 200 ? length : 0 }, (_, i) => first + i);
}

/** About `count` ticks, at multiples of π if asked and if the range suits them. */
export function ticksOf(
  range: Range,
  count: number,
  inPi = false,
): { step: number; ticks: Tick[] } {
  const rough = span(range) / count;
  if (inPi && rough > Math.PI / 6 && rough < 12 * Math.PI) return piTicks(range, rough / Math.PI);
  const step = roundStep(rough);
  const size = Math.max(Math.abs(range[0]), Math.abs(range[1]));
  const digits = Math.max(1, Math.ceil(Math.log10(size / step)) + 1);
  const ticks = counts(range, step).map((n) => {
    const value = multiple(n, step);
    return { value, label: formatNumber(value, digits) };
  });
  return { step, ticks };
}

function piTicks(range: Range, rough: number): { step: number; ticks: Tick[] } {
  const parts = rough < 0.35 ? 4 : rough < 0.71 ? 2 : 1;
  const whole = parts === 1 ? roundStep(Math.max(1, rough)) : 1;
  const step = (Math.PI * whole) / parts;
  const ticks = counts(range, step).map((n) => {
    let [top, bottom] = [Math.abs(n) * whole, parts];
    while (bottom > 1 && top % 2 === 0) [top, bottom] = [top / 2, bottom / 2];
    const label = `${n < 0 ? "−" : ""}${top === 1 ? "" : top}π${bottom > 1 ? `/${bottom}` : ""}`;
    return { value: n * step, label: n === 0 ? "0" : label };
  });
  return { step, ticks };
}
