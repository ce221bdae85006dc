import { useEffect, useRef, useState } from "preact/hooks";
import { useTrait } from "../host/model";
import { Notice } from "../ui/Notice";
import { Analysis } from "./Analysis";
import { EvidencePane } from "./EvidencePane";
import "./graph.css";
import { ModelBar } from "./ModelBar";
import { PicturePane } from "./PicturePane";
import { Questions } from "./Questions";
import { TaskLine } from "./TaskLine";
import type { GraphModel, Highlight } from "./traits";
import { fileIn } from "./upload";
import { useKernel } from "./useKernel";

const PASTE = /Mac|iPhone|iPad/.test(navigator.userAgent) ? "⌘V" : "Ctrl+V";

export function GraphPage({ model }: { model: GraphModel }) {
  const [url] = useTrait(model, "_image_url");
  const [view] = useTrait(model, "_view");
  const [status] = useTrait(model, "_status");
  const [fitted] = useTrait(model, "_fit");
  const [highlight, setHighlight] = useState<Highlight | null>(null);
  const [isDropping, setDropping] = useState(false);
  const chooser = useRef<HTMLInputElement>(null);
  const [uploads, picture, table] = [useKernel(model), useKernel(model), useKernel(model)];
  const [questions, analysis] = [useKernel(model), useKernel(model)];
  // What was lit may have moved, and an element that is removed never reports the pointer leaving.
  useEffect(() => setHighlight(null), [view]);

  const takesQuestions = status.is_pinned && status.model !== null;
  const receive = (file: File | undefined, event: Event) => {
    if (!file || !uploads.available) return;
    event.preventDefault();
    event.stopPropagation();
    if (takesQuestions) questions.call("question", { text: "" }, file);
    else uploads.call("upload", {}, file);
  };

  return (
    <section
      class="ab-graph"
      aria-label="Graph evidence"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: only a focused element receives a paste
      tabIndex={0}
      data-dropping={isDropping}
      onPaste={(event) => receive(fileIn(event.clipboardData), event)}
      onDragOver={(event) => {
        if (!uploads.available || !event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        setDropping(true);
      }}
      onDragLeave={() => setDropping(false)}
      onDrop={(event) => {
        setDropping(false);
        receive(fileIn(event.dataTransfer), event);
      }}
    >
      {uploads.available ? (
        <div class={view ? "ab-graph-intake ab-graph-small" : "ab-graph-empty"}>
          {!view && <h3>Paste a picture of a graph</h3>}
          <span class="ab-muted">
            Click here and press {PASTE}, or drop a file
            {view ? (takesQuestions ? ", to ask the question in it." : ", to read another.") : "."}
          </span>
          {view && <span class="ab-graph-spacer" />}
          <button type="button" class="ab-button" onClick={() => chooser.current?.click()}>
            Choose a picture
          </button>
          {!view && (
            <button type="button" class="ab-graph-link" onClick={() => uploads.call("example")}>
              Try an example
            </button>
          )}
          <input
            ref={chooser}
            type="file"
            accept="image/*"
            hidden
            onChange={(event) => {
              receive(event.currentTarget.files?.[0], event);
              event.currentTarget.value = "";
            }}
          />
        </div>
      ) : (
        !view && <p class="ab-muted">This page was exported without a picture.</p>
      )}
      <Notice>{uploads.pending && "Sending the picture…"}</Notice>
      <Notice level="error">{uploads.error ?? status.problem}</Notice>
      <TaskLine model={model} lane="measuring" />
      <ModelBar model={model} />
      <div class="ab-graph-columns" data-has-picture={view !== null}>
        {view && url && (
          <PicturePane
            key={url}
            url={url}
            view={view}
            highlight={highlight}
            fit={fitted?.fit ?? null}
            canUndo={status.can_undo}
            kernel={picture}
          />
        )}
        {view && (
          <EvidencePane view={view} fitError={analysis.error} kernel={table} light={setHighlight}>
            {analysis.available && view.has_scale && (
              <button
                type="button"
                class="ab-button"
                disabled={analysis.pending}
                onClick={() => analysis.call("analyse")}
              >
                {analysis.pending ? "Analysing…" : "Analyse this curve"}
              </button>
            )}
          </EvidencePane>
        )}
        {(view?.refusal === null || status.model) && (
          <Questions
            model={model}
            kernel={questions}
            showChips={view?.refusal === null}
            light={setHighlight}
          />
        )}
      </div>
      <Analysis model={model} kernel={analysis} />
    </section>
  );
}
