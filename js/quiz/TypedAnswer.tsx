import { useState } from "preact/hooks";
import { useRequest } from "../host/request";
import { readNumber } from "../math/arithmetic";
import type { Marked as KernelMarked } from "../types/quiz/marking";
import type { Question } from "../types/quiz/question";
import { Notice } from "../ui/Notice";
import { type Marked, markNumber } from "./marking";
import type { QuizModel, QuizTraits } from "./model";

const UNREADABLE = "That could not be read as a number. Try a form such as 1.25, 5/4 or sqrt(2)/3.";

interface Props {
  model: QuizModel;
  question: Question;
  onMarked(marked: Marked): void;
}

/** What cannot be read is never marked, so a typing slip does not cost the one attempt. */
export function TypedAnswer({ model, question, onMarked }: Props) {
  const [text, setText] = useState("");
  const [unreadable, setUnreadable] = useState(false);
  const kernel = useRequest<KernelMarked, QuizTraits>(model, "mark_typed");
  const isNumber = question.way === "number";

  const submit = async (event: Event) => {
    event.preventDefault();
    const choice = text.trim();
    if (!choice || kernel.pending) return;
    const value = isNumber ? readNumber(choice) : null;
    if (value !== null) return onMarked(markNumber(question, choice, value));
    if (isNumber && model.exported) return setUnreadable(true);
    const marked = await kernel.run({ question_id: question.id, text: choice });
    if (marked) onMarked({ ...marked, choice });
  };

  return (
    <form class="ab-quiz-typed" onSubmit={submit}>
      <input
        class="ab-input"
        aria-label="Your answer"
        placeholder={isNumber ? "Exact, or to 3 significant figures" : "A formula"}
        autocomplete="off"
        spellcheck={false}
        maxLength={200}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="ab-button ab-primary" disabled={!text.trim()}>
        {kernel.pending ? "Checking…" : "Check"}
      </button>
      <Notice level="error">{unreadable ? UNREADABLE : kernel.error}</Notice>
    </form>
  );
}
