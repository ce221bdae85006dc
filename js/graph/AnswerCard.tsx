import type { Answer } from "../types/graphs/answers/answer";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { Prose } from "../ui/Tex";
import { typeset } from "./layout";
import { type Light, lighting } from "./lighting";

/** As `str(answer)` gives it in Python. */
function wholeText({ steps, final, warnings }: Answer): string {
  return [
    "WORK:",
    ...steps.map((step, index) => `${index + 1}. ${step.text}`),
    `FINAL ANSWER: ${final}`,
    ...warnings.map((warning) => `WARNING: ${warning}`),
  ].join("\n");
}

export function AnswerCard({ answer, light }: { answer: Answer; light: Light }) {
  const show = (text: string) => (answer.model ? <Prose text={text} /> : typeset(text));
  return (
    <article class="ab-graph-answer" data-outcome={answer.outcome}>
      <div class="ab-graph-row">
        <h4>{answer.question}</h4>
        {answer.model && (
          <span class="ab-badge" data-status="model only">
            written by {answer.model}
          </span>
        )}
      </div>
      <div class="ab-graph-caption">WORK:</div>
      <ol>
        {answer.steps.map((step, index) => (
          <li
            key={index}
            {...(step.points.length + step.paths.length > 0 && lighting(light, step))}
          >
            {show(step.text)}
          </li>
        ))}
      </ol>
      <div class="ab-graph-caption">FINAL ANSWER:</div>
      <p class="ab-graph-final">{show(answer.final)}</p>
      {answer.warnings.map((warning) => (
        <Notice key={warning} level="warning">
          {warning}
        </Notice>
      ))}
      {answer.outcome === "answered" && (
        <div class="ab-graph-row ab-graph-small">
          <CopyButton label="Copy final answer" text={answer.final} />
          <CopyButton label="Copy with work" text={wholeText(answer)} />
        </div>
      )}
    </article>
  );
}
