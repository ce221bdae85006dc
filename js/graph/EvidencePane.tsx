import type { ComponentChildren } from "preact";
import type { GraphView } from "../types/widgets/graph/view";
import { CopyButton } from "../ui/CopyButton";
import { Notice } from "../ui/Notice";
import { EvidenceTable } from "./EvidenceTable";
import type { Light } from "./lighting";
import type { Correction, Kernel } from "./useKernel";

const ONE_SQUARE = (["x", "y"] as const).map(
  (axis): Correction => ({ type: "set-tick", axis, step: 1, squares: 1 }),
);

interface Props {
  view: GraphView;
  kernel: Kernel;
  light: Light;
  /** Why no formula could be fitted. */
  fitError: string | null;
  /** More buttons for the last row. */
  children: ComponentChildren;
}

/** What was found, what is missing and how to supply it, and ways to take it elsewhere. */
export function EvidencePane({ view, kernel, light, fitError, children }: Props) {
  const offer = (label: string, ...corrections: Correction[]) =>
    kernel.available && (
      <button type="button" class="ab-button" onClick={() => kernel.correct(...corrections)}>
        {label}
      </button>
    );
  if (view.refusal !== null) {
    return (
      <div class="ab-graph-evidence">
        <h3>This does not look like a graph</h3>
        <p>{view.refusal}</p>
        <EvidenceTable view={view} kernel={kernel} light={light} />
        <div>{offer("It is a graph", { type: "treat-as-graph" })}</div>
        <Notice level="error">{kernel.error}</Notice>
      </div>
    );
  }
  return (
    <div class="ab-graph-evidence">
      <div class="ab-graph-row">
        <h3>What the picture shows</h3>
        <span class="ab-graph-spacer" />
        <span class="ab-muted ab-graph-small">Confidence {Math.round(100 * view.confidence)}%</span>
      </div>
      {view.curves.length > 1 && <CurvePicker view={view} kernel={kernel} light={light} />}
      <Notice level="warning">
        {!view.has_scale && view.curves.length > 0 && (
          <>
            Coordinates need a scale. Type the tick steps, or set two known points.{" "}
            {view.has_squares && offer("One square = 1", ...ONE_SQUARE)}
          </>
        )}
      </Notice>
      <Notice level="warning">
        {view.is_doubtful && (
          <>
            Part of this picture was hard to read. Check the overlay against it.{" "}
            {offer("The overlay is right", { type: "vouch" })}
          </>
        )}
      </Notice>
      <EvidenceTable view={view} kernel={kernel} light={light} />
      <Notice level="error">{kernel.error}</Notice>
      {view.notes.map((note) => (
        <p key={note} class="ab-muted ab-graph-small">
          {note}
        </p>
      ))}
      <div class="ab-graph-row">
        {children}
        <CopyButton label="Copy block" text={view.block} />
        {view.csv && (
          <button type="button" class="ab-button" onClick={() => download(view.csv ?? "")}>
            Trace as CSV
          </button>
        )}
      </div>
      <Notice level="warning">{fitError}</Notice>
    </div>
  );
}

function CurvePicker({ view, kernel, light }: Omit<Props, "children" | "fitError">) {
  return (
    <div class="ab-graph-row ab-graph-small">
      {view.curves.map(({ colour, paths }, index) => (
        <button
          key={index}
          type="button"
          class="ab-button"
          aria-pressed={index === view.curve}
          disabled={!kernel.available}
          onMouseEnter={() => light({ paths })}
          onMouseLeave={() => light(null)}
          onClick={() => kernel.correct({ type: "pick-curve", index })}
        >
          <span class="ab-graph-swatch" style={{ backgroundColor: colour }} /> Curve {index + 1}
        </button>
      ))}
    </div>
  );
}

function download(csv: string): void {
  const href = URL.createObjectURL(new Blob([csv], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "trace.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
