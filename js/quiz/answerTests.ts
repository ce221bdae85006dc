/**
 * The named tests by which a typed answer is compared with a key. quiz/answer_tests.py is their
 * twin and explains them, and tests/quiz/marking_cases.json holds both to one verdict.
 */

import { compile, type Program, type Scope } from "../math/program";
import { symbolsIn } from "../math/reader";
import type { AnswerBox } from "../types/quiz/question";

export type Match = "exact" | "rounded" | null;
type Measure = (program: Program) => number[];

/** Where formulas are compared: the values of every letter at each probe. */
export interface Points {
  box: AnswerBox;
  scopes: readonly Scope[];
}

const NOISE = 1e-12;
const RELATIVE = 1e-6;
const FLOOR = 1e-10;
const CANCELLING = ["add", "sub", "sin", "cos", "tan", "cot", "ln"];
const LARGEST_ROUNDING = 0.02;
const UNEXPLAINED = 0.05;
const SWEEPS = 200;
const STEP = 1e-4;

const halfUnit = (value: number) =>
  value ? 0.501 * 10 ** (Number(value.toExponential(11).split("e")[1]) - 2) : 0;

export const agreesToThreeFigures = (value: number, key: number): boolean =>
  Math.abs(value - key) <= halfUnit(Math.min(Math.abs(value), Math.abs(key)));

/** The value of a typed number, in which cos(pi/2) is 0 and 1e-17 is not. */
export function typedValue(program: Program, values: Scope): number {
  const size = (part: Program) => Math.abs(compile(part)(values));
  const cleaned = (part: Program): Program => {
    if (typeof part !== "object") return part;
    const parts = part.slice(1).map(cleaned);
    const whole: Program = [part[0], ...parts];
    if (!CANCELLING.includes(part[0])) return whole;
    const noise = NOISE * Math.max(...parts.map(size));
    return size(whole) <= noise && noise < Infinity ? 0 : whole;
  };
  return compile(cleaned(program))(values);
}

export function compare(
  answer: Program,
  key: Program,
  points: Points,
  keyIsRounded = false,
): Match {
  const [measureAnswer, measureKey] = measuresOf(key, points);
  const truth = measureKey(key);
  const given = measureAnswer(answer).map((y, n) => (Number.isFinite(truth[n]) ? y : Number.NaN));
  const pairs = zip(given, truth).filter(([, y]) => Number.isFinite(y));
  const peak = Math.max(...pairs.map(([, y]) => Math.abs(y)));
  const agrees = ([a, b]: readonly [number, number], n: number) => {
    const excess = Math.abs(a - b) - RELATIVE * Math.abs(b);
    if (!Number.isFinite(b) || excess <= 0) return true;
    const scope = points.scopes[n] ?? {};
    const largest = Math.max(largestPart(answer, scope), largestPart(key, scope));
    return excess <= Math.min(FLOOR * peak, NOISE * largest);
  };
  if (pairs.length && zip(given, truth).every(agrees)) return "exact";
  if (roundsTo(answer, measureAnswer, truth)) return "rounded";
  const isDefined = pairs.every(([y]) => Number.isFinite(y));
  return keyIsRounded && isDefined && roundsTo(key, measureKey, given) ? "rounded" : null;
}

function largestPart(program: Program, scope: Scope): number {
  const parts = typeof program === "object" ? program.slice(1) : [];
  const size = Math.abs(compile(program)(scope)) || 0;
  return Math.max(size, ...parts.map((part) => largestPart(part, scope)));
}

/** How the box's test measures an answer, and how it measures the key. */
function measuresOf(key: Program, { box, scopes }: Points): [Measure, Measure] {
  const sample: Measure = (program) => scopes.map(compile(varying(program, box.variable)));
  if (box.test === "equation") {
    const truth = sample(key);
    const step = typical(truth) || 1;
    const solved: Measure = (difference) => {
      const run = compile(varying(difference, box.variable));
      return truth.map((y, n) => {
        const at = (height: number) =>
          run({ ...scopes[n], ...Object.fromEntries(box.heights.map((name) => [name, height])) });
        const [below, on, above] = [at(y - step), at(y), at(y + step)];
        const isLinear = Math.abs(above + below - 2 * on) < 1e-6 * Math.abs(above - below);
        return isLinear ? y - (2 * step * on) / (above - below) : Number.NaN;
      });
    };
    return [solved, sample];
  }
  if (box.test === "antiderivative") {
    const xs = sample(box.variable);
    const step = STEP * (Math.max(...xs) - Math.min(...xs));
    const starts = sample(key).map((y, n) => ({
      ...scopes[n],
      C: scopes[n]?.C || Math.abs(y) || 1,
    }));
    const rise: Measure = (program) => {
      const run = compile(varying(program, box.variable));
      return xs.map(
        (x, n) => run({ ...starts[n], [box.variable]: x + step }) - run({ ...starts[n] }),
      );
    };
    return [rise, rise];
  }
  return [sample, sample];
}

/** As in Python's programs, a power whose exponent holds the variable needs a positive base. */
function varying(program: Program, variable: string): Program {
  if (typeof program !== "object") return program;
  const [operation, ...parts] = program;
  const varies = operation === "pow" && symbolsIn(parts[1] ?? 0).includes(variable);
  return [varies ? "varpow" : operation, ...parts.map((part) => varying(part, variable))];
}

const zip = (a: number[], b: number[]) => a.map((value, n) => [value, b[n] ?? Number.NaN] as const);
const dot = (a: number[], b: number[]) => zip(a, b).reduce((sum, [x, y]) => sum + x * y, 0);

function typical(samples: number[]): number {
  const sizes = samples.filter(Number.isFinite).map(Math.abs);
  return sizes.sort((a, b) => a - b)[sizes.length >> 1] ?? 0;
}

/** Whether moving each numeral by at most its half unit can make the program true. */
function roundsTo(program: Program, measure: Measure, truth: number[]): boolean {
  const [given, size] = [measure(program), typical(truth)];
  const offsetOf = (samples: number[]) =>
    zip(samples, given)
      .map(([y, from], n) => (y - from) / (Math.abs(truth[n] ?? 0) + size))
      .filter((_, n) => Number.isFinite(truth[n]));
  const error = offsetOf(truth);
  if (!error.length || !error.every((part) => Math.abs(part) <= LARGEST_ROUNDING)) return false;
  const numerals = eachMoved(program)
    .map((moved) => offsetOf(measure(moved)))
    .map((effect) => ({ effect, square: dot(effect, effect), move: 0 }))
    .filter(({ square }) => square > 0 && square < Infinity);
  let left = error;
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const numeral of numerals) {
      const best = numeral.move + dot(numeral.effect, left) / numeral.square;
      const change = Math.min(1, Math.max(-1, best)) - numeral.move;
      left = zip(left, numeral.effect).map(([part, effect]) => part - change * effect);
      numeral.move += change;
    }
  }
  return dot(left, left) <= UNEXPLAINED ** 2 * dot(error, error);
}

/** The program with one numeral raised by its half unit, for each that is not a fixed exponent. */
function eachMoved(program: Program): Program[] {
  if (typeof program === "number") return [program + halfUnit(program)];
  if (typeof program === "string") return [];
  const [operation, ...parts] = program;
  return parts.flatMap((part, n) =>
    operation === "pow" && n === 1 && !symbolsIn(part).length
      ? []
      : eachMoved(part).map((moved): Program => [operation, ...parts.with(n, moved)]),
  );
}
