import type { ComponentChildren } from "preact";
import { CurvePage } from "./curve/CurvePage";
import { FunctionPage } from "./function/FunctionPage";
import { GraphPage } from "./graph/GraphPage";
import { PreviewPage } from "./homework/PreviewPage";
import { StudentPage } from "./homework/StudentPage";
import { QuizPage } from "./quiz/QuizPage";
import { SessionPage } from "./session/SessionPage";

/** Each widget's page, by the `_kind` of its Python class. */
export const PAGES: Record<string, (props: { model: never }) => ComponentChildren> = {
  curve: CurvePage,
  function: FunctionPage,
  graph: GraphPage,
  homework: PreviewPage,
  quiz: QuizPage,
  session: SessionPage,
  // Only ever exported, by Homework.
  student: StudentPage,
};
