/** What the model is doing, or what came of it. */

import { useTrait } from "../host/model";
import { useRequest } from "../host/request";
import { useWatchdog } from "../host/useWatchdog";
import type { ModelStatus } from "../types/llm/author";
import { Prose } from "../ui/Tex";
import type { TutorModel, TutorTraits } from "./model";

const ACTIONS: Record<ModelStatus["outcome"], Record<string, string>> = {
  "": {},
  adopted: {},
  offered: { accept: "Use it", dismiss: "Keep this one" },
  abstained: { dismiss: "Dismiss" },
  failed: { retry: "Try again", dismiss: "Dismiss" },
  cancelled: { retry: "Try again", dismiss: "Dismiss" },
  noted: { dismiss: "Dismiss" },
};

function sentence({ name, outcome }: ModelStatus): string {
  return {
    "": "",
    adopted: `Worded by ${name || "a model"}. The curve and its features come from the analysis.`,
    offered: `${name} has written its own version of this lesson. Your answers would be kept.`,
    abstained: `${name} declined to write a lesson, so this one is by the rules.`,
    failed: `No lesson came from ${name}, so this one is by the rules.`,
    cancelled: "Cancelled. This lesson is by the rules.",
    noted: "",
  }[outcome];
}

export function ModelStatusLine({ model, curtain }: { model: TutorModel; curtain: boolean }) {
  const [status] = useTrait(model, "_model_status");
  const action = useRequest<null, TutorTraits>(model, "model_action");
  const { name, working, outcome, message, quote } = status;
  if (!working && !outcome) return null;
  const task = working === "questions" ? "more questions" : "its version of this lesson";
  return (
    <div class="ab-model-status" data-state={working ? "working" : outcome}>
      <p role="status">
        {working ? (
          <Waiting model={model}>{`${name} is writing ${task}…`}</Waiting>
        ) : (
          <>
            {sentence(status)} {message} {quote && !curtain && <Quote text={quote} />}
          </>
        )}{" "}
        {action.error}
      </p>
      {Object.entries(working ? { cancel: "Cancel" } : ACTIONS[outcome]).map(([name, label]) => (
        <button
          key={name}
          type="button"
          class={name === "accept" ? "ab-button ab-primary" : "ab-button"}
          onClick={() => action.run({ action: name })}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function Quote({ text }: { text: string }) {
  return (
    <q>
      <Prose text={text} />
    </q>
  );
}

/** Says so if the kernel falls silent, rather than pulsing for ever. */
export function Waiting({ model, children }: { model: TutorModel; children: string }) {
  const silent = useWatchdog(model) !== null;
  return (
    <span>
      {!silent && <span class="ab-pulse" aria-hidden="true" />}
      {children} {silent && "The kernel is busy or has stopped."}
    </span>
  );
}
