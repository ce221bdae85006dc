import type { ComponentChildren } from "preact";
import { GraphPage } from "./graph/GraphPage";
import { PredictPage } from "./quiz";
import { SessionPage } from "./session/SessionPage";

/** Each widget's page, by the `_kind` of its Python class. */
export const PAGES: Record<string, (props: { model: never }) => ComponentChildren> = {
  graph: GraphPage,
  quiz: PredictPage,
  session: SessionPage,
};
