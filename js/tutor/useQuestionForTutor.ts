import { useContext, useEffect } from "preact/hooks";
import { TutorContext } from "./model";

/** Tell the tutor which question is on the page. */
export function useQuestionForTutor(id: string): void {
  const tutor = useContext(TutorContext);
  useEffect(() => tutor?.follow(id), [tutor, id]);
}
