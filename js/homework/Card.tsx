/** One question, as the student's page and the preview both show it. */

import type { ComponentChildren } from "preact";
import { formatNumber } from "../math/format";
import { Options, type Picking } from "../quiz/Choices";
import "../quiz/quiz.css";
import type { Shown } from "../types/widgets/homework/payload";
import { Prose } from "../ui/Tex";
import "./homework.css";
import { Outlined } from "./Outlined";

const LONG_OPTION = 100;

export const pointsInWords = (points: number) =>
  `${formatNumber(points, 6)} ${points === 1 ? "point" : "points"}`;

interface Props {
  number: number;
  points: number;
  shown: Shown;
  picking: Picking;
  /** At the far end of the heading. */
  controls?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ number, points, shown, picking, controls, children }: Props) {
  const isLong = shown.options.some((text) => text.length > LONG_OPTION);
  const pictures = shown.graphs.map((outline, n) => (
    <Outlined key={n} outline={outline} height={140} />
  ));
  return (
    <section class="ab-quiz ab-homework-item" aria-label={`Question ${number}`}>
      <div class="ab-quiz-bar">
        <h2>Question {number}</h2>
        <span class="ab-muted">{pointsInWords(points)}</span>
        <span class="ab-quiz-spacer" />
        {controls}
      </div>
      <div class="ab-quiz-card" data-staged="false" data-long={isLong}>
        <p class="ab-quiz-prompt">
          <Prose text={shown.prompt} />
        </p>
        {shown.picture && <Outlined outline={shown.picture} height={240} />}
        {!shown.box && <Options options={shown.options} pictures={pictures} {...picking} />}
        {children}
      </div>
    </section>
  );
}
