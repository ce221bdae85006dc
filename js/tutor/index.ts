export { AskButton } from "./AskButton";
export type { TutorTraits } from "./model";
export { useChartForTutor } from "./useChartForTutor";
export { WithTutor } from "./WithTutor";
