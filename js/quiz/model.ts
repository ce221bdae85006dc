/** The traits that the quiz reads, and what follows from them. */

import { type Model, setTrait, useTrait } from "../host/model";
import type { Attempt, Question } from "../types/quiz/question";
import type { QuizPayload } from "../types/widgets/quiz/traits";

export interface QuizTraits {
  mode: "explore" | "predict";
  feedback: "immediate" | "end";
  _quiz: QuizPayload | null;
  _attempts: readonly Attempt[];
  /** The ids of the questions on which help was asked for. */
  _hinted: readonly string[];
  _revealed: boolean;
}

export type QuizModel = Model<QuizTraits>;

export interface Progress {
  questions: readonly Question[];
  attemptAt(question: Question): Attempt | undefined;
  roundOf(question: Question): Question[];
  isFinished(question: Question): boolean;
  /** Whether the learner may see the verdict, the key and that part of the curve. */
  isDisclosed(question: Question): boolean;
}

function progressOf(
  questions: readonly Question[],
  attempts: readonly Attempt[],
  feedback: QuizTraits["feedback"],
): Progress {
  const byId = new Map(attempts.map((attempt) => [attempt.question_id, attempt]));
  const roundOf = ({ round }: Question) => questions.filter((other) => other.round === round);
  const isFinished = (question: Question) => roundOf(question).every(({ id }) => byId.has(id));
  return {
    questions,
    attemptAt: ({ id }) => byId.get(id),
    roundOf,
    isFinished,
    isDisclosed: (question) => (feedback === "end" ? isFinished(question) : byId.has(question.id)),
  };
}

/** The prompt without the parameter values that end it. */
export const askingOf = ({ prompt, given }: Question): string =>
  prompt.slice(0, prompt.length - given.length);

export function scoreOf(progress: Progress, among = progress.questions): string | null {
  const marked = among.filter(progress.isDisclosed);
  const right = marked.filter((question) => progress.attemptAt(question)?.verdict === "correct");
  return marked.length ? `${right.length} of ${marked.length}` : null;
}

/** A second attempt at a question, as from another view of the same quiz, is ignored. */
export function record(model: QuizModel, attempt: Attempt): void {
  const attempts = model.get("_attempts");
  if (attempts.some(({ question_id }) => question_id === attempt.question_id)) return;
  setTrait(model, "_attempts", [...attempts, attempt]);
}

export function noteHint(model: QuizModel, { id }: Question): void {
  setTrait(model, "_hinted", [...new Set([...model.get("_hinted"), id])]);
}

export function useProgress(model: QuizModel): Progress {
  const [quiz] = useTrait(model, "_quiz");
  const [attempts] = useTrait(model, "_attempts");
  const [feedback] = useTrait(model, "feedback");
  return progressOf(quiz?.questions ?? [], attempts, feedback);
}
