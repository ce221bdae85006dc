/** In an exported page: hand the answers in, or erase them. */

import { useState } from "preact/hooks";
import { Erase } from "../handin/Erase";
import { HandIn } from "../handin/HandIn";
import { IdBox } from "../handin/IdBox";
import { canKeep, NOT_KEPT } from "../handin/storage";
import type { GivenAnswer } from "../types/saved/hand_ins";
import { Notice } from "../ui/Notice";
import { startAfresh } from "./exported";
import type { Progress, QuizModel } from "./model";

/** As `fa.answers` has them. */
function answersOf(progress: Progress): GivenAnswer[] {
  return progress.questions.flatMap((question) => {
    const attempt = progress.attemptAt(question);
    if (!attempt) return [];
    const { round, kind, prompt, answer, options, checked } = question;
    const { choice, verdict, hinted, time } = attempt;
    const key = (typeof answer === "number" ? options[answer] : answer.text) ?? "";
    return { round, kind, question: prompt, choice, key, verdict, hinted, checked, time };
  });
}

export function QuizHandIn({ model, progress }: { model: QuizModel; progress: Progress }) {
  const [student, setStudent] = useState("");
  const [isKept] = useState(canKeep);
  const answers = answersOf(progress);
  if (!answers.length) return null;
  const fingerprint = model.get("_quiz")?.fingerprint ?? "";
  const content = { title: document.title, fingerprint, student: student.trim(), answers };
  return (
    <>
      <Notice level="warning">{!isKept && NOT_KEPT}</Notice>
      <details class="ab-quiz-hand-in">
        <summary>Hand in your answers</summary>
        <div>
          <IdBox value={student} onInput={setStudent} />
          <HandIn format="algebench-answers" content={content} />
          {isKept && <Erase onErase={() => startAfresh(model)} />}
        </div>
      </details>
    </>
  );
}
