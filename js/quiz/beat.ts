import type { RefObject } from "preact";
import { useBeat } from "../present";
import { liftCurtain, useCurtain } from "./curtain";
import { attemptOf, SKIPPED } from "./marking";
import { type Progress, type QuizModel, record } from "./model";
import { type Place, placeAfter } from "./place";

/** In a presentation, a key gives the answer, as Skip does, and the next one moves on. */
export function useQuizBeat(
  panel: RefObject<Element | null>,
  model: QuizModel,
  progress: Progress,
  place: Place | null,
  go: (id: string, results?: boolean) => void,
): void {
  const isHidden = useCurtain(model);
  useBeat(panel, {
    next() {
      if (!place || place.results) return false;
      const after = placeAfter(progress, place.question);
      if (!progress.attemptAt(place.question))
        record(model, attemptOf(place.question, SKIPPED, false));
      else if (after.results && isHidden) liftCurtain(model);
      else go(after.question.id, after.results);
      return true;
    },
    back() {
      const round = place ? progress.roundOf(place.question) : [];
      const before = place?.results
        ? round.at(-1)
        : place && round[round.indexOf(place.question) - 1];
      if (before) go(before.id);
      return Boolean(before);
    },
  });
}
