/** Searches along one variable, to the precision of a double. */

import { middle, type Point, type Range, type RealFunction, span } from "./frame";

const HALVINGS = 70;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The last place, going from `inside` to `outside`, where the test holds. */
export function lastWhere(holds: (x: number) => boolean, inside: number, outside: number): number {
  let [yes, no] = [inside, outside];
  for (let i = 0; i < HALVINGS; i++) {
    const x = yes + (no - yes) / 2;
    if (x === yes || x === no) break;
    if (holds(x)) yes = x;
    else no = x;
  }
  return yes;
}

/** Where f changes sign between two places of opposite sign: a zero, a jump or a pole. */
export function signChange(f: RealFunction, [lo, hi]: Range): number {
  const sign = Math.sign(f(lo));
  const x = lastWhere((at) => Math.sign(f(at)) === sign, lo, hi);
  return roundest(x, Math.max(Math.abs(x) * 1e-15, (hi - lo) * 1e-13));
}

/** The lowest point of f in a range that holds one dip, by golden section. */
export function lowestPoint(f: RealFunction, range: Range): Point {
  let [lo, hi] = range;
  let [left, right] = [hi - GOLDEN * (hi - lo), lo + GOLDEN * (hi - lo)];
  let [atLeft, atRight] = [f(left), f(right)];
  for (let i = 0; i < HALVINGS && left < right; i++) {
    if (atLeft < atRight) {
      [hi, right, atRight] = [right, left, atLeft];
      left = hi - GOLDEN * (hi - lo);
      atLeft = f(left);
    } else {
      [lo, left, atLeft] = [left, right, atRight];
      right = lo + GOLDEN * (hi - lo);
      atRight = f(right);
    }
  }
  // Rounding flattens the bottom of a dip. The answer is a round place in the middle of the flat.
  const found = middle([lo, hi]);
  const bottom = f(found);
  const asLow = (at: number) => f(at) <= bottom;
  const flat: Range = [lastWhere(asLow, found, range[0]), lastWhere(asLow, found, range[1])];
  const round = roundest(middle(flat), Math.max(span(flat) / 8, span(range) * 1e-4));
  const x = [round, middle(flat)].find(asLow) ?? found;
  return { x, y: f(x) };
}

/** Whether a dip reaches zero, as nearly as doubles can place the bottom of a parabola. */
export function touchesZero(f: RealFunction, { x, y }: Point): boolean {
  return y === 0 || Math.abs(y) < Math.abs(f(x * (1 + 1e-7)) - y);
}

/** The number with the fewest digits that lies within `tolerance` of `value`. */
export function roundest(value: number, tolerance: number): number {
  if (Math.abs(value) <= tolerance) return 0;
  const enough = Math.ceil(Math.log10(Math.abs(value) / tolerance));
  if (!(enough <= 16)) return value;
  // Any shorter number that is near enough is also the rounding to one of these lengths.
  for (let digits = Math.max(1, enough - 1); digits <= enough + 1; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.abs(rounded - value) <= tolerance) return rounded;
  }
  return value;
}

/** Both ends and `cells - 1` places between, spaced unevenly so that no period can hide in them. */
export function unevenGrid([lo, hi]: Range, cells: number): number[] {
  const grid = [lo];
  for (let i = 1; i < cells; i++) {
    const jitter = (((i * i * GOLDEN) % 1) - 0.5) * 0.6;
    grid.push(lo + ((i + jitter) / cells) * (hi - lo));
  }
  grid.push(hi);
  return grid;
}
