import { useRef, useState } from "preact/hooks";
import { type Model, setTrait, useTrait } from "../../host/model";
import { PresentButton, useBeat } from "../../present";
import { Prose } from "../../ui/Tex";
import type { FunctionTraits } from "../page";
import { ProblemSteps } from "./ProblemSteps";

/** A problem in predict mode: the learner chooses each rule, and the picture comes after. */
export function PredictProblem({ model }: { model: Model<FunctionTraits> }) {
  const [{ lesson }] = useTrait(model, "_content");
  const [isFinished, setIsFinished] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const lift = () => {
    setTrait(model, "_revealed", true);
    return true;
  };
  useBeat(button, { next: lift, back: () => false });
  return (
    <div class="ab-quiz-page ab-problem-page">
      <PresentButton />
      <h3 class="ab-title">
        <Prose text={lesson.title} />
      </h3>
      <ProblemSteps model={model} onFinished={setIsFinished} />
      <button
        type="button"
        class={isFinished ? "ab-button ab-primary" : "ab-button"}
        ref={button}
        onClick={lift}
      >
        Show the graph
      </button>
    </div>
  );
}
