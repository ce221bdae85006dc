export { FoldedSteps } from "./FoldedSteps";
export { Steps } from "./Steps";
