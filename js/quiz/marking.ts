/** Mark a choice, a click or a sketch, and record the attempt. */

import { formatNumber } from "../math/format";
import type { Point } from "../math/frame";
import type { Number as Key } from "../types/cas/number";
import type { Attempt, Question } from "../types/quiz/question";
import { LEAST_SHARE, type SketchMatch } from "./sketch";

export type Marked = Pick<Attempt, "choice" | "verdict"> & Partial<Attempt>;

export function attemptOf(question: Question, marked: Marked, hinted: boolean): Attempt {
  const blank = { option: null, points: [], feedback: "" };
  return { ...blank, ...marked, question_id: question.id, time: new Date().toISOString(), hinted };
}

export const SKIPPED: Marked = { choice: "", verdict: "skipped" };

export const keyOf = ({ answer }: Question): Key | null =>
  typeof answer === "number" ? null : answer;

export function markChoice(question: Question, option: number): Marked {
  return {
    option,
    choice: question.options[option] ?? "",
    verdict: option === question.answer ? "correct" : "incorrect",
    feedback: question.feedback[option] ?? "",
  };
}

export function markClick(question: Question, { x, y }: Point): Marked {
  const isNear = ({ approx }: Key) => Math.abs(x - approx) <= question.tolerance;
  const click = { choice: formatNumber(x, 4), points: [[x, y] as const] };
  const key = keyOf(question);
  if (key && isNear(key)) return { ...click, verdict: "correct" };
  const missed = `It lies further to the ${x < (key?.approx ?? x) ? "right" : "left"}.`;
  const known = question.slips.find((each) => isNear(each.key));
  return { ...click, verdict: "incorrect", feedback: known?.feedback ?? missed };
}

export function markSketch(points: readonly Point[], { share, missed }: SketchMatch): Marked {
  const percent = `${Math.floor(100 * share)}%`;
  const turn = missed ? ` It misses the turning point near ${formatNumber(missed.x, 2)}.` : "";
  return {
    choice: `a sketch, ${percent} on the curve`,
    verdict: share >= LEAST_SHARE && !missed ? "correct" : "incorrect",
    feedback: `Your sketch follows about ${percent} of the curve.${turn}`,
    points: points.map(({ x, y }) => [x, y] as const),
  };
}
