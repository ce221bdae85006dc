/** The range that an axis takes when it is switched between linear and logarithmic. */

import type { Range } from "../../math/frame";

const USUAL_DECADES = 3;
/** An exponential tail would otherwise squeeze all else into the top of the chart. */
const MOST_DECADES = 8;
const MARGIN = 0.06;

const positive = (numbers: readonly number[]) => numbers.filter((n) => n > 1e-290 && n < 1e290);
const least = (numbers: readonly number[]) => numbers.reduce((a, b) => Math.min(a, b), Infinity);

/** The part right of 0, back to a decade below the first of `places`. Undefined if there is none. */
export function logPlaces([lo, hi]: Range, places: readonly number[]): Range | undefined {
  if (lo > 0 || hi <= 0) return lo > 0 ? [lo, hi] : undefined;
  const start = Math.min(hi / 10 ** (USUAL_DECADES - 1), least(positive(places)) / 2);
  return [10 ** Math.floor(Math.log10(Math.max(start, hi / 10 ** MOST_DECADES))), hi];
}

/** Around the heights that are above 0. Undefined if none is. */
export function logHeights(heights: readonly number[]): Range | undefined {
  const powers = positive(heights).map(Math.log10);
  if (powers.length === 0) return undefined;
  const top = -least(powers.map((power) => -power));
  const bottom = Math.max(least(powers), top - MOST_DECADES);
  const margin = MARGIN * (top - bottom) || 0.5;
  return [10 ** (bottom - margin), 10 ** (top + margin)];
}

/** From 0, unless that would squeeze a narrow range. */
export const linearRange = ([lo, hi]: Range): Range => [hi > 5 * lo ? 0 : lo, hi];
