import type { ComponentChildren } from "preact";
import { FunctionPage } from "./function/FunctionPage";
import { GraphPage } from "./graph/GraphPage";
import { QuizPage } from "./quiz/QuizPage";
import { SessionPage } from "./session/SessionPage";

/** Each widget's page, by the `_kind` of its Python class. */
export const PAGES: Record<string, (props: { model: never }) => ComponentChildren> = {
  function: FunctionPage,
  graph: GraphPage,
  quiz: QuizPage,
  session: SessionPage,
};
