import { type Model, useTrait } from "../../host/model";
import { useRequest } from "../../host/request";
import { Steps } from "../../steps";
import { Notice } from "../../ui/Notice";
import type { FunctionTraits } from "../page";
import "./problem.css";

type PageModel = Model<FunctionTraits>;

/** The edition whose steps the learner has worked through, behind the curtain or before it. */
const workedThrough = new WeakMap<PageModel, number>();

/** The steps of the lesson's problem, if it has one. */
export function ProblemSteps({
  model,
  onFinished,
}: {
  model: PageModel;
  onFinished?(is: boolean): void;
}) {
  const [{ problem, edition }] = useTrait(model, "_content");
  const [mode] = useTrait(model, "mode");
  const longer = useRequest(model, "work_longer");
  if (!problem) return null;
  const predict = mode === "predict";
  const finish = (isFinished: boolean) => {
    if (isFinished && predict) workedThrough.set(model, edition);
    else workedThrough.delete(model);
    onFinished?.(isFinished);
  };
  return (
    <div class="ab-problem">
      <Steps
        key={edition}
        solution={problem.steps}
        opens={workedThrough.get(model) === edition ? "all" : "start"}
        predict={predict}
        onFinished={finish}
      />
      {problem.timed_out && !model.exported && (
        <button
          type="button"
          class="ab-button"
          disabled={longer.pending}
          onClick={() => longer.run()}
        >
          {longer.pending ? "Trying…" : "Try longer"}
        </button>
      )}
      <Notice level="error">{longer.error}</Notice>
    </div>
  );
}
