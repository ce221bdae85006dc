/** One-sided limits, well enough to draw. */

import { pairs, type RealFunction } from "./frame";
import { roundest } from "./search";

const SHRINK = 4;
const MAX_STEPS = 16;

/**
 * What f tends to as it nears `x` from `x + reach`: a number, ±Infinity, or NaN where f is
 * undefined on that side or never settles. `tolerance` is a change too small to see.
 */
export function limitAt(f: RealFunction, x: number, reach: number, tolerance: number): number {
  const values = approach(f, x, reach);
  const last = values.at(-1) ?? Number.NaN;
  if (Math.abs(last) === Number.POSITIVE_INFINITY) return last;
  if (values.length < 4) return Number.NaN;

  const steps = [...pairs(values)].map(([before, after]) => after - before);
  const ratios = [...pairs(steps)].map(([before, after]) => after / before);
  // Cancellation turns the nearest values into noise, so stop where they first agree.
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

/** Values ever nearer to x, from the stretch next to it on which f is defined. */
function approach(f: RealFunction, x: number, reach: number): number[] {
  const values: number[] = [];
  let offset = reach;
  for (let i = 0; i < MAX_STEPS && Math.abs(offset) > Math.abs(x) * 1e-13; i++) {
    const value = f(x + offset);
    if (!Number.isNaN(value)) values.push(value);
    // Further in, an undefined value is 0/0 from rounding or ∞/∞ from overflow.
    else if (values.length > 0) break;
    offset /= SHRINK;
  }
  return values;
}
