import { useMemo, useState } from "preact/hooks";
import { useArrangement } from "../function/arrangement";
import { FormulaEditor } from "../function/controls/FormulaEditor";
import { togglesOf } from "../function/controls/Legend";
import { Slider } from "../function/controls/Slider";
import { FormulaLine } from "../function/FormulaLine";
import { StoreContext } from "../function/page";
import { shownAtFirst } from "../function/series";
import { createStore, stillHolds } from "../function/store";
import { useRefreshing, useStoredTrait } from "../function/sync";
import { type Model, useTrait } from "../host/model";
import { useRequest } from "../host/request";
import { PresentButton, Reveal, Slide, useIsPresenting } from "../present";
import { PredictPage, QuizPanel, useCurtain } from "../quiz";
import { Notice } from "../ui/Notice";
import { Prose, Tex } from "../ui/Tex";
import { PointCards } from "./Cards";
import "./curve.css";
import { editableNumber } from "../math/format";
import { FieldCards } from "./FieldCards";
import { Findings } from "./Findings";
import { isInPi, spelledInPi } from "./following";
import { PlaneChart, SideChart } from "./PlaneChart";
import { type CurveTraits, type CurvePage as Page, useIsStale } from "./page";

type Props = { model: Model<CurveTraits> };

export function CurvePage({ model }: Props) {
  const [{ edition }] = useTrait(model, "_content");
  return useCurtain(model) ? <PredictPage model={model} /> : <Lesson key={edition} model={model} />;
}

function Lesson({ model }: Props) {
  const [content] = useTrait(model, "_content");
  const [card] = useTrait(model, "_card");
  const { figure } = content;
  const store = useMemo(
    () =>
      createStore({
        values: model.get("_named"),
        tools: {},
        held: false,
        window: { x: figure.x.range, y: figure.y.range },
        scales: { x: "linear", y: "linear" },
        shown: shownAtFirst(figure),
        limits: {},
        kept: [],
        cursor: null,
      }),
    [model],
  );
  const page = useMemo(() => ({ model, store, content }), [model, store, content]);
  useStoredTrait(model, store, "values", "_named");
  useArrangement({ ...page, view: undefined });
  const failure = useRefreshing(page, [content, card], (values) => {
    const isFresh = stillHolds(figure.values, values);
    const isTold = !card || stillHolds(card.assumed, values);
    return { isFresh, isDone: !!model.exported || (isFresh && isTold) };
  });
  return (
    <StoreContext.Provider value={store}>
      <Parts page={page} failure={failure} />
    </StoreContext.Provider>
  );
}

function Parts({ page, failure }: { page: Page; failure: string | null }) {
  const { model, content } = page;
  const isStale = useIsStale(page);
  const formula = (
    <FormulaLine>
      <Tex latex={`\\displaystyle ${content.latex}`} />
    </FormulaLine>
  );
  const title = (
    <h3 class="ab-title" data-stale={isStale}>
      <Prose text={content.title} />
    </h3>
  );
  const story = (
    <p class="ab-story" data-stale={isStale}>
      <Prose text={content.story} />
    </p>
  );
  const chart = (
    <>
      <PlaneChart page={page} />
      <div class="ab-legend">
        <fieldset aria-label="Guides and markers">{togglesOf(content.figure)}</fieldset>
      </div>
      <CurveSliders page={page} />
    </>
  );
  const cards = (
    <div class="ab-tools" data-open={true}>
      {content.side && <SideChart figure={content.side} />}
      {content.kind === "slope_field" ? <FieldCards page={page} /> : <PointCards page={page} />}
    </div>
  );
  const findings = <Findings page={page} failure={failure} />;
  if (useIsPresenting()) {
    return (
      <Slide formula={formula} figure={chart}>
        {cards}
        <Reveal>
          {title}
          {story}
        </Reveal>
        {findings}
        {Boolean(model.get("_quiz")?.questions.length) && (
          <Reveal>
            <QuizPanel model={model} />
          </Reveal>
        )}
      </Slide>
    );
  }
  return (
    <div class="ab-lesson">
      <Heading page={page} title={title} formula={formula} />
      {story}
      <div class="ab-lesson-body" data-plotted={true}>
        <div class="ab-lesson-figure">{chart}</div>
        <div class="ab-lesson-side">{cards}</div>
      </div>
      {findings}
      <QuizPanel model={model} />
    </div>
  );
}

function Heading(props: { page: Page; title: preact.VNode; formula: preact.VNode }) {
  const { model, content } = props.page;
  const [isEditing, setEditing] = useState(false);
  const undo = useRequest(model, "undo");
  return (
    <div class="ab-heading">
      <div class="ab-title-row">
        {props.title}
        <PresentButton />
        {!model.exported && content.can_undo && (
          <button type="button" class="ab-quiet" disabled={undo.pending} onClick={() => undo.run()}>
            Undo edit
          </button>
        )}
        {!model.exported && (
          <button
            type="button"
            class="ab-quiet"
            aria-expanded={isEditing}
            onClick={() => setEditing(!isEditing)}
          >
            Edit formula
          </button>
        )}
      </div>
      <Notice level="error">{undo.error}</Notice>
      {props.formula}
      {isEditing && (
        <FormulaEditor model={model} source={content.source} onClose={() => setEditing(false)} />
      )}
    </div>
  );
}

function CurveSliders({ page }: { page: Page }) {
  const { sliders, first, over } = page.content;
  if (sliders.length === 0) return null;
  // The notches of a range in π include the angles that a course uses.
  const time = over && { lo: over[0], hi: over[1], step: isInPi(over) ? Math.PI / 120 : null };
  const spell = time?.step ? spelledInPi : (at: number) => editableNumber(at, 5);
  return (
    <div class="ab-sliders">
      {sliders.map((parameter, index) => (
        <Slider
          key={parameter.name}
          parameter={parameter}
          start={first[parameter.name] ?? 1}
          given={(index === 0 && time) || undefined}
          spell={index === 0 && time ? spell : undefined}
          isTime={index === 0 && !!time}
        />
      ))}
    </div>
  );
}
