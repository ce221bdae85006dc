/** With no kernel, More… draws on a stock, and the browser keeps the answers. */

import { keep, recall } from "../handin/storage";
import type { Attempt } from "../types/quiz/question";
import type { QuizModel } from "./model";

interface Kept {
  attempts: readonly Attempt[];
  hinted: readonly string[];
  revealed: boolean;
  questionCount: number;
}

const resumed = new WeakSet<QuizModel>();

export function drawFromStock(model: QuizModel): void {
  const quiz = model.get("_quiz");
  if (!quiz) return;
  const round = quiz.stock[0]?.round;
  model.set("_quiz", {
    ...quiz,
    questions: [...quiz.questions, ...quiz.stock.filter((question) => question.round === round)],
    stock: quiz.stock.filter((question) => question.round !== round),
    exhausted: round === undefined,
  });
}

const storageName = (model: QuizModel) =>
  `algebench-quiz:${location.pathname}:${model.get("_quiz")?.fingerprint}`;

export function resumeExport(model: QuizModel): void {
  if (!model.exported || !model.get("_quiz") || resumed.has(model)) return;
  resumed.add(model);
  const questionCount = () => model.get("_quiz")?.questions.length ?? 0;
  const kept = recall<Kept>(storageName(model));
  if (kept) {
    while (questionCount() < kept.questionCount && model.get("_quiz")?.stock.length) {
      drawFromStock(model);
    }
    model.set("_attempts", kept.attempts);
    model.set("_hinted", kept.hinted);
    model.set("_revealed", kept.revealed);
  }
  const keepAll = () =>
    keep(storageName(model), {
      attempts: model.get("_attempts"),
      hinted: model.get("_hinted"),
      revealed: model.get("_revealed"),
      questionCount: questionCount(),
    } satisfies Kept);
  for (const trait of ["_attempts", "_hinted", "_revealed", "_quiz"])
    model.on(`change:${trait}`, keepAll);
}

/** For the next pupil at this computer. */
export function startAfresh(model: QuizModel): void {
  keep(storageName(model), null);
  location.reload();
}
