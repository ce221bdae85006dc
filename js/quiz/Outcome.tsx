import { numberLatex, relation } from "../math/format";
import { withUnitLatex } from "../math/units";
import { useIsPresenting } from "../present";
import { FoldedSteps } from "../steps";
import type { Attempt, Question } from "../types/quiz/question";
import { Prose, Tex } from "../ui/Tex";
import { LETTERS } from "./Choices";
import { keyOf } from "./marking";

export const VERDICTS = {
  correct: { mark: "✓", words: "Correct." },
  incorrect: { mark: "✗", words: "Not quite." },
  skipped: { mark: "–", words: "Skipped." },
};

/** The verdict, the slip behind a wrong answer, the key and the reason for it. */
export function Outcome({ question, attempt }: { question: Question; attempt: Attempt }) {
  const typed = question.way === "number" || question.way === "formula";
  const isRevealed = useIsPresenting() && attempt.verdict === "skipped";
  return (
    <div class="ab-quiz-outcome" data-verdict={attempt.verdict}>
      <p>
        {!isRevealed && <strong>{VERDICTS[attempt.verdict].words}</strong>}{" "}
        {typed && attempt.choice && (
          <>
            You typed <code>{attempt.choice}</code>.{" "}
          </>
        )}
        <Prose text={attempt.feedback} />
      </p>
      {attempt.verdict !== "correct" && question.way !== "sketch" && (
        <p class={question.way === "choice" ? "ab-visually-hidden" : undefined}>
          Answer: <Answer question={question} />
        </p>
      )}
      {question.explanation && (
        <p>
          <Prose text={question.explanation} />
        </p>
      )}
      {question.solution && <FoldedSteps solution={question.solution} />}
      <UnsupportedNumbers
        question={question}
        text={`${attempt.feedback} ${question.explanation}`}
      />
      {question.checked_as && (
        <p class="ab-muted">
          The key was checked as <Prose text={question.checked_as} />.
        </p>
      )}
    </div>
  );
}

/** Those of a model's doubtful numbers that are in the text on show. */
export function UnsupportedNumbers({ question, text }: { question: Question; text: string }) {
  const numbers = question.unsupported_numbers.filter((n) => text.includes(n.replaceAll("$", "")));
  if (!numbers.length) return null;
  return (
    <p class="ab-muted">
      Not borne out by the analysis: <Prose text={numbers.join(", ")} />.
    </p>
  );
}

function Answer({ question }: { question: Question }) {
  const key = keyOf(question);
  if (!key) {
    const option = Number(question.answer);
    const text = question.graphs.length ? `graph ${LETTERS[option]}` : question.options[option];
    return <Prose text={text ?? ""} />;
  }
  const decimal = numberLatex(key.approx, 4);
  const tex = (latex: string) => <Tex latex={withUnitLatex(latex, question.box?.unit)} />;
  if (!key.latex) return tex(`\\approx ${decimal}`);
  const plain = question.way === "formula" || /^-?[\d.]+$/.test(key.latex);
  return tex(plain ? key.latex : `${key.latex} ${relation(key.approx, 4)} ${decimal}`);
}
