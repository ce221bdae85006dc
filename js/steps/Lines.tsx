import { useState } from "preact/hooks";
import type { WordedStep } from "../types/wording/worked";
import { Prose, Tex } from "../ui/Tex";
import type { Entry, Timed } from "./beats";

/** A calculation as far as beat `shown`. */
export function Lines({ timed, shown }: { timed: Timed; shown: number }) {
  return (
    <div class="ab-steps-calculation">
      {timed.start && <Line latex={timed.start} />}
      <ol>
        {timed.entries
          .filter((entry) => entry.opens <= shown)
          .map((entry) => (
            <li key={entry.opens} data-new={entry.closes === shown}>
              {entry.steps.length > 1 ? <Fold entry={entry} /> : <OneStep {...{ entry, shown }} />}
            </li>
          ))}
      </ol>
    </div>
  );
}

export function Line({ latex }: { latex: string }) {
  return (
    <div class="ab-steps-line">
      <Tex latex={`\\displaystyle ${latex}`} marked />
    </div>
  );
}

function OneStep({ entry, shown }: { entry: Entry; shown: number }) {
  const [step] = entry.steps;
  return (
    <>
      <Words step={step} />
      {entry.asides
        .filter((aside, index) => index === 0 || (aside.entries[0]?.opens ?? 0) <= shown + 1)
        .map((aside) => (
          <div key={aside.start} class="ab-steps-aside">
            <Lines timed={aside} shown={shown} />
          </div>
        ))}
      {entry.closes <= shown && <StepLine step={step} />}
    </>
  );
}

function Fold({ entry: { steps } }: { entry: Entry }) {
  const [open, setOpen] = useState(false);
  const last = steps.at(-1) ?? steps[0];
  return (
    <>
      <button
        type="button"
        class="ab-steps-fold"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        {steps.length} routine steps
      </button>
      {open
        ? steps.map((step, index) => (
            <div key={index} class="ab-steps-routine">
              <Words step={step} />
              <StepLine step={step} />
            </div>
          ))
        : last.line && <Line latex={last.line} />}
    </>
  );
}

function Words({ step }: { step: WordedStep }) {
  return (
    <p class="ab-steps-words">
      <strong>
        <Prose text={step.name} />.
      </strong>{" "}
      <Prose text={step.text} />
    </p>
  );
}

function StepLine({ step }: { step: WordedStep }) {
  const latex = step.lit ?? step.line;
  return latex ? <Line latex={latex} /> : null;
}
