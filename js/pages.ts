import type { ComponentChildren } from "preact";
import { FunctionPage } from "./function/FunctionPage";
import { GraphPage } from "./graph/GraphPage";
import { PredictPage } from "./quiz";
import { SessionPage } from "./session/SessionPage";

/** Each widget's page, by the `_kind` of its Python class. */
export const PAGES: Record<string, (props: { model: never }) => ComponentChildren> = {
  function: FunctionPage,
  graph: GraphPage,
  quiz: PredictPage,
  session: SessionPage,
};
