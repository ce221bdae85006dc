/** One question: its wording, the way to answer it, and what follows the answer. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { request } from "../host/request";
import { curveFamily } from "../math/curve";
import type { Frame, Point } from "../math/frame";
import { traceCurve } from "../math/sample";
import { AskButton, useQuestionForTutor } from "../tutor";
import type { Question } from "../types/quiz/question";
import type { QuizPayload } from "../types/widgets/quiz/traits";
import { Prose } from "../ui/Tex";
import { Choices } from "./Choices";
import { DrawingSurface, instructionsFor } from "./DrawingSurface";
import { attemptOf, type Marked, markChoice, markClick, markSketch, SKIPPED } from "./marking";
import { askingOf, noteHint, type Progress, type QuizModel, record } from "./model";
import { Outcome, UnsupportedNumbers } from "./Outcome";
import { Stage } from "./Stage";
import { isWideEnough, matchOf } from "./sketch";
import { TypedAnswer } from "./TypedAnswer";

interface Props {
  model: QuizModel;
  quiz: QuizPayload;
  progress: Progress;
  question: Question;
  /** Always show the axes. Otherwise they appear only where the question needs them. */
  staged: boolean;
  whole: boolean;
  onAnswered(): void;
  /** The button that leads on, shown once the question is answered. */
  onward: ComponentChildren;
}

export function QuestionCard(props: Props) {
  const { model, quiz, progress, question, staged } = props;
  const [hinted, setHinted] = useState(false);
  useQuestionForTutor(question.id);
  const [drawn, setDrawn] = useState<readonly Point[]>([]);
  const attempt = progress.attemptAt(question);
  const disclosed = progress.isDisclosed(question);
  const drawing = question.way === "click" || question.way === "sketch" ? question.way : null;
  const ranges = question.frame ?? quiz.frame;
  const frame: Frame = { x: ranges.x_range, y: ranges.y_range, width: 600, height: 300 };
  const ready = drawing === "click" ? drawn.length > 0 : isWideEnough(drawn, frame);

  // The kernel works a question's steps only once somebody turns to it.
  const [isNoticed, setIsNoticed] = useState(false);
  const lacksSteps = (isNoticed || Boolean(attempt)) && !question.solution && !model.exported;
  useEffect(() => {
    // With no kernel, the question's own hint and explanation stand.
    if (lacksSteps) request(model, "explain").catch(() => undefined);
  }, [lacksSteps]);

  const commit = (marked: Marked) => {
    props.onAnswered();
    record(model, attemptOf(question, marked, model.get("_hinted").includes(question.id)));
  };
  const commitDrawing = () => {
    if (!ready || !drawn[0]) return;
    if (drawing === "click") return commit(markClick(question, drawn[0]));
    const truth = traceCurve(
      curveFamily(quiz.curve.program, quiz.variable)(question.values),
      frame,
    );
    commit(markSketch(drawn, matchOf(drawn, truth)));
  };
  const surface = (inPixels: Frame) =>
    drawing && (
      <DrawingSurface
        way={drawing}
        frame={inPixels}
        points={drawn}
        onChange={setDrawn}
        onCommit={commitDrawing}
      />
    );

  const moves = disclosed && (question.reveal.slide || question.reveal.companion);
  const posed = Boolean(quiz.drawings[question.id]?.posed.length);
  const stage = (staged || drawing || moves || posed) && (
    <Stage
      quiz={quiz}
      question={question}
      disclosed={(staged ? progress.roundOf(question) : [question]).filter(progress.isDisclosed)}
      whole={props.whole || (!staged && Boolean(moves))}
      points={attempt ? attempt.points.map(([x, y]) => ({ x, y })) : drawn}
      height={staged ? 320 : 230}
      surface={drawing && !attempt ? surface : undefined}
    />
  );

  return (
    <div
      class="ab-quiz-card"
      data-way={question.way}
      data-staged={staged}
      onPointerEnter={() => setIsNoticed(true)}
      onFocusIn={() => setIsNoticed(true)}
    >
      <p class="ab-quiz-prompt" tabIndex={-1}>
        <Prose text={askingOf(question)} />
        <span class="ab-muted">
          <Prose text={question.given} />
        </span>{" "}
        <Badges question={question} />
      </p>
      {question.way === "choice" && (
        <Choices
          {...{ question, attempt, disclosed }}
          graphs={quiz.drawings[question.id]?.options ?? []}
          onChoose={(option) => commit(markChoice(question, option))}
        />
      )}
      {stage}
      <div class="ab-quiz-reply">
        {!attempt && drawing && <p class="ab-muted">{instructionsFor(drawing)}</p>}
        {!attempt && question.box && (
          <TypedAnswer question={question} box={question.box} onMarked={commit} />
        )}
        <div role="status">
          {!attempt && hinted && (
            <p class="ab-quiz-hint">
              <Prose text={question.hint} />
            </p>
          )}
          {!attempt && hinted && <UnsupportedNumbers question={question} text={question.hint} />}
          {attempt && disclosed && <Outcome question={question} attempt={attempt} />}
          {attempt && !disclosed && (
            <p class="ab-muted">Recorded. Feedback comes at the end of the round.</p>
          )}
        </div>
        <div class="ab-quiz-actions">
          {attempt && props.onward}
          {!attempt && drawing && (
            <button
              type="button"
              class="ab-button ab-primary"
              disabled={!ready}
              onClick={commitDrawing}
            >
              Check
            </button>
          )}
          {!attempt && drawing === "sketch" && (
            <button type="button" class="ab-button" onClick={() => setDrawn([])}>
              Clear
            </button>
          )}
          {!attempt && question.hint && (
            <button
              type="button"
              class="ab-button"
              aria-expanded={hinted}
              onClick={() => {
                setHinted(true);
                noteHint(model, question);
              }}
            >
              Hint
            </button>
          )}
          {!attempt && (
            <button type="button" class="ab-button" onClick={() => commit(SKIPPED)}>
              Skip
            </button>
          )}
          {(!attempt || disclosed) && (
            <AskButton
              about="this question"
              caption="Ask the tutor"
              message={attempt ? "Help me understand the answer." : "Give me a hint."}
              topic={{ kind: "question", name: question.id }}
              onAsk={() => noteHint(model, question)}
            />
          )}
        </div>
      </div>
    </div>
  );
}

function Badges({ question: { checked, source } }: { question: Question }) {
  return (
    <>
      {source === "model" && <span class="ab-badge">model-written</span>}{" "}
      {!checked && (
        <span class="ab-badge" title="The mathematics has not checked this question's key.">
          unchecked
        </span>
      )}
    </>
  );
}
