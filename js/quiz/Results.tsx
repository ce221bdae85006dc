import type { ComponentChildren } from "preact";
import { useIsPresenting } from "../present";
import type { Question } from "../types/quiz/question";
import { Prose } from "../ui/Tex";
import { askingOf, type Progress, scoreOf } from "./model";
import { VERDICTS } from "./Outcome";

interface Props {
  progress: Progress;
  round: readonly Question[];
  onReview(question: Question): void;
  children: ComponentChildren;
}

export function Results({ progress, round, onReview, children }: Props) {
  const isRevealed =
    useIsPresenting() && round.every((each) => progress.attemptAt(each)?.verdict === "skipped");
  return (
    <div class="ab-quiz-results">
      <p class="ab-quiz-prompt" tabIndex={-1}>
        {isRevealed ? "That is the round." : `You got ${scoreOf(progress, round)} in this round.`}{" "}
        <span class="ab-muted">Choose a question to see its feedback.</span>
      </p>
      <ol>
        {round.map((question) => {
          const verdict = progress.attemptAt(question)?.verdict ?? "skipped";
          return (
            <li key={question.id}>
              <button
                type="button"
                class="ab-quiz-choice"
                data-verdict={verdict}
                onClick={() => onReview(question)}
              >
                <span class="ab-quiz-letter" role="img" aria-label={VERDICTS[verdict].words}>
                  {VERDICTS[verdict].mark}
                </span>
                <span class="ab-quiz-wording">
                  <Prose text={askingOf(question)} />
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      <div class="ab-quiz-actions">{children}</div>
    </div>
  );
}
