/** Typeset what reader.ts has read, with brackets wherever they show how it was grouped. */

import { numberLatex } from "./format";
import type { Program } from "./program";

/** Enough for any numeral that a person types. */
const DIGITS = 15;
const SUMS = ["add", "sub", "neg"];

const operationOf = (program: Program) => (typeof program === "object" ? program[0] : "");

/** `symbols` holds the LaTeX of each name. */
export function programLatex(program: Program, symbols: Readonly<Record<string, string>>): string {
  if (typeof program === "number") return numberLatex(program, DIGITS);
  if (typeof program === "string") return symbols[program] ?? program;
  const [operation, ...parts] = program;
  const [first = 0, second = 0] = parts;
  const bare = (part: Program) => programLatex(part, symbols);
  const round = (part: Program) => `\\left(${bare(part)}\\right)`;
  const factor = (part: Program) => (SUMS.includes(operationOf(part)) ? round(part) : bare(part));
  switch (operation) {
    case "pi":
      return "\\pi";
    case "e":
      return "e";
    case "add":
      return `${bare(first)} + ${factor(second)}`;
    case "sub":
      return `${bare(first)} - ${factor(second)}`;
    case "neg":
      return `-${factor(first)}`;
    case "mul":
      return parts
        .map(factor)
        .reduce((left, right) => `${left} ${/^(\d|\\frac)/.test(right) ? "\\cdot " : ""}${right}`);
    case "div":
      return `\\frac{${bare(first)}}{${bare(second)}}`;
    case "pow": {
      const isPlain = typeof first === "object" ? first.length === 1 : !bare(first).includes("^");
      return `${isPlain ? bare(first) : round(first)}^{${bare(second)}}`;
    }
    case "sqrt":
      return `\\sqrt{${bare(first)}}`;
    case "cbrt":
      return `\\sqrt[3]{${bare(first)}}`;
    case "abs":
      return `\\left|${bare(first)}\\right|`;
    case "log":
      return `\\log_{${bare(second)}}${round(first)}`;
    default: {
      const name = operation.replace(/^a(?=sin|cos|tan|cot|sec|csc)/, "arc");
      return `\\operatorname{${name}}\\left(${parts.map(bare).join(", ")}\\right)`;
    }
  }
}
