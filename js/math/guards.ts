/**
 * The places where a program can do something sudden, read from the program itself.
 *
 * Samples alone cannot find a hole, nor a pole that falls between them. But every such place is a
 * zero of a smooth part of the formula: a denominator, what is under a root, the two sides of a
 * condition subtracted.
 */

import type { Program } from "./program";

export interface Guard {
  /** The operation that is guarded. */
  node: Program;
  /** Zero at the places of interest. */
  gauge: Program;
  /** What `node` is worth exactly there, where doubles would land just to one side. */
  exact: Program;
}

type Call = Exclude<Program, number | string>;

const UNDEFINED = Number.NaN;
const call = (operation: string, ...operands: Program[]): Call => [operation, ...operands];
const isCall = (program: Program): program is Call => Array.isArray(program);
const atIntegers = (u: Program) => call("sin", call("mul", call("pi"), u));

/** Each gauge of one operation, with the operation's exact value at its zeros. */
function rules(node: Call): [gauge: Program, exact: Program][] {
  const [operation, u = 0, v = 0] = node;
  const where = (level: number): [Program, Program] => [
    level === 0 ? u : call("sub", u, level),
    call(operation, level, ...node.slice(2)),
  ];
  switch (operation) {
    case "div":
      return [[v, UNDEFINED]];
    case "pow":
      if (typeof v === "number" && Number.isInteger(v) && v >= 0) return [];
      return [where(0)];
    case "varpow":
      return [
        [u, UNDEFINED],
        [v, node],
      ];
    case "log":
      return [where(0), [v, UNDEFINED], [call("sub", v, 1), UNDEFINED]];
    case "ln":
    case "coth":
    case "csch":
      return [[u, UNDEFINED]];
    case "sqrt":
    case "cbrt":
    case "abs":
    case "sign":
    case "acot":
      return [where(0)];
    case "asin":
    case "acos":
    case "asec":
    case "acsc":
    case "atanh":
    case "acosh":
      return [where(1), where(-1)];
    case "lambertw":
    case "lambertw_lower":
      return [where(0), [call("add", u, Math.exp(-1)), -1]];
    case "tan":
    case "sec":
      return [[call("cos", u), UNDEFINED]];
    case "cot":
    case "csc":
      return [[call("sin", u), UNDEFINED]];
    case "floor":
    case "ceil":
      return [[atIntegers(u), call("floor", call("add", u, 0.5))]];
    case "mod":
      return [
        [atIntegers(call("div", u, v)), 0],
        [v, UNDEFINED],
      ];
    case "gamma":
    case "polygamma": {
      const argument = operation === "gamma" ? u : v;
      return [[atIntegers(argument), call("piecewise", node, call("gt", argument, 0.5))]];
    }
    case "lt":
    case "le":
    case "gt":
    case "ge":
    case "eq":
    case "ne":
      return [[call("sub", u, v), call(operation, 0, 0)]];
    // Nothing breaks in these, but a corner, a spike or a steep step may be too narrow to sample.
    case "min":
    case "max":
      return [[call("sub", u, v), node]];
    case "exp":
    case "sech":
    case "tanh":
      return [[u, node]];
    default:
      return [];
  }
}

/** Simpler gauges with the same zeros: those of (x - 1)^2 are found better from x - 1. */
function factors(gauge: Program): Program[] {
  if (!isCall(gauge)) return [gauge];
  const [operation, ...operands] = gauge;
  const [first = 0, second] = operands;
  if (operation === "mul") return operands.flatMap(factors);
  const isPower = operation === "pow" && typeof second === "number" && second > 0;
  const keepsZeros = isPower || ["neg", "abs", "sqrt", "cbrt", "div"].includes(operation);
  return keepsZeros ? factors(first) : [gauge];
}

export function mentions(program: Program, variable: string): boolean {
  if (!isCall(program)) return program === variable;
  return program.slice(1).some((operand) => mentions(operand, variable));
}

export function guardsOf(program: Program, variable: string): Guard[] {
  if (!isCall(program)) return [];
  const own = rules(program).flatMap(([whole, exact]) =>
    factors(whole)
      .filter((gauge) => mentions(gauge, variable))
      .map((gauge) => ({ node: program, gauge, exact })),
  );
  return [...own, ...program.slice(1).flatMap((operand) => guardsOf(operand, variable))];
}

/** The program for a place where these guards' gauges vanish. */
export function exactlyAt(program: Program, guards: readonly Guard[]): Program {
  if (!isCall(program)) return program;
  const guard = guards.find(({ node, exact }) => node === program && exact !== program);
  if (guard) {
    const others = guards.filter(({ node }) => node !== program);
    return exactlyAt(guard.exact, others);
  }
  const [operation, ...operands] = program;
  return call(operation, ...operands.map((operand) => exactlyAt(operand, guards)));
}
