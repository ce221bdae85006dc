/** Taylor coefficients of a program, by running it on truncated power series. */

import type { Values } from "./curve";
import { mentions } from "./guards";
import { type Program, run } from "./program";
import { readProgram } from "./reader";

type Series = number[];
type Operation = Extract<Program, readonly unknown[]>;

/** g′(u) for each function g. Integrating g′(u) u′ then gives the series of g(u). */
const DERIVATIVES: Record<string, string> = {
  sin: "cos(u)",
  cos: "-sin(u)",
  sinh: "cosh(u)",
  cosh: "sinh(u)",
  exp: "exp(u)",
  ln: "1/u",
  tan: "1/cos(u)^2",
  cot: "-1/sin(u)^2",
  sec: "sin(u)/cos(u)^2",
  csc: "-cos(u)/sin(u)^2",
  tanh: "1/cosh(u)^2",
  coth: "-1/sinh(u)^2",
  sech: "-sinh(u)/cosh(u)^2",
  csch: "-cosh(u)/sinh(u)^2",
  asin: "1/sqrt(1 - u^2)",
  acos: "-1/sqrt(1 - u^2)",
  atan: "1/(1 + u^2)",
  acot: "-1/(1 + u^2)",
  asinh: "1/sqrt(u^2 + 1)",
  acosh: "1/sqrt(u^2 - 1)",
  atanh: "1/(1 - u^2)",
  erf: "2 exp(-u^2)/sqrt(pi)",
  erfc: "-2 exp(-u^2)/sqrt(pi)",
};
const derivatives = new Map<string, Program>();
const ROUNDING = 1e-13;

/** From degree 0. They stop short at a kink, or at a function that has no rule here. */
export function seriesOf(y: Program, variable: string, values: Values, at: number, degree: number) {
  if (!(degree >= 0)) return [];
  const x = Array.from({ length: degree + 1 }, (_, k) => [at, 1][k] ?? 0);
  const series = expand(y, variable, x, values);
  const end = series.findIndex((coefficient) => !Number.isFinite(coefficient));
  return end < 0 ? series : series.slice(0, end);
}

function expand(program: Program, variable: string, x: Series, values: Values): Series {
  const scope = { ...values, [variable]: x[0] ?? Number.NaN };
  const level = (value: number, rest = 0) => x.map((_, k) => (k ? rest : value));
  const of = (part: Program = Number.NaN): Series => {
    if (part === variable) return x;
    if (typeof part !== "object" || !mentions(part, variable)) return level(run(part, scope));
    const value = run(part, scope);
    const series = (Number.isNaN(value) ? undefined : operate(part, value)) ?? level(value, NaN);
    return [series[0] === 0 ? 0 : value, ...series.slice(1)];
  };
  const operate = ([operation, ...parts]: Operation, value: number): Series | undefined => {
    const [u = Number.NaN, v = Number.NaN] = parts;
    const isNear = (a: number, b: number) => Math.abs(a - b) <= ROUNDING * (Math.abs(a) || 1);
    switch (operation) {
      case "add":
        return parts.map(of).reduce(plus);
      case "mul":
        return parts.map(of).reduce(times);
      case "neg":
        return scaled(of(u), -1);
      case "sub":
        return plus(of(u), scaled(of(v), -1));
      case "div":
        return times(of(u), raised(of(v), -1, 1 / run(v, scope)));
      case "pow":
        return raised(of(u), run(v, scope), value);
      case "sqrt":
      case "cbrt":
        return raised(of(u), operation === "sqrt" ? 1 / 2 : 1 / 3, value);
      case "varpow":
        return of(["exp", ["mul", v, ["ln", u]]]);
      case "log":
        return of(["div", ["ln", u], ["ln", v]]);
      case "abs":
        return isNear(value, 0) ? undefined : scaled(of(u), Math.sign(run(u, scope)));
      case "sign":
        return Math.abs(run(u, scope)) <= ROUNDING ? undefined : level(value);
      case "floor":
      case "ceil":
        return isNear(run(u, scope), Math.round(run(u, scope))) ? undefined : level(value);
      case "piecewise": {
        const step = ROUNDING * (Math.abs(scope[variable] ?? 0) || 1);
        const [before, here, after] = [-step, 0, step].map((away) =>
          parts.findIndex(
            (part, i) => i % 2 && run(part, { ...scope, [variable]: (x[0] ?? 0) + away }),
          ),
        ) as [number, number, number];
        const isInside = [before, after].every((branch) => branch === here || branch < 0);
        return isInside ? of(parts[here - 1]) : undefined;
      }
    }
    return chained(operation, of(u), value);
  };
  return of(program);
}

/** The series of g(u), whose first coefficient is `value`. */
function chained(g: string, u: Series, value: number): Series | undefined {
  const text = DERIVATIVES[g];
  if (u.length === 1 || !text) return undefined;
  if (!derivatives.has(g)) derivatives.set(g, readProgram(text, ["u"]));
  const outer = expand(derivatives.get(g) as Program, "u", u.slice(0, -1), {});
  const inner = u.slice(1).map((coefficient, k) => coefficient * (k + 1));
  // sin π is 0, and 1.2e-16 only because π has been rounded.
  const isZero = Math.abs(value) < 1e-15 * Math.abs((outer[0] ?? 0) * (u[0] ?? 0));
  return [isZero ? 0 : value, ...times(outer, inner).map((each, k) => each / (k + 1))];
}

const scaled = (a: Series, factor: number): Series => a.map((each) => each * factor);
const plus = (a: Series, b: Series): Series => a.map((each, k) => total([each, b[k] ?? 0]));
const times = (a: Series, b: Series): Series =>
  a.map((_, k) => total(a.slice(0, k + 1).map((each, j) => each * (b[k - j] ?? 0))));

/** A sum that has all but cancelled is 0. */
function total(terms: number[]): number {
  const sum = terms.reduce((a, b) => a + b, 0);
  return Math.abs(sum) < 1e-14 * Math.max(...terms.map(Math.abs)) ? 0 : sum;
}

/** u^p, by u (u^p)′ = p u′ u^p. A small whole power is multiplied out, as u may be 0. */
function raised(u: Series, p: number, value: number): Series {
  if (Number.isInteger(p) && p > 0 && p <= 64) return Array<Series>(p).fill(u).reduce(times);
  const series = [value];
  for (let k = 1; k < u.length; k++) {
    const terms = series.map((each, i) => each * (u[k - i] ?? 0) * (p * (k - i) - i));
    series.push(total(terms) / (k * (u[0] ?? 0)));
  }
  return series;
}
