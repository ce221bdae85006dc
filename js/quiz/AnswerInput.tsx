/** A box for a typed answer, which shows how the text is read. It never sees the key. */

import { useId } from "preact/hooks";
import { numberLatex, relation } from "../math/format";
import { MAX_LENGTH, symbolsIn } from "../math/reader";
import type { AnswerBox } from "../types/quiz/question";
import { Tex } from "../ui/Tex";
import { readAnswer } from "./answers";
import { typedValue } from "./answerTests";

const PLACEHOLDERS: Record<AnswerBox["test"], string> = {
  number: "A number",
  formula: "A formula",
  equation: "An equation, in any form",
  antiderivative: "A formula, with or without + C",
};

interface Props {
  box: AnswerBox;
  text: string;
  /** Why the answer was just refused. Until then, half-typed text is not an error. */
  refusal?: string;
  onInput(text: string): void;
}

export function AnswerInput({ box, text, refusal, onInput }: Props) {
  const note = useId();
  return (
    <>
      <input
        class="ab-input"
        aria-label="Your answer"
        aria-describedby={note}
        aria-invalid={Boolean(refusal)}
        placeholder={box.unit ? `In ${box.unit.text}, or with a unit` : PLACEHOLDERS[box.test]}
        autocapitalize="none"
        autocomplete="off"
        autocorrect="off"
        enterkeyhint="done"
        spellcheck={false}
        maxLength={MAX_LENGTH}
        value={text}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      <p id={note} class="ab-quiz-reading">
        {refusal ? <span role="alert">{refusal}</span> : <ReadAs box={box} text={text} />}
      </p>
    </>
  );
}

function ReadAs({ box, text }: Pick<Props, "box" | "text">) {
  if (!text.trim()) {
    const subject = box.test === "number" ? "Exact, or" : "Its numbers may be exact, or";
    return <span class="ab-muted">{subject} to 3 significant figures.</span>;
  }
  const reading = readAnswer(text, box);
  if ("problem" in reading) return <span class="ab-muted ab-quiz-unread">{reading.problem}</span>;
  const value = symbolsIn(reading.program).length ? Number.NaN : typedValue(reading.program, {});
  const isWorkedOut = Number.isFinite(value) && !/^-?[\d.]+( ?\\times .*)?$/.test(reading.latex);
  const decimal = isWorkedOut ? ` ${relation(value)} ${numberLatex(value)}` : "";
  return (
    <>
      <span class="ab-muted">Read as</span>{" "}
      <Tex latex={`\\displaystyle ${reading.latex}${decimal}`} /> {(reading.unit ?? box.unit)?.text}
    </>
  );
}
