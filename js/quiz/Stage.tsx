/** Empty axes, which gain a part of the curve with each answer. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Axes, Layers } from "../chart/Axes";
import { pathOf } from "../chart/paint";
import { formatNumber, numberLatex } from "../math/format";
import { type Frame, type Point, toPixels } from "../math/frame";
import type { Question, Frame as Ranges, Slide } from "../types/quiz/question";
import type { QuizPayload } from "../types/widgets/quiz/traits";
import { Tex } from "../ui/Tex";
import "./axes.css";

const SLIDE_MS = 1400;

interface Props {
  quiz: QuizPayload;
  question: Question;
  /** The questions whose part of the curve may be shown. */
  disclosed: readonly Question[];
  whole: boolean;
  /** The learner's click or sketch. */
  points: readonly Point[];
  height: number;
  surface?(frame: Frame): ComponentChildren;
}

export const linearScales = ({ x_range, y_range }: Ranges) => ({
  x: { range: x_range },
  y: { range: y_range },
});

export function Stage({ quiz, question, disclosed, whole, points, height, surface }: Props) {
  const current = disclosed.includes(question);
  // Beside a round's results, no one question is in hand.
  const reviewing = !quiz.questions.includes(question);
  const slide = current ? question.reveal.slide : null;
  const start = (slide && question.values[slide.parameter]) ?? 0;
  const [slid, setSlid] = useSlide(slide, start);
  const companion = current ? question.reveal.companion : null;
  const ranges = (current && question.reveal.frame) || question.frame || quiz.frame;

  const draw = (frame: Frame) => {
    const part = ({ id, values }: Question, name: "whole" | "posed" | "lasting" | "passing") => (
      <Layers
        key={id}
        layers={quiz.drawings[id]?.[name] ?? []}
        // Named in quiz/kind.py.
        values={{
          ...values,
          "#whole": Number(whole),
          "#answered": Number(name === "posed" && current),
          "#slid": name === "passing" ? slid : 0,
        }}
        frame={frame}
      />
    );
    return (
      <>
        <div class={slide ? "ab-quiz-ghost" : undefined}>
          {part(question, "whole")}
          {disclosed.map((each) => part(each, "lasting"))}
        </div>
        {!reviewing && part(question, "posed")}
        <div class="ab-quiz-passing">{current && part(question, "passing")}</div>
        <svg class="ab-drawing" aria-hidden="true">
          <Guess points={points} frame={frame} />
        </svg>
        {surface?.(frame)}
      </>
    );
  };

  return (
    <figure class="ab-quiz-stage">
      {quiz.y_unit && (
        <div class="ab-quiz-height">
          <Tex latex={quiz.height_latex} /> ({quiz.y_unit})
        </div>
      )}
      <Axes
        scales={{ ...linearScales(ranges), equal: quiz.equal }}
        height={height}
        description={describe(quiz, disclosed, whole)}
      >
        {draw}
      </Axes>
      <figcaption>
        {slide && (
          <label class="ab-quiz-slide">
            <input
              type="range"
              aria-label={slide.parameter}
              aria-valuetext={formatNumber(slid, 3)}
              min={Math.min(start, slide.to)}
              max={Math.max(start, slide.to)}
              step={Math.abs(slide.to - start) / 100}
              value={slid}
              onInput={(event) => setSlid(event.currentTarget.valueAsNumber)}
            />
            <Tex latex={`${slide.latex} = ${numberLatex(slid, 3)}`} />
          </label>
        )}
        {companion && (
          <span class="ab-quiz-legend">
            <Tex latex={companion.label} />
          </span>
        )}
        <span class="ab-quiz-variable">
          <Tex latex={quiz.variable_latex} />
          {quiz.x_unit && ` (${quiz.x_unit})`}
        </span>
      </figcaption>
    </figure>
  );
}

function Guess({ points, frame }: { points: readonly Point[]; frame: Frame }) {
  const [only] = points;
  if (!only || points.length > 1) return <path class="ab-quiz-guess" d={pathOf(points, frame)} />;
  const { x, y } = toPixels(only, frame);
  return <circle class="ab-quiz-guess" cx={x} cy={y} r={8} />;
}

/** The parameter's value, which glides to the end of the slide until the learner takes over. */
function useSlide(slide: Slide | null, start: number): [number, (value: number) => void] {
  const [share, setShare] = useState(0);
  const [held, setHeld] = useState<number | null>(null);
  const sliding = slide !== null;
  useEffect(() => {
    if (!sliding) return;
    const began = performance.now();
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let request = requestAnimationFrame(function step() {
      const done = still ? 1 : Math.min(1, (performance.now() - began) / SLIDE_MS);
      setShare(done * done * (3 - 2 * done));
      if (done < 1) request = requestAnimationFrame(step);
    });
    return () => cancelAnimationFrame(request);
  }, [sliding]);
  return [held ?? start + share * ((slide?.to ?? start) - start), setHeld];
}

function describe(
  { variable }: QuizPayload,
  disclosed: readonly Question[],
  whole: boolean,
): string {
  const number = (value: number) => formatNumber(value, 3);
  const parts = disclosed.flatMap(({ reveal }) => [
    ...(whole ? [] : reveal.stretches).map(
      ([lo, hi]) => `the curve from ${variable} = ${number(lo)} to ${number(hi)}`,
    ),
    ...reveal.dots.map(({ x, y }) => `the point (${number(x)}, ${number(y)})`),
  ]);
  if (whole) parts.unshift("the whole curve");
  return parts.length ? `Axes that show ${parts.join(", ")}.` : "Empty axes. The curve is hidden.";
}
