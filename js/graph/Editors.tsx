import type { ComponentChildren } from "preact";
import type { AddMark, SetMarker } from "../types/graphs/corrections/kinds";
import type { Handle } from "../types/widgets/graph/view";
import { forPointer } from "../ui/touch";
import type { Pixel } from "./traits";
import type { Kernel } from "./useKernel";

export type Tool = AddMark["kind"] | "known";

export const TOOLS: Record<Tool, string> = {
  known: "Set two known points",
  hole: "Add a hole",
  dot: "Add a dot",
  vertical: "Add a vertical asymptote",
  horizontal: "Add a horizontal asymptote",
};

const MARKERS: [SetMarker["marker"], string][] = [
  ["open", "○ Open"],
  ["closed", "● Closed"],
  ["arrow", "→ Goes on"],
];

function Form(props: {
  onSubmit(read: (name: string) => string): void;
  children: ComponentChildren;
}) {
  return (
    <form
      class="ab-graph-row"
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        props.onSubmit((name) => String(data.get(name) ?? ""));
      }}
    >
      {props.children}
    </form>
  );
}

function Coordinate(props: { name: string; label: string; value?: string }) {
  return (
    <label class="ab-graph-field">
      {props.label}
      <input class="ab-input" name={props.name} defaultValue={props.value} size={5} required />
    </label>
  );
}

/** The controls for the selected mark: all that a drag can do, from the keyboard, and more. */
export function HandleEditor(props: { handle: Handle; kernel: Kernel; onDone(): void }) {
  const { handle, kernel } = props;
  const { kind, pixel: at } = handle;
  const hasX = kind !== "horizontal" && handle.x !== "";
  const hasY = kind !== "vertical" && handle.y !== "";
  const removable = handle.is_hole ? "hole" : kind !== "end" && kind !== "curve" && kind;
  return (
    <div class="ab-graph-editor ab-graph-row">
      <strong>{handle.name}</strong>
      {(hasX || hasY) && (
        <Form
          key={`${at}`}
          onSubmit={(read) => kernel.call("type_point", { kind, at, x: read("x"), y: read("y") })}
        >
          {hasX && <Coordinate name="x" label="x" value={handle.x} />}
          {hasY && <Coordinate name="y" label="y" value={handle.y} />}
          <button type="submit" class="ab-button">
            Move
          </button>
        </Form>
      )}
      {kind === "end" && (
        <span class="ab-graph-row">
          {MARKERS.map(([marker, label]) => (
            <button
              key={marker}
              type="button"
              class="ab-button"
              aria-pressed={marker === (handle.marker === "edge" ? "arrow" : handle.marker)}
              onClick={() => kernel.correct({ type: "set-marker", at, marker })}
            >
              {label}
            </button>
          ))}
        </span>
      )}
      {removable && (
        <button
          type="button"
          class="ab-button"
          onClick={() =>
            kernel.correct({ type: "remove-mark", kind: removable, at }).then(props.onDone)
          }
        >
          Remove
        </button>
      )}
    </div>
  );
}

interface ToolProps {
  tool: Tool;
  picked: readonly Pixel[];
  kernel: Kernel;
  onDone(): void;
}

export function ToolEditor({ tool, picked, kernel, onDone }: ToolProps) {
  const submit = async (read: (name: string) => string) => {
    const points = ["A", "B"].map((name) => [read(`x${name}`), read(`y${name}`)]);
    if (await kernel.call("type_known_points", { pixels: picked, points })) onDone();
  };
  const hint =
    tool !== "known"
      ? "Click its place in the picture."
      : picked.length
        ? "Now click a second one, diagonally far from the first."
        : "Click a point whose coordinates you know.";
  return (
    <div class="ab-graph-editor ab-graph-row">
      <strong>{TOOLS[tool]}</strong>
      {picked.length < 2 ? (
        <span>{forPointer(hint)}</span>
      ) : (
        <Form onSubmit={submit}>
          {["A", "B"].flatMap((name) =>
            ["x", "y"].map((axis) => (
              <Coordinate key={axis + name} name={axis + name} label={`${name}: ${axis}`} />
            )),
          )}
          <button type="submit" class="ab-button ab-primary">
            Set scale
          </button>
        </Form>
      )}
      <button type="button" class="ab-button" onClick={onDone}>
        Cancel
      </button>
    </div>
  );
}
