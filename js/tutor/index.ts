export { AskButton } from "./AskButton";
export type { TutorTraits } from "./model";
export { useChartForTutor } from "./useChartForTutor";
export { useQuestionForTutor } from "./useQuestionForTutor";
export { WithTutor } from "./WithTutor";
