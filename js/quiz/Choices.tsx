import type { ComponentChildren } from "preact";
import { Axes, Layers } from "../chart/Axes";
import type { Values } from "../math/curve";
import { formatNumber } from "../math/format";
import { span } from "../math/frame";
import { run } from "../math/program";
import type { CurveLayer } from "../types/figure/layers/curve";
import type { Attempt, Frame, Question } from "../types/quiz/question";
import { Prose } from "../ui/Tex";
import { linearScales } from "./Stage";

export const LETTERS = "ABCD";

/** An option that is all maths has a line to itself, and room for full-size fractions. */
const withLargeFractions = (text: string) =>
  text.replace(/^\$([^$\s][^$]*)\$$/, (_, maths) => `$\\displaystyle ${maths}$`);

interface Props {
  question: Question;
  graphs: readonly CurveLayer[];
  attempt: Attempt | undefined;
  disclosed: boolean;
  onChoose(option: number): void;
}

export function Choices({ question, graphs, attempt, disclosed, onChoose }: Props) {
  const { options, graph_frame: ranges, values } = question;
  const pictures = ranges
    ? graphs.map((curve, n) => <SmallGraph key={n} {...{ curve, values, ranges }} />)
    : [];
  const states = choiceStates(question, attempt, disclosed);
  return <Options {...{ options, pictures, onChoose }} {...states} />;
}

export interface Picking {
  chosen: number | null;
  /** The key, once it may be shown. */
  right?: number | null;
  /** There is no second attempt. */
  final?: boolean;
  onChoose?(option: number): void;
}

export const choiceStates = (
  { answer }: Question,
  attempt: Attempt | undefined,
  disclosed: boolean,
): Picking => ({
  chosen: attempt?.option ?? null,
  right: disclosed && typeof answer === "number" ? answer : null,
  final: attempt !== undefined,
});

interface OptionsProps extends Picking {
  options: readonly string[];
  /** Shown in place of the options' text. */
  pictures: readonly ComponentChildren[];
}

export function Options(props: OptionsProps) {
  const { options, pictures, chosen, right = null, final, onChoose } = props;
  const stateOf = (option: number) => {
    if (option === right) return "right";
    if (option !== chosen) return undefined;
    return right === null ? "picked" : "wrong";
  };
  return (
    <div class={`ab-quiz-choices${pictures.length ? " ab-quiz-graphs" : ""}`}>
      {options.map((text, option) => {
        const state = stateOf(option);
        return (
          <button
            key={`${option} ${text}`}
            type="button"
            class="ab-quiz-choice"
            data-state={state}
            disabled={final || !onChoose}
            onClick={() => onChoose?.(option)}
          >
            <span class="ab-quiz-letter">
              {state === "right" ? "✓" : state === "wrong" ? "✗" : LETTERS[option]}
            </span>
            {pictures[option] ?? (
              <span class="ab-quiz-wording">
                <Prose text={withLargeFractions(text)} />
              </span>
            )}
            {option === chosen && <span class="ab-visually-hidden">(your answer)</span>}
            {state === "right" && <span class="ab-visually-hidden">(the right answer)</span>}
          </button>
        );
      })}
    </div>
  );
}

/** Its formula would give the answer away, so a screen reader is given points instead. */
function SmallGraph({
  curve,
  values,
  ranges,
}: {
  curve: CurveLayer;
  values: Values;
  ranges: Frame;
}) {
  const f = (x: number) => run(curve.y, { ...values, [curve.variable]: x });
  const points = [0.08, 0.22, 0.36, 0.5, 0.64, 0.78, 0.92]
    .map((share) => Number((ranges.x_range[0] + share * span(ranges.x_range)).toPrecision(3)))
    .map((x) => `${formatNumber(f(x), 2)} at ${formatNumber(x, 3)}`);
  return (
    <Axes
      scales={linearScales(ranges)}
      height={140}
      description={`A graph with height ${points.join(", ")}.`}
    >
      {(frame) => <Layers layers={[curve]} values={values} frame={frame} />}
    </Axes>
  );
}
