import { useState } from "preact/hooks";
import { CurveOffer } from "../curve/InPlace";
import { useRequest } from "../host/request";
import { PresentButton } from "../present";
import { AskButton } from "../tutor";
import { Notice } from "../ui/Notice";
import { Prose, Tex } from "../ui/Tex";
import { FormulaEditor } from "./controls/FormulaEditor";
import { Parts } from "./controls/Parts";
import { UnknownOffer } from "./controls/UnknownOffer";
import { VariableChoice } from "./controls/VariableChoice";
import { Formulas } from "./curves/Formulas";
import { ValuesTex } from "./findings/ValuesTex";
import { usePage, usePageState, useTelling } from "./page";
import { stillHolds } from "./store";

/** The title, the formula as it was read, and the story. */
export function Heading() {
  const { model, content, view } = usePage();
  const { lesson } = content;
  const { telling, stale } = useTelling();
  const [tool, setTool] = useState<"parts" | "editor" | "curve">();
  const [hasChosen, setHasChosen] = useState(false);
  const back = useRequest(model, "go_back");
  const undo = useRequest(model, "undo");
  const close = () => setTool(undefined);
  const toolButton = (name: typeof tool, label: string) => (
    <button
      type="button"
      class="ab-quiet"
      aria-expanded={tool === name}
      onClick={() => setTool(tool === name ? undefined : name)}
    >
      {label}
    </button>
  );
  return (
    <div class="ab-heading">
      <div class="ab-title-row">
        <h3 class="ab-title" data-stale={stale && lesson.title_source === "rules"}>
          <Prose text={telling.title} /> <ModelBadge source={lesson.title_source} />
        </h3>
        {content.came_from !== null && !model.exported && (
          <button type="button" class="ab-quiet" disabled={back.pending} onClick={() => back.run()}>
            ← Back to <Tex latex={content.came_from} />
          </button>
        )}
        <PresentButton />
        {!model.exported && (
          <span>
            {content.can_undo && (
              <button
                type="button"
                class="ab-quiet"
                disabled={undo.pending}
                onClick={() => undo.run()}
              >
                Undo edit
              </button>
            )}
            {view && toolButton("parts", "ƒ Parts")}
            {!content.problem && toolButton("curve", "Add curve")}
            {toolButton("editor", "Edit formula")}
          </span>
        )}
      </div>
      <Notice level="error">{back.error ?? undo.error}</Notice>
      {tool === "parts" && view ? (
        <Parts key={content.edition} />
      ) : (
        <Formulas canRemove={!model.exported} />
      )}
      {tool === "editor" && (
        <FormulaEditor
          key={`editor ${content.edition}`}
          model={model}
          source={content.source}
          onClose={close}
        />
      )}
      {tool === "curve" && !content.problem && (
        <FormulaEditor
          key={`curve ${content.edition}`}
          model={model}
          adds={[content.name, lesson.variable]}
          onClose={close}
        />
      )}
      {(tool === "editor" || content.variable_is_guess || hasChosen) && (
        <VariableChoice onChoose={() => setHasChosen(true)} />
      )}
      {content.notes.map((note) => (
        <p key={note} class="ab-reading ab-muted">
          <Prose text={note} />
        </p>
      ))}
      <CurveOffer model={model} />
      {telling.story && telling.story !== telling.outcome_message && <Story />}
      <UnknownOffer />
      {lesson.unsupported_numbers.length > 0 && (
        <Notice level="warning">
          Not borne out by the analysis: <Prose text={lesson.unsupported_numbers.join(", ")} />.
        </Notice>
      )}
    </div>
  );
}

export function Story() {
  const { model, content } = usePage();
  const { story_source, values: toldAt } = content.lesson;
  const { telling, stale } = useTelling();
  const moved = usePageState(({ values }) => !stillHolds(toldAt, values));
  // A kernel retells the rules' story. Anyone else's stands, and is dated if it quotes numbers.
  const byRules = story_source === "rules";
  const dated =
    Object.keys(toldAt).length > 0 && (byRules ? model.exported : /\d/.test(telling.story));
  return (
    <p class="ab-story" data-stale={stale && byRules}>
      <Prose text={telling.story} /> <ModelBadge source={story_source} />
      {dated && (
        // Hidden and not removed, so that the sliders do not move under the pointer.
        <span class="ab-told-for" data-shown={byRules ? stale : moved}>
          (Told for <ValuesTex values={toldAt} />
          .)
        </span>
      )}
      <AskButton
        about="the story"
        message="Why does the curve behave this way?"
        topic={{ kind: "story" }}
      />
    </p>
  );
}

/** Why there is no chart, or no analysis. */
export function Outcome() {
  const { telling, stale } = useTelling();
  if (telling.outcome === "plotted") return null;
  return (
    <Notice level={telling.outcome === "nothing_to_plot" ? "info" : "warning"}>
      <span data-stale={stale}>
        <Prose text={telling.outcome_message} />
      </span>
    </Notice>
  );
}

export function ModelBadge({ source }: { source: string }) {
  return source === "model" ? <span class="ab-badge">model-written</span> : null;
}
