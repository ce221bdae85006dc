import { useState } from "preact/hooks";
import type { Fit } from "../types/graphs/fit/result";
import type { GraphView } from "../types/widgets/graph/view";
import { Notice } from "../ui/Notice";
import { forPointer } from "../ui/touch";
import { HandleEditor, TOOLS, type Tool, ToolEditor } from "./Editors";
import { closeUp, wholePicture } from "./layout";
import { type Editing, Stage } from "./Stage";
import type { Highlight, Pixel } from "./traits";
import type { Kernel } from "./useKernel";

interface Props {
  url: string;
  view: GraphView;
  highlight: Highlight | null;
  fit: Fit | null;
  canUndo: boolean;
  kernel: Kernel;
}

/** The picture with its overlay, and the tools that correct it. */
export function PicturePane({ url, view, highlight, fit, canUndo, kernel }: Props) {
  const [showOverlay, setShowOverlay] = useState(true);
  const [showWhole, setShowWhole] = useState(false);
  const [selected, setSelected] = useState<number | null>(null);
  const [tool, setTool] = useState<Tool | null>(null);
  const [picked, setPicked] = useState<readonly Pixel[]>([]);
  const zoomed = closeUp(view);
  const handle = selected === null ? undefined : view.handles[selected];
  const canEdit = kernel.available && view.curves.length > 0;

  const take = (next: Tool | null) => {
    setTool(next);
    setPicked([]);
    setSelected(null);
  };
  const editing: Editing = {
    selected,
    picked: tool && picked,
    select: setSelected,
    pick(at) {
      if (tool === "known") setPicked([...picked.slice(0, 1), at]);
      else if (tool) kernel.correct({ type: "add-mark", kind: tool, at }).then(() => take(null));
    },
    move: ({ kind, pixel: at }, to) => kernel.correct({ type: "move-point", kind, at, to }),
    flip({ kind, pixel: at, marker }) {
      if (kind !== "end") return;
      kernel.correct({ type: "set-marker", at, marker: marker === "open" ? "closed" : "open" });
    },
  };

  return (
    <div class="ab-graph-picture" onKeyDownCapture={({ key }) => key === "Escape" && take(null)}>
      <Stage
        url={url}
        view={view}
        box={zoomed && !showWhole ? zoomed : wholePicture(view)}
        showOverlay={showOverlay}
        highlight={highlight}
        fit={fit}
        editing={canEdit ? editing : null}
      />
      <div class="ab-graph-row ab-graph-small">
        {view.refusal === null && (
          <Toggle label="Overlay" checked={showOverlay} onChange={setShowOverlay} />
        )}
        {zoomed && <Toggle label="Whole picture" checked={showWhole} onChange={setShowWhole} />}
        <span class="ab-graph-spacer" />
        {canEdit && (
          <select
            class="ab-input"
            aria-label="Correct"
            value={tool ?? ""}
            onChange={({ currentTarget }) => take((currentTarget.value as Tool) || null)}
          >
            <option value="">Correct…</option>
            {Object.entries(TOOLS).map(([name, label]) => (
              <option key={name} value={name}>
                {label}
              </option>
            ))}
          </select>
        )}
        {kernel.available && canUndo && (
          <button type="button" class="ab-button" onClick={() => kernel.call("take_back")}>
            Undo
          </button>
        )}
      </div>
      {tool ? (
        <ToolEditor tool={tool} picked={picked} kernel={kernel} onDone={() => take(null)} />
      ) : handle ? (
        <HandleEditor handle={handle} kernel={kernel} onDone={() => take(null)} />
      ) : (
        canEdit && (
          <p class="ab-muted ab-graph-small">
            {forPointer("Drag or click a mark to correct it. Double-click a dot to flip it.")}
          </p>
        )
      )}
      <Notice level="error">{kernel.error}</Notice>
    </div>
  );
}

function Toggle(props: { label: string; checked: boolean; onChange(checked: boolean): void }) {
  return (
    <label class="ab-graph-field">
      <input
        type="checkbox"
        checked={props.checked}
        onChange={({ currentTarget }) => props.onChange(currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}
