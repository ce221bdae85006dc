import { setTrait, useTrait } from "../host/model";
import { resumeExport } from "./exported";
import type { QuizModel } from "./model";

const focusOwed = new WeakSet<QuizModel>();

/** True while predict mode hides the lesson. Render `PredictPage` in its place, not over it. */
export function useCurtain(model: QuizModel): boolean {
  resumeExport(model);
  const [mode] = useTrait(model, "mode");
  const [revealed] = useTrait(model, "_revealed");
  const [quiz] = useTrait(model, "_quiz");
  return mode === "predict" && !revealed && Boolean(quiz?.questions.length);
}

export function liftCurtain(model: QuizModel): void {
  focusOwed.add(model);
  setTrait(model, "_revealed", true);
}

/** Lifting the curtain removes the focused button, so the panel that follows takes the focus. */
export function takeOwedFocus(model: QuizModel): boolean {
  return focusOwed.delete(model);
}
