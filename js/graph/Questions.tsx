import { useEffect, useState } from "preact/hooks";
import { useTrait } from "../host/model";
import type { Answer } from "../types/graphs/answers/answer";
import { Notice } from "../ui/Notice";
import { AnswerCard } from "./AnswerCard";
import type { Light } from "./lighting";
import { TaskLine } from "./TaskLine";
import type { GraphModel } from "./traits";
import { fileIn } from "./upload";
import type { Kernel } from "./useKernel";
import { useReveal } from "./useReveal";

interface Props {
  model: GraphModel;
  kernel: Kernel;
  showChips: boolean;
  light: Light;
}

export function Questions({ model, kernel, showChips, light }: Props) {
  const [answers] = useTrait(model, "_answers");
  const [status] = useTrait(model, "_status");
  const [text, setText] = useState("");
  const [fromStock, setFromStock] = useState<Answer>();
  const latest = fromStock ?? answers.at(-1);
  const earlier = answers.filter((answer) => answer.question !== latest?.question).reverse();
  const card = useReveal<HTMLDivElement>(kernel, latest, "nearest");
  useEffect(() => {
    if (fromStock) card.current?.scrollIntoView({ block: "nearest" });
  }, [fromStock, card]);

  const askChip = (question: string) =>
    kernel.available
      ? kernel.call("question", { text: question })
      : setFromStock(model.get("_stock")?.find((answer) => answer.question === question));
  const askTyped = async (picture?: File) => {
    if (await kernel.call("question", { text }, picture)) setText("");
  };

  return (
    <section class="ab-graph-questions" aria-label="Questions">
      {kernel.available && (
        <form
          class="ab-graph-ask"
          onSubmit={(event) => {
            event.preventDefault();
            if (text.trim()) askTyped();
          }}
        >
          <input
            class="ab-input"
            aria-label="Question"
            placeholder={
              status.model
                ? "Ask anything, or paste a picture of a question"
                : "Ask: f(2), where is f(x) = 3, limit as x → 1⁻"
            }
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
            onPaste={(event) => {
              event.stopPropagation(); // or a picture would replace the graph
              const picture = fileIn(event.clipboardData);
              const hasText = Boolean(event.clipboardData?.getData("text/plain"));
              if (!picture || (hasText && !status.model)) return;
              event.preventDefault();
              askTyped(picture);
            }}
          />
          <button type="submit" class="ab-button ab-primary">
            Ask
          </button>
        </form>
      )}
      {showChips && (
        <div class="ab-graph-row ab-graph-small">
          {Object.entries(model.get("_chips")).map(([label, question]) => (
            <button
              key={label}
              type="button"
              class="ab-button ab-graph-chip"
              aria-pressed={latest?.question === question}
              onClick={() => askChip(question)}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <Notice level="error">{kernel.error}</Notice>
      <TaskLine model={model} lane="asking" />
      <div ref={card} aria-live="polite">
        {latest && <AnswerCard answer={latest} light={light} />}
      </div>
      {earlier.length > 0 && (
        <details class="ab-graph-earlier">
          <summary class="ab-muted ab-graph-small">Earlier answers ({earlier.length})</summary>
          {earlier.map((answer) => (
            <AnswerCard key={answer.question} answer={answer} light={light} />
          ))}
        </details>
      )}
    </section>
  );
}
