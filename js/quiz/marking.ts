/** Marking that needs no kernel: choices, numbers, clicks and sketches. */

import { formatNumber } from "../math/format";
import type { Point } from "../math/frame";
import type { Number as Key } from "../types/cas/number";
import type { Attempt, Question } from "../types/quiz/question";

export type Marked = Pick<Attempt, "choice" | "verdict"> & Partial<Attempt>;

/** A typed number is met by a known slip if it agrees to about three figures. */
const SLIP_TOLERANCE = 0.006;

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

function markPlace(question: Question, value: number, slack: (target: number) => number) {
  const near = (target: number, tolerance: number) => Math.abs(value - target) <= tolerance;
  if (near(keyOf(question)?.approx ?? Number.NaN, question.tolerance)) {
    return { verdict: "correct" } as const;
  }
  const slip = question.slips.find(({ key }) => near(key.approx, slack(key.approx)));
  return { verdict: "incorrect", feedback: slip?.feedback ?? "" } as const;
}

export function markNumber(question: Question, text: string, value: number): Marked {
  const marked = markPlace(question, value, (target) => Math.abs(target) * SLIP_TOLERANCE);
  const key = keyOf(question)?.approx ?? Number.NaN;
  const close = marked.verdict === "incorrect" && Math.abs(value - key) < 0.02 * Math.abs(key);
  const feedback = marked.feedback || (close ? "That is close, but not to three figures." : "");
  return { ...marked, feedback, choice: text };
}

export function markClick(question: Question, { x, y }: Point): Marked {
  const marked = markPlace(question, x, () => question.tolerance);
  const side = x < (keyOf(question)?.approx ?? x) ? "right" : "left";
  const missed = marked.verdict === "incorrect" ? `It lies further to the ${side}.` : "";
  return {
    ...marked,
    feedback: marked.feedback || missed,
    choice: formatNumber(x, 4),
    points: [[x, y]],
  };
}

export function markSketch(points: readonly Point[], match: number): Marked {
  const percent = `${Math.round(100 * match)}%`;
  return {
    choice: `a sketch, ${percent} on the curve`,
    verdict: match >= 0.8 ? "correct" : "incorrect",
    feedback: `Your sketch follows about ${percent} of the curve.`,
    points: points.map(({ x, y }) => [x, y] as const),
  };
}
