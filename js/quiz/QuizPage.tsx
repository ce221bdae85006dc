import type { Model } from "../host/model";
import { type TutorTraits, WithTutor } from "../tutor";
import { useCurtain } from "./curtain";
import type { QuizTraits } from "./model";
import { PredictPage } from "./PredictPage";

/** The quiz in a cell of its own. */
export function QuizPage({ model }: { model: Model<QuizTraits & TutorTraits> }) {
  return (
    <WithTutor model={model} curtain={useCurtain(model)}>
      <PredictPage model={model} />
    </WithTutor>
  );
}
