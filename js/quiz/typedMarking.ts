/** Mark a typed answer, as quiz/marking.py does. */

import type { Program } from "../math/program";
import { symbolsIn } from "../math/reader";
import { converted, type Sized } from "../math/units";
import type { Mark } from "../types/quiz/marking";
import type { AnswerBox, Question } from "../types/quiz/question";
import { readAnswer } from "./answers";
import { agreesToThreeFigures, compare, type Points, typedValue } from "./answerTests";

const CLOSE = 0.02;
const GOLDEN = 0.6180339887;
const LARGEST_NUDGE = 0.02;

const mark = (verdict: Mark["verdict"], feedback = ""): Mark => ({ verdict, feedback });

export function markTyped(question: Question, text: string): Mark {
  const { answer: key, box } = question;
  if (typeof key === "number" || !box) throw new Error("This question is not answered by typing.");
  const reading = readAnswer(text, box);
  if ("problem" in reading) return mark("unreadable", reading.problem);
  return box.test === "number"
    ? markNumber(typedValue(reading.program, question.values), reading.unit, key.approx, question)
    : markFormula(reading.program, key.program, box, question);
}

/** Three figures are counted in the unit that was typed. */
function markNumber(
  value: number,
  unit: Sized | undefined,
  approx: number,
  question: Question,
): Mark {
  const own = question.box?.unit;
  const typed = (amount: number) => (own && unit ? converted(amount, own, unit) : amount);
  const [key, tolerance] = [typed(approx), typed(question.tolerance) - typed(0)];
  if (!Number.isFinite(value)) return mark("unreadable", "That is not a real number.");
  const miss = Math.abs(value - key);
  if (agreesToThreeFigures(value, key) || miss <= tolerance) return mark("correct");
  const known = question.slips.find((each) => agreesToThreeFigures(value, typed(each.key.approx)));
  const close = miss < CLOSE * Math.abs(key) ? "That is close, but not to three figures." : "";
  return mark("incorrect", known?.feedback ?? close);
}

function markFormula(answer: Program, key: Program, box: AnswerBox, question: Question): Mark {
  const points = pointsOf(question, box, question.fixed);
  const match = compare(answer, key, points, !question.checked);
  const known = question.slips.map((each) => ({
    ...each,
    how: compare(answer, each.key.program, points),
  }));
  const mistake = known.find(({ how }) => how === "exact");
  if (match === "exact" || (match && !mistake)) return mark("correct");
  const parameters = Object.keys(question.values).sort();
  const freeIn = (program: Program) =>
    parameters.filter(
      (name) => !question.fixed.includes(name) && symbolsIn(program).includes(name),
    );
  const isInFigures = freeIn(key).length > 0 && !freeIn(answer).length;
  if (isInFigures && compare(answer, key, pointsOf(question, box, parameters))) {
    return mark("unreadable", `Give the answer in terms of ${freeIn(key).join(" and ")}.`);
  }
  return mark("incorrect", (mistake ?? known.find(({ how }) => how))?.feedback);
}

/** A parameter that is not fixed differs a little at each probe, so no coincidence lasts. */
function pointsOf({ probes, values }: Question, box: AnswerBox, fixed: readonly string[]): Points {
  const rows = Object.entries(values).sort(([a], [b]) => (a < b ? -1 : 1));
  const scopes = probes.map((x, column) => {
    const scope = Object.fromEntries(Object.keys(box.symbols).map((name) => [name, 0]));
    for (const [row, [name, value]] of rows.entries()) {
      const nudge = 1 + LARGEST_NUDGE * (((row + 1) * (column + 1) * GOLDEN) % 1);
      scope[name] = fixed.includes(name) ? value : (value || 0.01) * nudge;
    }
    return { ...scope, [box.variable]: x };
  });
  return { box, scopes };
}
