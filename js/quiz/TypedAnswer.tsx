import { useState } from "preact/hooks";
import type { AnswerBox, Question } from "../types/quiz/question";
import { AnswerInput } from "./AnswerInput";
import type { Marked } from "./marking";
import { markTyped } from "./typedMarking";

interface Props {
  question: Question;
  box: AnswerBox;
  onMarked(marked: Marked): void;
}

/** What cannot be read is never marked, so a typing slip does not cost the one attempt. */
export function TypedAnswer({ question, box, onMarked }: Props) {
  const [{ text, refusal }, setDraft] = useState({ text: "", refusal: "" });

  const submit = (event: Event) => {
    event.preventDefault();
    const choice = text.trim();
    if (!choice) return;
    const { verdict, feedback } = markTyped(question, choice);
    if (verdict === "unreadable") setDraft({ text, refusal: feedback });
    else onMarked({ verdict, feedback, choice });
  };

  return (
    <form class="ab-quiz-typed" onSubmit={submit}>
      <AnswerInput
        {...{ box, text, refusal }}
        onInput={(text) => setDraft({ text, refusal: "" })}
      />
      <button type="submit" class="ab-button ab-primary" disabled={!text.trim()}>
        Check
      </button>
    </form>
  );
}
