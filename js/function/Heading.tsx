import { useState } from "preact/hooks";
import { useRequest } from "../host/request";

import { AskButton } from "../tutor";
import { Notice } from "../ui/Notice";
import { Prose, Tex } from "../ui/Tex";
import { FormulaEditor } from "./controls/FormulaEditor";
import { ValuesTex } from "./findings/ValuesTex";
import { usePage, usePageState } from "./page";
import { stillHolds } from "./store";

/** The title, the formula as it was read, and the story. */
export function Heading() {
  const { model, content } = usePage();
  const { lesson } = content;
  const [editing, setEditing] = useState(false);
  const back = useRequest(model, "go_back");
  const stale = usePageState(({ values }) => !stillHolds(lesson.values, values));
  // The rules retell their own story. Anyone else's stands, and is dated if it quotes numbers.
  const retold = lesson.story_source === "rules";
  const dated = !retold && /\d/.test(lesson.story) && Object.keys(lesson.values).length > 0;
  return (
    <div class="ab-heading">
      <div class="ab-title-row">
        <h3 class="ab-title" data-stale={stale && lesson.title_source === "rules"}>
          <Prose text={lesson.title} /> <ModelBadge source={lesson.title_source} />
        </h3>
        {content.came_from !== null && !model.exported && (
          <button type="button" class="ab-quiet" disabled={back.pending} onClick={() => back.run()}>
            ← Back to <Tex latex={content.came_from} />
          </button>
        )}
        {!model.exported && (
          <button
            type="button"
            class="ab-quiet"
            aria-expanded={editing}
            onClick={() => setEditing(!editing)}
          >
            Edit formula
          </button>
        )}
      </div>
      <Notice level="error">{back.error}</Notice>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long formula scrolls by keyboard */}
      <section class="ab-formula" aria-label="Formula" tabIndex={0}>
        <Tex latex={`\\displaystyle ${content.latex}`} />
      </section>
      {editing && <FormulaEditor key={content.edition} onClose={() => setEditing(false)} />}
      {content.notes.map((note) => (
        <p key={note} class="ab-reading ab-muted">
          <Prose text={note} />
        </p>
      ))}
      {lesson.story && lesson.story !== lesson.outcome_message && (
        <p class="ab-story" data-stale={stale && retold}>
          <Prose text={lesson.story} /> <ModelBadge source={lesson.story_source} />
          {dated && (
            // Hidden and not removed, so that the sliders do not move under the pointer.
            <span class="ab-muted" style={{ visibility: stale ? "visible" : "hidden" }}>
              (Told for <ValuesTex values={lesson.values} />
              .)
            </span>
          )}
          <AskButton
            about="the story"
            message="Why does the curve behave this way?"
            topic={{ kind: "story" }}
          />
        </p>
      )}
      {lesson.unsupported_numbers.length > 0 && (
        <Notice level="warning">
          Not borne out by the analysis: <Prose text={lesson.unsupported_numbers.join(", ")} />.
        </Notice>
      )}
    </div>
  );
}

/** Why there is no chart, or no analysis. */
export function Outcome() {
  const { outcome, outcome_message, values: foundAt } = usePage().content.lesson;
  const stale = usePageState(({ values }) => !stillHolds(foundAt, values));
  if (outcome === "plotted") return null;
  return (
    <Notice level={outcome === "nothing_to_plot" ? "info" : "warning"}>
      <span data-stale={stale}>
        <Prose text={outcome_message} />
      </span>
    </Notice>
  );
}

export function ModelBadge({ source }: { source: string }) {
  return source === "model" ? <span class="ab-badge">model-written</span> : null;
}
