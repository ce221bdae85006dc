/** One question at a time, with the score and More…. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { useTrait } from "../host/model";
import { useRequest } from "../host/request";
import { useIsPresenting } from "../present";
import { Notice } from "../ui/Notice";
import { useQuizBeat } from "./beat";
import { liftCurtain, takeOwedFocus, useCurtain } from "./curtain";
import { drawFromStock } from "./exported";
import { type QuizModel, type QuizTraits, scoreOf, useProgress } from "./model";
import { type Place, placeAfter, resumePlace, usePlace } from "./place";
import { QuestionCard } from "./QuestionCard";
import { QuizHandIn } from "./QuizHandIn";
import { Results } from "./Results";
import "./quiz.css";
import { Stage } from "./Stage";

interface Props {
  model: QuizModel;
  /** Draw axes of the quiz's own, for a page that has no chart. */
  staged?: boolean;
}

export function QuizPanel({ model, staged = false }: Props) {
  const hidden = useCurtain(model);
  const isPresenting = useIsPresenting();
  const progress = useProgress(model);
  const [quiz] = useTrait(model, "_quiz");
  const lastId = model.get("_attempts").at(-1)?.question_id;
  const [place, go] = usePlace(progress, lastId);
  const kernel = useRequest<string | null, QuizTraits>(model, "request_round");
  const [panel, moveFocus] = useFocus(model);
  useQuizBeat(panel, model, progress, place, go);
  if (!quiz || !place) return null;

  const { question } = place;
  const round = progress.roundOf(question);
  const position = round.indexOf(question);
  const previous = place.results ? undefined : round[position - 1];
  // A lecturer who only reveals the answers has not scored 0.
  const isShowing = isPresenting && model.get("_attempts").every((a) => a.verdict === "skipped");
  const score = isShowing ? null : scoreOf(progress);
  const visit = (to: Place) => {
    moveFocus(".ab-quiz-prompt");
    go(to.question.id, to.results);
  };
  const more = async () => {
    if (kernel.pending) return;
    const stocked = quiz.stock[0]?.id;
    if (model.exported) drawFromStock(model);
    const first = model.exported ? stocked : await kernel.run();
    if (!first) return;
    moveFocus(".ab-quiz-prompt");
    go(first);
  };

  const after = placeAfter(progress, question);
  const unveils = after.results && hidden;
  const onward = (
    <button
      type="button"
      class="ab-button ab-primary ab-quiz-onward"
      onClick={() => {
        visit(after);
        if (unveils) liftCurtain(model);
      }}
    >
      {unveils ? "Finish and show the graph" : after.results ? "Finish" : "Next"}
    </button>
  );
  const open = resumePlace(progress, lastId);

  return (
    <section class="ab-quiz" aria-label="Quiz" ref={panel}>
      <div class="ab-quiz-bar">
        <strong>{place.results ? "Results" : `Question ${position + 1} of ${round.length}`}</strong>
        {score && <span class="ab-muted ab-quiz-score">Score: {score}</span>}
        <span class="ab-quiz-spacer" />
        {previous && (
          <button
            type="button"
            class="ab-button"
            onClick={() => visit({ question: previous, results: false })}
          >
            Back
          </button>
        )}
        {hidden ? (
          <button type="button" class="ab-button" onClick={() => liftCurtain(model)}>
            Show the graph
          </button>
        ) : (
          <button type="button" class="ab-button" aria-busy={kernel.pending} onClick={more}>
            {kernel.pending ? "Writing…" : "More…"}
          </button>
        )}
      </div>
      <Notice level="error">{kernel.error}</Notice>
      <Notice>{quiz.exhausted && "There are no new questions left about this function."}</Notice>
      {place.results ? (
        <div class="ab-quiz-card" data-staged={staged}>
          <Results
            progress={progress}
            round={round}
            onReview={(each) => visit({ question: each, results: false })}
          >
            {open && !open.results && (
              <button type="button" class="ab-button ab-primary" onClick={() => visit(open)}>
                Continue
              </button>
            )}
          </Results>
          {staged && (
            <Stage
              quiz={quiz}
              question={{ ...question, frame: null }}
              disclosed={round}
              whole
              points={[]}
              height={320}
            />
          )}
        </div>
      ) : (
        <QuestionCard
          key={`${quiz.heading} ${question.id}`}
          {...{ model, quiz, progress, question, staged, onward }}
          whole={
            staged && model.get("_revealed") && question.round === progress.questions[0]?.round
          }
          onAnswered={() => moveFocus(".ab-quiz-onward")}
        />
      )}
      {model.exported && <QuizHandIn model={model} progress={progress} />}
    </section>
  );
}

/** Each step removes the control that was used, and the focus must not fall to the notebook. */
function useFocus(model: QuizModel) {
  const panel = useRef<HTMLElement>(null);
  const wanted = useRef<string | null>(null);
  useLayoutEffect(() => {
    const owed = takeOwedFocus(model);
    const selector = owed ? ".ab-quiz-prompt" : wanted.current;
    const target = selector ? panel.current?.querySelector<HTMLElement>(selector) : null;
    if (!target) return;
    wanted.current = null;
    target.focus({ preventScroll: owed });
  });
  const moveFocus = (selector: string) => {
    wanted.current = selector;
  };
  return [panel, moveFocus] as const;
}
