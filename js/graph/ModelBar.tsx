import { useTrait } from "../host/model";
import { Notice } from "../ui/Notice";
import { TaskLine } from "./TaskLine";
import type { GraphModel, Mode } from "./traits";
import { useKernel } from "./useKernel";

const MODES: Record<Mode, string> = {
  auto: "Auto: ask if it is a graph",
  on: "On: read it as a graph",
  off: "Off: a plain reference",
};

/** The vision model's controls. It is only ever named in Python. */
export function ModelBar({ model }: { model: GraphModel }) {
  const [status] = useTrait(model, "_status");
  const [view] = useTrait(model, "_view");
  const [mode, setMode] = useTrait(model, "mode");
  const kernel = useKernel(model);
  if (!status.model || !kernel.available) return null;
  const { is_pinned, reference_text: text } = status;
  const isIdle = view && status.tasks.length === 0 && mode !== "off";
  return (
    <div class="ab-graph-model ab-graph-small">
      <div class="ab-graph-row">
        <span class="ab-muted">
          Pictures are sent to <strong>{status.model}</strong>
        </span>
        <select
          class="ab-input"
          aria-label="Model mode"
          value={mode}
          onChange={({ currentTarget }) => setMode(currentTarget.value as Mode)}
        >
          {Object.entries(MODES).map(([name, label]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </select>
        {view && (
          <button
            type="button"
            class="ab-button"
            aria-pressed={is_pinned}
            onClick={() => kernel.call("set_reference", { is_pinned: !is_pinned, text })}
          >
            {is_pinned ? "Pinned" : "Pin picture"}
          </button>
        )}
        {isIdle && (
          <button type="button" class="ab-button" onClick={() => kernel.call("consult")}>
            {view.witness ? "Read again" : "Ask it to read"}
          </button>
        )}
      </div>
      <details open={text !== ""}>
        <summary class="ab-muted">Pinned text</summary>
        <textarea
          class="ab-input"
          aria-label="Pinned text"
          placeholder="Sent with every question, such as the instructions of a worksheet"
          key={text}
          defaultValue={text}
          onChange={({ currentTarget }) =>
            kernel.call("set_reference", { is_pinned, text: currentTarget.value })
          }
        />
      </details>
      <TaskLine model={model} lane="witness" />
      <Notice level="warning">{status.model_problem}</Notice>
      <Notice level="error">{kernel.error}</Notice>
    </div>
  );
}
