/** Read a typed answer, as quiz/answers.py does. It needs the box, and never the key. */

import { programLatex } from "../math/latex";
import type { Program } from "../math/program";
import { MAX_LENGTH, readProgram, symbolsIn } from "../math/reader";
import { Unreadable } from "../math/tokens";
import { measuresAlike, type Sized, unitEndings } from "../math/units";
import type { AnswerBox } from "../types/quiz/question";
import { agreesToThreeFigures, typedValue } from "./answerTests";

/** An equation's program is its left side minus its right. */
export type Reading = { program: Program; latex: string; unit?: Sized } | { problem: string };

const LETTER = "[A-Za-zα-ωΑ-Ω](?:_\\{?\\w+\\}?|[₀-₉\\d])?";
/** What only names an answer: x, t_0, f'(2), dy/dx, a word such as "limit", or nothing. */
const LABEL = new RegExp(
  `^(?:${LETTER}['′″’]*(?:\\(-?[^()+-]*\\))?|d${LETTER}/d${LETTER}|\\\\frac\\{d\\w\\}\\{d\\w\\})$`,
);
const WORD = /^(?:ans(?:wer)?|lim(?:it)?|area|volume|slope|total)?$/i;
/** A limit, a derivative or an integral that has not been worked out. */
const PROBLEM =
  /(?<![a-z])(?:lim(?:it)?|int(?:egra(?:te|l))?|diff|derivative)(?![a-z])|∫|d(?:\^?\d)? ?\/ ?d[a-z]|\\frac\{d\}|[)\]]['′]/i;
/** Other names for the constant of integration. */
const CONSTANT = /(?<=[+−-]) *(const(?:ant)?|[ck])(?:_?\d|[₀-₉])?$/i;
const NO_NUMBER = /^(?:[+−-]?(?:∞|\\?inf(?:ty|inity)?)|DNE|does not exist|undefined|diverges)$/i;
const TIMES_TEN = /(?<=\d) ?[xX] ?(?=10(?:\^|\*\*|[⁻⁰¹²³⁴-⁹]))/g;

/** A number may be followed by any unit that measures what the box's own does. */
export function readAnswer(text: string, box: AnswerBox): Reading {
  const whole = readBare(text, box);
  if (box.test !== "number" || text.length > MAX_LENGTH) return whole;
  let misfit: Sized | undefined;
  let badAmount: Reading | undefined;
  for (const { amount, unit } of unitEndings(text.replaceAll("$", ""))) {
    const reading = readBare(amount, box);
    const fits = box.unit && measuresAlike(unit, box.unit);
    if (!("problem" in reading)) {
      if (fits) return { ...reading, unit };
      misfit ??= unit;
    } else if (fits) badAmount ??= reading;
  }
  if (!("problem" in whole)) return whole;
  if (!misfit) return badAmount ?? whole;
  if (!box.unit) return { problem: `Give the number alone, without ${misfit.text}.` };
  return {
    problem: `The answer is in ${box.unit.text} or the like, so it cannot be in ${misfit.text}.`,
  };
}

function readBare(text: string, box: AnswerBox): Reading {
  try {
    return read(text, box);
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.message };
    throw error;
  }
}

function read(text: string, box: AnswerBox): Reading {
  if (text.length > MAX_LENGTH) return { problem: `Keep it to ${MAX_LENGTH} characters.` };
  const sides = text.replaceAll("$", "").split(/=|≈|\\approx/);
  if (PROBLEM.test(sides.at(-1) ?? "")) {
    return { problem: "That is the problem again. Work it out, and type what comes of it." };
  }
  if (sides.length > 2) return { problem: "Give only the final answer, with at most one =." };
  const [right = "", left = ""] = sides.map((side) => side.trim()).reverse();
  const side = (spelt: string) =>
    readProgram(
      "x" in box.symbols ? spelt : spelt.replace(TIMES_TEN, "*"),
      Object.keys(box.symbols),
    );
  const latex = (program: Program) => programLatex(program, box.symbols);

  if (box.test === "number" && NO_NUMBER.test(right)) {
    return { problem: "The answer here is a finite number." };
  }
  if (box.test !== "equation") {
    const isNamed = WORD.test(left) || LABEL.test(left) || left.replace(/^\\/, "") === box.variable;
    if (!isNamed && !(box.test === "number" && isRestated(left, right, side))) {
      return { problem: "Give the answer on its own, or after a single name and =." };
    }
    const program = side(isNamed ? withConstant(right, box) : left);
    return { program, latex: latex(program) };
  }
  const height = box.heights[0] ?? "y";
  const first = !left || namesHeight(left, box) ? height : side(left);
  const second = side(right);
  return { program: ["sub", first, second], latex: `${latex(first)} = ${latex(second)}` };
}

/** With its constant of integration as C, unless the question has a letter of that name. */
function withConstant(text: string, box: AnswerBox): string {
  if (box.test !== "antiderivative") return text;
  const taken = Object.keys(box.symbols).flatMap((name) => (name === "C" ? [] : name.charAt(0)));
  return text.replace(CONSTANT, (found, letter) => (taken.includes(letter) ? found : "C"));
}

/** Two ways to write one number, as in 2/3 ≈ 0.667. */
function isRestated(left: string, right: string, side: (text: string) => Program): boolean {
  const value = (program: Program) =>
    symbolsIn(program).length ? Number.NaN : typedValue(program, {});
  try {
    return agreesToThreeFigures(value(side(left)), value(side(right)));
  } catch (error) {
    if (error instanceof Unreadable) return false;
    throw error;
  }
}

/** As f(x) does, and any letter that has no other meaning here. */
function namesHeight(text: string, box: AnswerBox): boolean {
  const name = text.replace(`(${box.variable})`, "");
  return /^[A-Za-df-z]$/.test(name) && (!(name in box.symbols) || box.heights.includes(name));
}
