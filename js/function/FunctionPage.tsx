import { useMemo } from "preact/hooks";
import { OrItsCurve } from "../curve/InPlace";
import { type Model, useTrait } from "../host/model";
import { unpack } from "../host/unpack";
import { useIsPresenting } from "../present";
import { PredictPage, QuizPanel, useCurtain } from "../quiz";
import { AskButton, useChartForTutor, WithTutor } from "../tutor";
import type { View } from "../types/lesson/lesson";
import type { PanelContent } from "../types/widgets/function/payload";
import { Tabs } from "../ui/Tabs";
import { Prose } from "../ui/Tex";
import { openView, useArrangement } from "./arrangement";
import { Chart } from "./chart/Chart";
import { Legend } from "./controls/Legend";
import { Sliders } from "./controls/Sliders";
import { Findings } from "./curves/Findings";
import { Drawers } from "./drawers/Drawers";
import { Heading, ModelBadge, Outcome } from "./Heading";
import { LessonSlide } from "./LessonSlide";
import "./page.css";
import { type FunctionTraits, type Page, PageContext, usePage } from "./page";
import { withData } from "./physics/data";
import { FitPanel } from "./physics/FitPanel";
import { PredictProblem } from "./problem/PredictProblem";
import { ProblemSteps } from "./problem/ProblemSteps";
import { seriesOf, shownAtFirst } from "./series";
import { createStore } from "./store";
import { useReanalysis, useStoredTrait } from "./sync";
import { ToolsPanel } from "./tools/ToolsPanel";

type Props = { model: Model<FunctionTraits> };

export function FunctionPage({ model }: Props) {
  const curtain = useCurtain(model);
  const [{ problem }] = useTrait(model, "_content");
  const Hidden = problem ? PredictProblem : PredictPage;
  return (
    <OrItsCurve model={model}>
      <WithTutor model={model} curtain={curtain}>
        {curtain ? <Hidden model={model} /> : <LessonPage model={model} />}
      </WithTutor>
    </OrItsCurve>
  );
}

function LessonPage({ model }: Props) {
  const page = useLivePage(model);
  useStoredTrait(model, page.store, "values");
  useStoredTrait(model, page.store, "tools");
  useArrangement(page);
  useChartForTutor(page);
  const failure = useReanalysis(page);
  const { view, figure, content } = page;
  if (useIsPresenting()) {
    return (
      <PageContext.Provider value={page}>
        <LessonSlide failure={failure} />
      </PageContext.Provider>
    );
  }
  return (
    <PageContext.Provider value={page}>
      <div class="ab-lesson">
        <Heading />
        <Outcome />
        <div class="ab-lesson-body" data-plotted={!!view}>
          <div class="ab-lesson-figure">
            {view && <ViewTabs view={view} />}
            {figure && <Chart figure={figure} />}
            {figure && <Legend figure={figure} />}
            <Sliders key={`${content.edition} ${view?.id}`} />
            <FitPanel key={content.edition} />
          </div>
          <div class="ab-lesson-side">
            <ProblemSteps model={model} />
            <ToolsPanel />
            {content.problem ? (
              <details class="ab-problem-features">
                <summary>The function’s features</summary>
                <Findings failure={failure} />
              </details>
            ) : (
              <Findings failure={failure} />
            )}
          </div>
        </div>
        <Drawers />
        <QuizPanel model={model} />
      </div>
    </PageContext.Provider>
  );
}

function useLivePage(model: Model<FunctionTraits>): Page {
  const [content] = useTrait(model, "_content");
  const [packed] = useTrait(model, "_findings");
  const findings = useMemo(() => unpack<PanelContent[]>(packed), [packed]);
  const [viewId] = useTrait(model, "_view");
  const { lesson, edition } = content;
  const view = lesson.views.find(({ id }) => id === viewId) ?? lesson.views[0];
  const variable = view?.x_var ?? lesson.variable;
  const [physics] = useTrait(model, "_physics");
  const drawn = view && content.figures[lesson.views.indexOf(view)];
  const figure = useMemo(
    () => (variable === lesson.variable ? withData(drawn, physics) : drawn),
    [drawn, physics],
  );

  // Within an edition only the prose is retold, so the learner's state is kept.
  const store = useMemo(
    () =>
      createStore({
        values: model.get("values"),
        tools: model.get("tools"),
        held: false,
        window: { x: figure?.x.range ?? [-1, 1], y: figure?.y.range ?? [-1, 1] },
        scales: { x: figure?.x.kind ?? "linear", y: figure?.y.kind ?? "linear" },
        shown: shownAtFirst(figure),
        limits: {},
        kept: [],
        cursor: null,
      }),
    [model, edition, view?.id],
  );
  return useMemo(
    () => ({
      model,
      content,
      physics,
      findings,
      view,
      variable,
      figure,
      series: seriesOf(figure),
      store,
    }),
    [model, content, physics, findings, view, variable, figure, store],
  );
}

function ViewTabs({ view }: { view: View }) {
  const page = usePage();
  const { views, views_source } = page.content.lesson;
  // The rules' reason for a lone view only repeats the story.
  if (views.length < 2 && (views_source === "rules" || !view.rationale)) return null;
  const select = (id: string) => {
    const next = views.find((each) => each.id === id);
    if (next && next !== view) openView(page, next);
  };
  const tabs = views.map(({ id, label }) => ({ id, label: <Prose text={label} /> }));
  return (
    <>
      {views.length > 1 && <Tabs label="Views" tabs={tabs} selected={view.id} onSelect={select} />}
      <p class="ab-rationale ab-muted">
        <Prose text={view.rationale} /> <ModelBadge source={views_source} />
        <AskButton
          about="this view"
          message="What should I notice in this view?"
          topic={{ kind: "view" }}
        />
      </p>
    </>
  );
}
