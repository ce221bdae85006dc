/** One-sided limits, well enough to draw. */

import { pairs, type RealFunction } from "./frame";
import { roundest } from "./search";

const SHRINK = 4;
const MAX_STEPS = 16;
const FEWEST_STEPS = 4;

export interface Limit {
  /** A number, ±Infinity, or NaN where f is undefined on that side or never settles. */
  value: number;
  /** Nearer to x than this, cancellation has turned f into noise. */
  blur: number;
}

/**
 * What f tends to as it nears `x` from `x + reach`, or from up to `room` away if noise leaves too
 * few values. `tolerance` is a change too small to see.
 */
export function limitAt(
  f: RealFunction,
  x: number,
  reach: number,
  room: number,
  tolerance: number,
): Limit {
  const { values, blur } = approach(f, x, reach, tolerance);
  if (blur && values.length < FEWEST_STEPS && Math.abs(reach) * SHRINK <= room) {
    return limitAt(f, x, reach * SHRINK, room, tolerance);
  }
  return { value: limitOf(blur ? values.slice(-FEWEST_STEPS) : values, tolerance), blur };
}

function limitOf(values: readonly number[], tolerance: number): number {
  const last = values.at(-1) ?? Number.NaN;
  if (Math.abs(last) === Number.POSITIVE_INFINITY) return last;
  if (values.length < FEWEST_STEPS) return Number.NaN;

  const steps = [...pairs(values)].map(([before, after]) => after - before);
  const ratios = [...pairs(steps)].map(([before, after]) => after / before);
  const settled = ratios.findIndex((_, i) =>
    steps.slice(i, i + 2).every((step) => Math.abs(step) <= tolerance),
  );
  // A faint pole also seems to settle, but then grows without a stumble, which noise does not.
  const tail = settled < 0 ? ratios.slice(-4) : ratios.slice(settled + 4);
  if (tail.length >= 2 && tail.every((ratio) => ratio > 0.98 && Number.isFinite(ratio))) {
    return Math.sign(steps.at(-1) ?? 0) * Number.POSITIVE_INFINITY;
  }

  const index = settled < 0 ? ratios.length - 1 : settled;
  const [value = 0, step = 0, ratio = 0] = [values[index + 2], steps[index + 1], ratios[index]];
  const shrinksSteadily = (r: number) => r > 0 && r < 0.93;
  if (settled < 0 && !tail.every(shrinksSteadily)) return Number.NaN;
  // The steps still to come form a geometric series.
  const limit = shrinksSteadily(ratio) ? value + (step * ratio) / (1 - ratio) : value;
  // Rounded, so that a hole on the axis does not seem to lie just across it.
  return roundest(limit, tolerance);
}

/** Values ever nearer to x, from the stretch next to it on which f is defined and not yet noise. */
function approach(f: RealFunction, x: number, reach: number, tolerance: number) {
  const values: number[] = [];
  let offset = reach;
  for (let i = 0; i < MAX_STEPS && Math.abs(offset) > Math.abs(x) * 1e-13; i++, offset /= SHRINK) {
    const [value, last] = [f(x + offset), values.at(-1)];
    if (Number.isNaN(value)) {
      // Further in, an undefined value is 0/0 from rounding or ∞/∞ from overflow.
      if (last === undefined) continue;
      break;
    }
    const step = Math.abs(value - (last ?? value));
    if (last !== undefined && noiseAt(f, x + offset, offset) > step / 30) {
      // A step too small to see means that f had settled before the noise began.
      if (step <= tolerance) values.push(last, last, last, last);
      return { values, blur: Math.abs(offset) * SHRINK };
    }
    values.push(value);
  }
  return { values, blur: 0 };
}

/** How much f jitters about x, over steps so small beside `scale` that it should be straight. */
function noiseAt(f: RealFunction, x: number, scale: number): number {
  const step = Math.max(Math.abs(scale) * 1.1e-7, Math.abs(x) * 1e-15);
  // Uneven steps, since rounding errors can keep in step with even ones.
  const bends = [1, 1.7, 2.9].map((n) => f(x - n * step) - 2 * f(x) + f(x + n * step));
  return Math.max(...bends.map(Math.abs));
}
