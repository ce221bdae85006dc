/** With no kernel, More… draws on a stock, and the browser tab keeps the answers. */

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

/** Session storage outlasts a reload, and leaves nothing for the next pupil at this computer. */
export function resumeExport(model: QuizModel): void {
  const quiz = model.get("_quiz");
  if (!model.exported || !quiz || resumed.has(model)) return;
  resumed.add(model);
  const key = `algebench-quiz:${location.pathname}:${quiz.fingerprint}`;
  const questionCount = () => model.get("_quiz")?.questions.length ?? 0;
  const keep = () => {
    const attempts = model.get("_attempts");
    const kept: Kept = {
      attempts,
      hinted: model.get("_hinted"),
      revealed: model.get("_revealed"),
      questionCount: questionCount(),
    };
    withStorage((storage) => storage.setItem(key, JSON.stringify(kept)));
  };

  withStorage((storage) => {
    const kept: Kept | null = JSON.parse(storage.getItem(key) ?? "null");
    if (!kept) return;
    while (questionCount() < kept.questionCount && model.get("_quiz")?.stock.length) {
      drawFromStock(model);
    }
    model.set("_attempts", kept.attempts);
    model.set("_hinted", kept.hinted);
    model.set("_revealed", kept.revealed);
  });
  for (const trait of ["_attempts", "_hinted", "_revealed", "_quiz"])
    model.on(`change:${trait}`, keep);
}

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    // A sandboxed frame refuses storage. The quiz still works, until it is reloaded.
  }
}
