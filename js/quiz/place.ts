/** Where in the quiz a view stands: on a question, or on the results of that question's round. */

import { useRef, useState } from "preact/hooks";
import type { Question } from "../types/quiz/question";
import type { Progress } from "./model";

export interface Place {
  question: Question;
  results: boolean;
}

/** The question to take up next: in the round last worked on, or else in any. */
export function resumePlace(progress: Progress, lastId: string | undefined): Place | null {
  const { questions, attemptAt, roundOf } = progress;
  const last = questions.find(({ id }) => id === lastId);
  const open = [...(last ? roundOf(last) : []), ...questions].find((each) => !attemptAt(each));
  if (open) return { question: open, results: false };
  return last ? { question: last, results: true } : null;
}

export function placeAfter(progress: Progress, question: Question): Place {
  const round = progress.roundOf(question);
  const next =
    round[round.indexOf(question) + 1] ?? round.find((each) => !progress.attemptAt(each));
  return next ? { question: next, results: false } : { question, results: true };
}

/** The place follows answers given in any view, so a `Quiz` stays in step with its lesson. */
export function usePlace(progress: Progress, lastId: string | undefined) {
  const [, redraw] = useState({});
  const held = useRef<{ id?: string; results?: boolean; lastId?: string; first?: string }>({
    lastId,
  });
  if (held.current.lastId !== lastId) held.current = { id: lastId, lastId };
  // A model's round may reuse the question in hand, behind others that it would give away.
  const first = progress.questions[0]?.id;
  if (!lastId && held.current.first !== first) held.current = {};

  const question = progress.questions.find(({ id }) => id === held.current.id);
  const results = Boolean(question && held.current.results && progress.isFinished(question));
  const place = question ? { question, results } : resumePlace(progress, lastId);
  held.current = { id: place?.question.id, results: place?.results, lastId, first };

  const go = (id: string, toResults = false) => {
    held.current = { ...held.current, id, results: toResults };
    redraw({});
  };
  return [place, go] as const;
}
