/**
 * Read typed maths as a program. This is the part of formula/parsing that an answer needs, with
 * the same rules for missing brackets. What it does not know it refuses.
 */

import type { Program } from "./program";
import { INVERTIBLE, type Token, tokenize, Unreadable } from "./tokens";

export const MAX_LENGTH = 200;

const CLOSERS = new Map([
  ["(", ")"],
  ["[", "]"],
  ["{", "}"],
  ["|", "|"],
  ["\\left|", "\\right|"],
]);
const RADICALS = new Map([
  ["√", "sqrt"],
  ["∛", "cbrt"],
]);
const END: Token = { kind: "mark", text: "", spaced: false, command: false };

/** Throws Unreadable unless the text has one reading, with no letters but `names`. */
export function readProgram(text: string, names: readonly string[] = []): Program {
  if (text.length > MAX_LENGTH) fail(`Keep it to ${MAX_LENGTH} characters.`);
  return new Reader(tokenize(text, names)).whole();
}

export function symbolsIn(program: Program): string[] {
  if (typeof program === "number") return [];
  return typeof program === "string" ? [program] : program.slice(1).flatMap(symbolsIn);
}

function fail(cause: string): never {
  throw new Unreadable(cause);
}

const isA = (program: Program, operation: string) =>
  typeof program === "object" && program[0] === operation;
const partOf = (program: Program, n: number) =>
  (typeof program === "object" ? program.at(n) : undefined) ?? program;
const signed = (negative: boolean, program: Program): Program =>
  negative ? ["neg", program] : program;
const product = (factors: Program[]): Program =>
  factors.length > 1 ? ["mul", ...factors] : (factors[0] ?? 1);
const isNamedFunction = ({ kind, text }: Token) => kind === "function" && text !== "sqrt";

class Reader {
  private position = 0;
  private openBars = 0;

  constructor(private readonly tokens: Token[]) {}

  whole(): Program {
    const program = this.sum();
    if (this.next.text === ",") fail("Give one answer, and write a decimal with a point.");
    return this.next === END ? program : fail(`The ${this.next.text} has no place here.`);
  }

  private get next(): Token {
    return this.peek(0);
  }

  private peek(ahead: number): Token {
    return this.tokens[this.position + ahead] ?? END;
  }

  private take(): Token {
    return this.tokens[this.position++] ?? END;
  }

  private at(...marks: string[]): boolean {
    return this.next.kind === "mark" && marks.includes(this.next.text);
  }

  private accept(mark: string): boolean {
    return this.at(mark) && Boolean(this.take());
  }

  private atFactor(): boolean {
    if (this.at("|")) return !this.openBars;
    return this.next.kind !== "mark" || this.at("\\frac", ...CLOSERS.keys(), ...RADICALS.keys());
  }

  private atAttachedLetter(): boolean {
    return !this.next.spaced && (this.next.kind === "name" || this.next.text === "pi");
  }

  /** Pass any leading signs, and say whether they come to a minus. */
  private signs(): boolean {
    let negative = false;
    while (this.at("+", "-")) negative = negative !== (this.take().text === "-");
    return negative;
  }

  private sum(): Program {
    let total = this.term();
    while (this.at("+", "-"))
      total = [this.take().text === "+" ? "add" : "sub", total, this.term()];
    return total;
  }

  private term(): Program {
    const negative = this.signs();
    let factors = [this.run()];
    while (this.at("*", "/")) {
      if (this.take().text === "*") factors.push(signed(this.signs(), this.run()));
      else factors = this.quotient(product(factors));
    }
    return signed(negative, product(factors));
  }

  /** Factors side by side. */
  private run(): Program {
    const factors = [this.factor()];
    while (this.atFactor()) {
      const [before, start, left] = [this.peek(-1), this.next, factors.at(-1) ?? 0];
      const right = this.factor();
      const isFraction =
        start.text === "\\frac" && [1, 2].every((n) => Number.isInteger(partOf(right, n)));
      if (typeof left === "number" && before.kind === "number") {
        if (start.kind === "number") fail("Two numbers stand side by side.");
        if (isFraction) fail("A mixed number or a product? Put + or * before the fraction.");
      }
      const letter = isA(left, "pow") ? partOf(left, 1) : left;
      const isCall = right === 0 || (typeof right === "string" && right !== letter);
      if (typeof letter === "string" && start.text === "(" && isCall) {
        fail(`To multiply ${letter} by a bracket, put * between them.`);
      }
      factors.push(right);
    }
    return product(factors);
  }

  /** The factors from a slash on: 1/2x is half of x, but E/kT has kT below the line. */
  private quotient(top: Program): Program[] {
    const [negative, start, below] = [this.signs(), this.next, [this.factor()]];
    const last = isA(top, "mul") ? partOf(top, -1) : top;
    const isCoefficient = typeof last === "number" && typeof below[0] === "number";
    const isBeforePi = this.next.text === "pi" && !this.next.spaced;
    if (top === 1 && isCoefficient && isBeforePi && ["2", "4"].includes(start.text)) {
      fail(`Write 1/(${start.text}π) or (1/${start.text})π: this could be either.`);
    }
    const continues = () => {
      if (this.next.spaced || !this.atFactor() || isNamedFunction(this.next)) return false;
      const isClosed = start.kind === "mark" || start.kind === "function";
      return !isClosed || (start.text === "(" && this.at("("));
    };
    while (!isCoefficient && continues()) below.push(this.factor());
    const fraction: Program = ["div", top, signed(negative, product(below))];
    return this.atFactor() ? [fraction, this.run()] : [fraction];
  }

  private factor(): Program {
    let program = this.operand();
    while (this.at("^", "°")) {
      if (this.take().text === "^") program = ["pow", program, this.exponent(program)];
      else program = ["div", ["mul", program, ["pi"]], 180];
    }
    return program;
  }

  /** Only on e does it take in attached letters: e^-kt, but x^2y. */
  private exponent(base: Program): Program {
    const [negative, start, parts] = [this.signs(), this.next, [this.factor()]];
    if (start.kind === "mark" || start.kind === "function") return signed(negative, product(parts));
    while (isA(base, "e") && this.atAttachedLetter()) parts.push(this.factor());
    if (
      product(parts) === 1 &&
      this.at("/") &&
      !this.next.spaced &&
      this.peek(1).kind === "number"
    ) {
      fail("Put a fractional exponent in brackets: x^(1/2).");
    }
    return signed(negative, product(parts));
  }

  private operand(): Program {
    if (!this.atFactor() && !this.at("|")) {
      fail(
        `Something is missing ${this.next === END ? "at the end" : `before ${this.next.text}`}.`,
      );
    }
    const token = this.take();
    const radical = RADICALS.get(token.text);
    if (token.kind === "name") return token.text;
    if (token.kind === "constant") return [token.text];
    if (token.kind === "function") return this.call(token);
    if (radical) return this.radical({ ...token, text: radical });
    if (token.text === "\\frac") return ["div", this.stacked(), this.stacked()];
    if (token.kind === "mark") return this.bracketed(token.text)[0] ?? 0;
    if (this.next.text.startsWith(".") && !this.next.spaced) fail("That has two decimal points.");
    return Number.isFinite(Number(token.text)) ? Number(token.text) : fail("That is too large.");
  }

  private stacked(): Program {
    return this.at("{") ? this.operand() : fail("\\frac needs two parts in braces.");
  }

  private bracketed(opener: string, most = 1): Program[] {
    const [outerBars, isBar] = [this.openBars, opener.endsWith("|")];
    this.openBars = opener === "|" ? outerBars + 1 : 0;
    const parts = [this.sum()];
    while (parts.length < most && this.accept(",")) parts.push(this.sum());
    this.openBars = outerBars;
    if (this.at(",")) fail("Write a decimal with a point.");
    if (!this.accept(CLOSERS.get(opener) ?? "")) fail(`The bracket ${opener} is never closed.`);
    return isBar ? [["abs", ...parts]] : parts;
  }

  private radical({ text, command }: Token): Program {
    const index = command && this.accept("[") ? this.bracketed("[")[0] : undefined;
    if (this.at("[")) fail("Use round brackets for a root.");
    const isEnclosed = command || this.at(...CLOSERS.keys());
    const radicand = signed(this.signs(), isEnclosed ? this.operand() : this.factor());
    return index === undefined ? [text, radicand] : ["pow", radicand, ["div", 1, index]];
  }

  private call(token: Token): Program {
    let name = token.text;
    if ((name === "sqrt" || name === "cbrt") && (token.command || !this.at("("))) {
      return this.radical(token);
    }
    const hasBase = name === "log" && this.next.kind === "number" && !this.next.spaced;
    if (hasBase && this.peek(1).text !== "(") fail("Write log_2(x) for a base, or log(2x).");
    const base = hasBase || (name === "log" && this.accept("_")) ? [this.operand()] : [];
    let power = this.accept("^") ? signed(this.signs(), this.operand()) : undefined;
    if (power !== undefined && isA(power, "neg") && partOf(power, 1) === 1) {
      if (!INVERTIBLE.includes(name)) fail("This could be the inverse or the reciprocal.");
      [name, power] = [`a${name}`, undefined];
    }
    const isPair = name === "max" || name === "min";
    const most = isPair || (name === "log" && !base.length) ? 2 : 1;
    const [inside, after] = this.at("(", "[", "{")
      ? [[...this.bracketed(this.take().text, most), ...base], []]
      : this.bareArgument(name, base);
    if (isPair && inside.length < 2) fail(`${name} needs two arguments.`);
    const called: Program = [name === "log" && inside.length < 2 ? "ln" : name, ...inside];
    return product([power === undefined ? called : ["pow", called, power], ...after]);
  }

  /** The argument in `sin 2x cos x`, and any factor that was read but lies outside it. */
  private bareArgument(name: string, base: Program[]): [Program[], Program[]] {
    const [first, second] = [this.next, this.peek(1)];
    const isLostInverse = this.at("-") && second.text === "1";
    const isLostPower = ["2", "3"].includes(first.text) && !first.spaced && second.text === "(";
    if (isLostInverse || isLostPower || this.at("+"))
      fail(`Put the argument of ${name} in brackets.`);
    const negative = this.signs();
    const isClosed = this.at("|", "\\left|") || isNamedFunction(this.next);
    const [inside, after]: [Program[], Program[]] = [[this.factor()], []];
    while (!isClosed && !after.length && this.atFactor() && !isNamedFunction(this.next)) {
      const [start, factor, letters] = [this.next, this.factor(), inside.flatMap(symbolsIn)];
      const isOutside = letters.length
        ? endsArgument(letters, start, factor)
        : start.spaced && (name === "ln" || name === "log");
      (isOutside ? after : inside).push(factor);
    }
    return [[signed(negative, product(inside)), ...base], after];
  }
}

/** Whether a factor lies outside an argument that so far has these letters. */
function endsArgument(letters: string[], start: Token, factor: Program): boolean {
  const isExponential = isA(factor, "pow") && isA(partOf(factor, 1), "e");
  const isComplete = ["theta", "phi", ...symbolsIn(factor)].some((name) => letters.includes(name));
  if (isExponential || isComplete || start.kind === "number") return true;
  return letters.includes("x") && (start.spaced || start.kind !== "name");
}
