import type { Exchange } from "../types/llm/tutor/conversation";
import { CopyButton } from "../ui/CopyButton";
import { Prose } from "../ui/Tex";
import { withoutOpenMaths } from "./draft";
import { Waiting } from "./ModelStatusLine";
import type { TutorModel } from "./model";

// Displayed maths makes its own lines.
const AROUND_DISPLAY = /\s*(\$\$.+?\$\$|\\\[.+?\\\])\s*/gs;

interface Props {
  model: TutorModel;
  exchange: Exchange;
  draft: string;
}

export function ExchangeView({ model, exchange: { turn, pending }, draft }: Props) {
  const text = pending ? withoutOpenMaths(draft) : turn.text;
  return (
    <div class="ab-exchange" aria-busy={pending}>
      <Message text={turn.message} />
      {turn.problem && <p class="ab-tutor-caveat">{turn.problem}</p>}
      {text && (
        <p class="ab-tutor-reply">
          <Prose text={text.replace(AROUND_DISPLAY, "$1")} />
        </p>
      )}
      {turn.unchecked.length > 0 && (
        <p class="ab-tutor-caveat">
          Not checked by the analysis: <Prose text={turn.unchecked.join(", ")} />.
        </p>
      )}
      <div class="ab-tutor-source ab-muted">
        {pending && <Waiting model={model}>Writing…</Waiting>}
        {!pending && text && turn.source === "model" && <span class="ab-badge">model-written</span>}
        {turn.source === "analysis" && <CopyButton text={turn.prompt} label="Copy the prompt" />}
      </div>
    </div>
  );
}

export function Message({ text }: { text: string }) {
  return (
    <p class="ab-tutor-message">
      <span class="ab-visually-hidden">You: </span>
      <Prose text={text} />
    </p>
  );
}
