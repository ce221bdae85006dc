/** Run a formula that arrived as data. formula/numeric.py gives each operation the same meaning. */

import { erf, erfc, gamma, lambert, polygamma, power } from "./special";

/** A number, a symbol's name, or [operation, ...arguments]. */
export type Program = number | string | readonly [string, ...Program[]];
export type Scope = Readonly<Record<string, number>>;
export type Compiled = (scope: Scope) => number;

type Unary = (x: number) => number;
type Binary = (a: number, b: number) => number;

const MAX_DEPTH = 200;

const table = <T>(entries: Record<string, T>) => new Map(Object.entries(entries));
const divide: Binary = (a, b) => (b === 0 ? Number.NaN : a / b);
const ln: Unary = (x) => (x > 0 ? Math.log(x) : Number.NaN);

/** The remainder with the divisor's sign. */
const mod: Binary = (a, b) => {
  const remainder = a % b;
  return remainder !== 0 && remainder < 0 !== b < 0 ? remainder + b : remainder;
};

const CONSTANTS = table({ pi: Math.PI, e: Math.E, true: 1 });

const UNARY = table<Unary>({
  neg: (x) => -x,
  not: (x) => Number(!x),
  sqrt: Math.sqrt,
  cbrt: Math.cbrt,
  abs: Math.abs,
  sign: Math.sign,
  floor: Math.floor,
  ceil: Math.ceil,
  exp: Math.exp,
  ln,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  cot: (x) => divide(1, Math.tan(x)),
  sec: (x) => divide(1, Math.cos(x)),
  csc: (x) => divide(1, Math.sin(x)),
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  acot: (x) => Math.atan2(1, x),
  asec: (x) => Math.acos(1 / x),
  acsc: (x) => Math.asin(1 / x),
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  coth: (x) => divide(1, Math.tanh(x)),
  sech: (x) => 1 / Math.cosh(x),
  csch: (x) => divide(1, Math.sinh(x)),
  asinh: Math.asinh,
  acosh: Math.acosh,
  atanh: (x) => (Math.abs(x) < 1 ? Math.atanh(x) : Number.NaN),
  erf,
  erfc,
  gamma,
  lambertw: (x) => lambert(x, false),
  lambertw_lower: (x) => lambert(x, true),
});

// A condition is 1 or 0, and a comparison with an undefined side is false.
const BINARY = table<Binary>({
  sub: (a, b) => a - b,
  div: divide,
  pow: power,
  // A power whose exponent varies needs a positive base.
  varpow: (base, exponent) => (base > 0 ? base ** exponent : Number.NaN),
  log: (x, base) => divide(ln(x), ln(base)),
  mod,
  polygamma,
  lt: (a, b) => Number(a < b),
  le: (a, b) => Number(a <= b),
  gt: (a, b) => Number(a > b),
  ge: (a, b) => Number(a >= b),
  eq: (a, b) => Number(a === b),
  ne: (a, b) => Number(a < b || a > b),
});

const VARIADIC = table<Binary>({
  add: (a, b) => a + b,
  mul: (a, b) => a * b,
  min: Math.min,
  max: Math.max,
  and: (a, b) => Number(Boolean(a && b)),
  or: (a, b) => Number(Boolean(a || b)),
});

/**
 * Turn a program into a function of its symbols, by closures alone.
 * The function gives NaN where the formula is undefined or a symbol has no value, and ±Infinity
 * on overflow. Throws if the program is malformed or has an unknown operation.
 */
export function compile(program: Program): Compiled {
  return compileAt(program, 0, (_, compiled) => compiled);
}

const cache = new WeakMap<object, Compiled>();

/** Compiles a program on first use. NaN for none, or for one that cannot be run. */
export function run(program: Program | null, scope: Scope): number {
  if (program === null || typeof program === "number") return program ?? Number.NaN;
  if (typeof program === "string") return compile(program)(scope);
  try {
    if (!cache.has(program)) cache.set(program, compile(program));
    return (cache.get(program) as Compiled)(scope);
  } catch {
    return Number.NaN;
  }
}

/** Whether a step leaves the range of a double, so that a NaN need not mean "undefined". */
export function compileOverflowCheck(program: Program): (scope: Scope) => boolean {
  let overflowed = false;
  const watched = compileAt(program, 0, (operation, compiled) => (scope) => {
    const value = compiled(scope);
    overflowed ||= Math.abs(value) === Infinity || (operation === "exp" && value === 0);
    return value;
  });
  return (scope) => {
    overflowed = false;
    watched(scope);
    return overflowed;
  };
}

type Wrap = (operation: string, compiled: Compiled) => Compiled;

function compileAt(program: unknown, depth: number, wrap: Wrap): Compiled {
  if (typeof program === "number") return () => program;
  if (typeof program === "string") {
    return (scope) => {
      const value = scope[program];
      return typeof value === "number" ? value : Number.NaN;
    };
  }
  if (!Array.isArray(program) || typeof program[0] !== "string") {
    throw new Error("A program holds only numbers, names and operations.");
  }
  if (depth > MAX_DEPTH) throw new Error(`The program is more than ${MAX_DEPTH} levels deep.`);
  const parts = program.slice(1).map((part) => compileAt(part, depth + 1, wrap));
  const compiled = combine(program[0], parts);
  if (!compiled) throw new Error(`Unknown operation "${program[0]}" of ${parts.length} arguments.`);
  return wrap(program[0], compiled);
}

function combine(operation: string, parts: Compiled[]): Compiled | undefined {
  const [first, second] = parts;
  if (!first) {
    const constant = CONSTANTS.get(operation);
    return constant === undefined ? undefined : () => constant;
  }
  if (!second) {
    const unary = UNARY.get(operation);
    return unary && ((scope) => unary(first(scope)));
  }
  if (operation === "piecewise") return parts.length % 2 === 0 ? piecewise(parts) : undefined;
  const variadic = VARIADIC.get(operation);
  if (parts.length === 2) {
    const binary = variadic ?? BINARY.get(operation);
    return binary && ((scope) => binary(first(scope), second(scope)));
  }
  const rest = parts.slice(1);
  return variadic && ((scope) => rest.reduce((a, part) => variadic(a, part(scope)), first(scope)));
}

function piecewise(parts: Compiled[]): Compiled {
  return (scope) => {
    for (let index = 0; index < parts.length; index += 2) {
      if (parts[index + 1]?.(scope)) return parts[index]?.(scope) ?? Number.NaN;
    }
    return Number.NaN;
  };
}
