import { useState } from "preact/hooks";
import type { RuleChoice } from "../types/wording/next_rule";
import { Prose } from "../ui/Tex";
import { Line } from "./Lines";

/** The learner names the rule before seeing it used. A wrong one says what it would need. */
export function NextRule({ choice, onRight }: { choice: RuleChoice; onRight(): void }) {
  const [tried, setTried] = useState<number[]>([]);
  const latest = choice.options[tried.at(-1) ?? -1];
  return (
    <fieldset class="ab-steps-choice">
      <legend>Which rule would you use next?</legend>
      <Line latex={choice.goal} />
      <div class="ab-steps-buttons">
        {choice.options.map(({ name }, index) => (
          <button
            key={name}
            type="button"
            class="ab-button"
            data-wrong={tried.includes(index)}
            onClick={() => (index === choice.answer ? onRight() : setTried([...tried, index]))}
          >
            {tried.includes(index) && "✗ "}
            {name}
          </button>
        ))}
      </div>
      <p role="status">{latest && <Prose text={`Not “${latest.name}”. ${latest.feedback}`} />}</p>
    </fieldset>
  );
}
