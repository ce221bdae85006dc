/** Definite integrals in decimals, by tanh-sinh quadrature between the curve's kinks. */

import type { Curve } from "./curve";
import { middle, pairs, type Range, type RealFunction, scalesOf, span } from "./frame";
import { isPole } from "./line";
import { breaksWithin, survey } from "./survey";

const STEP = 1 / 8;
const MOST_HALVINGS = 7;
/** A stretch whose ends differ by more than this factor is cut, as on a log axis. */
const MOST_RATIO = 30;
const TOLERANCE = 1e-7;

/** Each node's distance from the nearer end, as a share of the width, and its weight. */
const NODES = Array.from({ length: 24 }, (_, k) => {
  const u = (Math.PI / 2) * Math.sinh(k * STEP);
  const weight = ((Math.PI / 4) * STEP * Math.cosh(k * STEP)) / Math.cosh(u) ** 2;
  return { share: 1 / (1 + Math.exp(2 * u)), weight: k ? weight : weight / 2 };
});

/** NaN across a pole or a gap in the domain, and where the sums do not settle. */
export function integralOf(curve: Curve, [a, b]: Range): number {
  if (a === b) return 0;
  const trace = survey(curve, [a, b]);
  if (!trace || breaksWithin(trace).some(isPole)) return Number.NaN;
  const [lo, hi] = trace.frame.x;
  const kinks = curve.suspects(scalesOf(trace.frame).x).filter(({ x }) => lo < x && x < hi);
  const parts = [...pairs([lo, ...kinks.map(({ x }) => x), hi])];
  return Math.sign(b - a) * parts.reduce((sum, part) => sum + settled(curve.f, part, 0), 0);
}

function settled(f: RealFunction, [lo, hi]: Range, halvings: number): number {
  if (lo * hi > 0 && Math.max(lo / hi, hi / lo) > MOST_RATIO) {
    const mean = Math.sign(lo) * Math.sqrt(Math.abs(lo)) * Math.sqrt(Math.abs(hi));
    return settled(f, [lo, mean], halvings) + settled(f, [mean, hi], halvings);
  }
  let [fine, coarse, size] = [0, 0, 0];
  for (const [k, { share, weight }] of NODES.entries()) {
    const step = share * (hi - lo);
    const [left, right] = [f(lo + step), f(hi - step)];
    // Right beside a hole or an end of the domain, rounding may lose the value.
    if (!Number.isFinite(left + right) && share < 1e-8) continue;
    fine += weight * (left + right);
    coarse += k % 2 ? 0 : 2 * weight * (left + right);
    size += weight * (Math.abs(left) + Math.abs(right));
  }
  if (!Number.isFinite(fine)) return Number.NaN;
  if (Math.abs(fine - coarse) <= TOLERANCE * size)
    return Math.abs(fine) < 1e-13 * size ? 0 : fine * span([lo, hi]);
  if (halvings === MOST_HALVINGS) return Number.NaN;
  const mid = middle([lo, hi]);
  return settled(f, [lo, mid], halvings + 1) + settled(f, [mid, hi], halvings + 1);
}
