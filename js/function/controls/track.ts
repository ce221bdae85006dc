/** The limits and notches of a slider. */

import { type Range, span, within } from "../../math/frame";
import { multiple, roundStep } from "../../math/ticks";
import type { Track } from "../../types/lesson/sliders";

const NOTCHES = 200;

export function defaultLimits(value: number): Range {
  if (value === 0) return [-10, 10];
  const far = Number((3 * value).toPrecision(3));
  return value > 0 ? [0, far] : [far, 0];
}

/** The default limits, unless a fit has found a value beyond them. */
export function roomFor(start: number, fitted = start): Range {
  const limits = defaultLimits(start);
  return within(fitted, limits) ? limits : including(defaultLimits(fitted), start);
}

/** The limits, widened if the value has been put outside them. */
export function including([lo, hi]: Range, value: number): Range {
  return lo <= value && value <= hi ? [lo, hi] : [Math.min(lo, value), Math.max(hi, value)];
}

/** Notches are whole numbers, as a range input cannot be trusted with steps of 1e-36. */
export function trackOf(limits: Range, given?: Track) {
  const step = given?.step ?? roundStep(span(limits) / NOTCHES);
  // A teacher's steps count from the teacher's lower limit.
  const origin = given?.step ? given.lo : 0;
  const steps = (value: number) => (value - origin) / step;
  const [first, last] = [Math.floor(steps(limits[0]) + 1e-9), Math.ceil(steps(limits[1]) - 1e-9)];
  const at = (count: number) => {
    const value = origin + multiple(count, step);
    return Math.abs(value) < step * 1e-9 ? 0 : Number(value.toPrecision(origin ? 13 : 15));
  };
  return {
    notches: last - first,
    notchOf: (value: number) =>
      value <= limits[0] ? 0 : value >= limits[1] ? last - first : Math.round(steps(value)) - first,
    valueAt: (notch: number) => Math.min(limits[1], Math.max(limits[0], at(first + notch))),
  };
}
