export { useCurtain } from "./curtain";
export type { QuizModel, QuizTraits } from "./model";
export { PredictPage } from "./PredictPage";
export { QuizPanel } from "./QuizPanel";
