/** What every part of the lesson page can reach. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Model } from "../host/model";
import type { Values } from "../math/curve";
import type { QuizTraits } from "../quiz";
import type { TutorTraits } from "../tutor";
import type { Figure } from "../types/figure/figure";
import type { CurveLayer } from "../types/figure/layers/curve";
import type { View } from "../types/lesson/lesson";
import type { Solved } from "../types/lesson/tools/state";
import type {
  Arranged,
  PageContent,
  PanelContent,
  Telling,
} from "../types/widgets/function/payload";
import type { FitContent, PhysicsContent } from "../types/widgets/function/physics";
import { type PageState, type Store, stillHolds, useSelected } from "./store";

export interface FunctionTraits extends QuizTraits, TutorTraits {
  values: Values;
  pinned: number[];
  tools: PageState["tools"];
  /** Packed `ToolContent`, one for each tool of the menu. */
  _toolbox: string;
  _solved: Readonly<Record<string, Solved>>;
  _physics: PhysicsContent;
  _fit: FitContent | null;
  _view: string;
  _curve_edition: number;
  _arranged: Arranged;
  _content: PageContent;
  /** Packed `PanelContent`, the latest last. An exported page has one for each view. */
  _findings: string;
}

export interface Page {
  model: Model<FunctionTraits>;
  store: Store;
  content: PageContent;
  physics: PhysicsContent;
  findings: readonly PanelContent[];
  /** Undefined where there is nothing to plot. */
  view: View | undefined;
  /** The variable that is swept. */
  variable: string;
  /** The open view, as scales and layers. */
  figure: Figure | undefined;
  series: readonly CurveLayer[];
  /** Which of several curves `findings` are about, where that is not the first. */
  curve?: number;
}

export const PageContext = createContext<Page | null>(null);

export function usePage(): Page {
  const page = useContext(PageContext);
  if (!page) throw new Error("This component belongs inside a lesson page.");
  return page;
}

/** For a page that is no function's lesson, and shares only its controls. */
export const StoreContext = createContext<Store | null>(null);

export function useStore(): Store {
  const page = useContext(PageContext);
  const store = useContext(StoreContext) ?? page?.store;
  if (!store) throw new Error("This component belongs inside a page that has a store.");
  return store;
}

export function usePageState<Part>(select: (state: PageState) => Part): Part {
  return useSelected(useStore(), select);
}

/** The findings at these values if there are any, else the latest along the same variable. */
export function findingsFor(
  { findings, variable }: Page,
  values: Values,
): PanelContent | undefined {
  const along = findings.filter(({ report }) => report.variable === variable);
  return along.findLast(({ report }) => stillHolds(report.values, values)) ?? along.at(-1);
}

export function useFindings(): { findings: PanelContent | undefined; fresh: boolean } {
  const page = usePage();
  const findings = usePageState(({ values }) => findingsFor(page, values));
  const fresh = usePageState(
    ({ values }) => !!findings && stillHolds(findings.report.values, values),
  );
  return { findings, fresh };
}

/** The title, story and outcome. They are stale if nothing was analysed at the sliders' values. */
export function useTelling(): { telling: Telling; stale: boolean } {
  const { findings, content } = usePage();
  const along = findings.filter(({ report }) => report.variable === content.lesson.variable);
  const current = usePageState(({ values }) =>
    along.find(({ report }) => stillHolds(report.values, values)),
  );
  return { telling: current?.telling ?? content.lesson, stale: !current };
}

export function symbolLatex({ lesson }: PageContent, name: string): string {
  return lesson.variables.find((variable) => variable.name === name)?.latex ?? name;
}
