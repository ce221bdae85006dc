import { useTrait } from "../host/model";
import { PresentButton } from "../present";
import { Notice } from "../ui/Notice";
import { Tex } from "../ui/Tex";
import type { QuizModel } from "./model";
import { QuizPanel } from "./QuizPanel";

/** The formula, empty axes and a question. It never reads the lesson, so it cannot leak it. */
export function PredictPage({ model }: { model: QuizModel }) {
  const [quiz] = useTrait(model, "_quiz");
  if (!quiz) return null;
  return (
    <div class="ab-quiz-page">
      <PresentButton />
      <div class="ab-quiz-heading">
        <Tex latex={quiz.heading} display />
      </div>
      <Notice>
        {quiz.questions.length === 0 && "There is nothing to ask about this formula."}
      </Notice>
      <QuizPanel model={model} staged />
    </div>
  );
}
