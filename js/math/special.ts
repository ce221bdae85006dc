/** Real special functions, NaN where undefined. Mirrors formula/special.py. */

const LARGEST_ROOT = 999;
const HIGHEST_ORDER = 20;
const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510];
const ROOT_PI = Math.sqrt(Math.PI);

/** The sign of (-1)^exponent, which is real only for p/q with q odd. */
function negativeBaseSign(exponent: number): number {
  let rest = exponent;
  let earlier = 0;
  let denominator = 1;
  // Through the convergents of the continued fraction.
  while (denominator <= LARGEST_ROOT) {
    const numerator = exponent * denominator;
    const whole = Math.round(numerator);
    if (Math.abs(numerator - whole) <= 1e-14 * Math.abs(numerator)) {
      if (denominator % 2 === 0) return Number.NaN;
      return whole % 2 === 0 ? 1 : -1;
    }
    rest = 1 / Math.max(rest - Math.floor(rest), 1e-9);
    [earlier, denominator] = [denominator, Math.floor(rest) * denominator + earlier];
  }
  return Number.NaN;
}

/** base^exponent, taking real odd roots. */
export function power(base: number, exponent: number): number {
  if (Number.isNaN(base) || (base === 0 && exponent < 0)) return Number.NaN;
  if (base >= 0 || Number.isInteger(exponent)) return base ** exponent;
  return negativeBaseSign(exponent) * (-base) ** exponent;
}

export function erf(x: number): number {
  if (Math.abs(x) > 1.5) return Math.sign(x) * (1 - erfc(Math.abs(x)));
  // Every term of this series has the same sign, so nothing cancels.
  let term = x;
  let sum = x;
  for (let n = 1; n < 30; n++) {
    term *= (2 * x * x) / (2 * n + 1);
    sum += term;
  }
  return (2 * sum * Math.exp(-x * x)) / ROOT_PI;
}

export function erfc(x: number): number {
  if (!(x > 1.5)) return 1 - erf(x);
  let fraction = x;
  for (let n = 120; n > 0; n--) fraction = x + n / 2 / fraction;
  return Math.exp(-x * x) / (fraction * ROOT_PI);
}

function factorial(n: number): number {
  let product = 1;
  for (let k = 2; k <= n; k++) product *= k;
  return product;
}

export function gamma(x: number): number {
  if (x > 172) return Number.POSITIVE_INFINITY;
  if (Number.isInteger(x)) return x > 0 ? factorial(x - 1) : Number.NaN;
  if (x < 0) {
    const nearest = Math.round(x);
    const sine = Math.sin(Math.PI * (x - nearest)) * (nearest % 2 === 0 ? 1 : -1);
    return Math.PI / (sine * gamma(1 - x));
  }
  // Step out to where Stirling's series is accurate.
  let z = x;
  let steps = 1;
  for (; z < 15; z++) steps *= z;
  const series = BERNOULLI.reduce(
    (sum, b, i) => sum + b / ((2 * i + 2) * (2 * i + 1) * z ** (2 * i + 1)),
    0,
  );
  const half = z ** (z / 2 - 0.25); // in two halves, so that it overflows only with the result
  return (Math.sqrt(2 * Math.PI) * half * (half * Math.exp(series - z))) / steps;
}

/** Lambert's W: the principal branch, or the lower one. */
export function lambert(x: number, lower: boolean): number {
  const gap = Math.E * x + 1;
  if (!(gap > -1e-15) || (lower && x >= 0)) return Number.NaN;
  if (x === 0 || x === Number.POSITIVE_INFINITY) return x;
  let w = lower ? Math.log(-x) - Math.log(-Math.log(-x)) : Math.log1p(x);
  if (gap < 0.5) {
    const p = Math.sqrt(2 * Math.max(gap, 0)) * (lower ? -1 : 1);
    w = -1 + p - p ** 2 / 3 + (11 * p ** 3) / 72;
    if (gap < 1e-8) return w;
  }
  // Newton's method on w + ln(w/x) = 0, which cannot overflow.
  for (let step = 0; step < 8; step++) {
    const logarithm =
      Math.abs(w) < 1 ? Math.log(x / w) : Math.log(Math.abs(x)) - Math.log(Math.abs(w));
    w *= (1 + logarithm) / (1 + w);
  }
  return w;
}

/** The order-th derivative of cot, which is a polynomial in cot. */
function cotDerivative(order: number, cot: number): number {
  let coefficients = [0, 1];
  for (let step = 0; step < order; step++) {
    const before = coefficients;
    coefficients = [...before, 0].map(
      (_, k) => -(k - 1) * (before[k - 1] ?? 0) - (k + 1) * (before[k + 1] ?? 0),
    );
  }
  return coefficients.reduceRight((sum, coefficient) => sum * cot + coefficient, 0);
}

export function polygamma(n: number, x: number): number {
  const isOrder = Number.isInteger(n) && n >= 0 && n <= HIGHEST_ORDER;
  if (!isOrder || !Number.isFinite(x) || (x <= 0 && Number.isInteger(x))) return Number.NaN;
  if (x < 0) {
    const cot = 1 / Math.tan(Math.PI * (x - Math.round(x)));
    return (-1) ** n * polygamma(n, 1 - x) - Math.PI ** (n + 1) * cotDerivative(n, cot);
  }
  // Step out to where the asymptotic series is accurate.
  let z = x;
  let total = 0;
  for (; z < 15 + n; z++) total += z ** -(n + 1);
  total = factorial(n) * (total + z ** -(n + 1) / 2);
  total += n > 0 ? factorial(n - 1) * z ** -n : -Math.log(z);
  for (const [index, bernoulli] of BERNOULLI.entries()) {
    const k = 2 * index + 2;
    total += ((bernoulli * factorial(k + n - 1)) / factorial(k)) * z ** -(k + n);
  }
  return n % 2 === 1 ? total : -total;
}
