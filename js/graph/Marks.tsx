import type { Claim } from "../types/graphs/witness/findings";
import type { GraphView, GridLine, Handle } from "../types/widgets/graph/view";
import { handleText, labelCentre, pathData, typeset, type Viewport } from "./layout";
import type { Highlight, Pixel } from "./traits";

const LABEL_SPACING = 30; // on the screen

function place([x, y]: Pixel, unit: number, degrees = 0): string {
  return `translate(${x} ${y}) rotate(${degrees}) scale(${unit})`;
}

function Label(props: { at: readonly Pixel[]; text: string; viewport: Viewport }) {
  const centre = labelCentre(props.viewport, props.at, props.text);
  return (
    <text class="ab-graph-label" transform={place(centre, props.viewport.unit)}>
      {typeset(props.text)}
    </text>
  );
}

function Rule(props: { at: Pixel; vertical: boolean; viewport: Viewport; class: string }) {
  const { box, angle } = props.viewport;
  const reach = box.width + box.height;
  return (
    <path
      class={props.class}
      d={`M${-reach} 0H${reach}`}
      transform={place(props.at, 1, angle + (props.vertical ? 90 : 0))}
    />
  );
}

export function Grid(props: { lines: readonly GridLine[]; lit?: string; viewport: Viewport }) {
  return (
    <>
      {[true, false].map((vertical) => {
        const lines = props.lines.filter((line) => line.is_vertical === vertical);
        const [first, second] = lines.map((line) => line.start[vertical ? 0 : 1]);
        const gap = Math.abs((second ?? Infinity) - (first ?? 0)) / props.viewport.unit;
        const every = Math.max(1, Math.ceil(LABEL_SPACING / gap));
        const zero = Math.max(
          0,
          lines.findIndex((line) => line.label === "0"),
        );
        const lit = props.lit === (vertical ? "x_tick" : "y_tick");
        return (
          <g key={vertical} class="ab-graph-grid" data-lit={lit}>
            <path d={lines.map((line) => pathData([line.start, line.end])).join("")} />
            {lit &&
              lines
                .filter((_, index) => (index - zero) % every === 0)
                .map((line) => (
                  <text
                    key={line.label}
                    class="ab-graph-label"
                    transform={place(line.end, props.viewport.unit)}
                  >
                    {typeset(line.label)}
                  </text>
                ))}
          </g>
        );
      })}
    </>
  );
}

export function Trace({ view }: { view: GraphView }) {
  const data = view.curves[view.curve]?.paths.map(pathData).join("");
  return (
    <g class="ab-graph-trace">
      <path class="ab-graph-band" d={data} />
      <path d={data} />
    </g>
  );
}

function Glyph({ handle }: { handle: Handle }) {
  if (handle.kind === "curve") return <path d="M0 -6L6 0L0 6L-6 0Z" />;
  if (handle.marker === "arrow") return <path d="M-9 -8L4 0L-9 8" />;
  if (handle.marker === "edge") return <path d="M-10 -6L-4 0L-10 6M-3 -6L3 0L-3 6" />;
  if (handle.marker === "plain") return <path d="M0 -8V8" />;
  const filled = handle.kind === "dot" || handle.marker === "closed";
  const unknown = handle.kind === "end" && handle.marker === null;
  return (
    <>
      <circle r={9} stroke-dasharray={unknown ? "3 4" : undefined} />
      {filled && <circle r={3} class="ab-graph-filled" />}
    </>
  );
}

/** A handle as it is drawn at `at`, which differs from its own pixel while it is dragged. */
export function Mark(props: { handle: Handle; at: Pixel; viewport: Viewport }) {
  const { handle, at, viewport } = props;
  if (handle.kind === "vertical" || handle.kind === "horizontal") {
    const vertical = handle.kind === "vertical";
    return (
      <>
        {["ab-graph-grip", "ab-graph-halo", "ab-graph-rule"].map((name) => (
          <Rule key={name} class={name} at={at} vertical={vertical} viewport={viewport} />
        ))}
      </>
    );
  }
  return (
    <g transform={place(at, viewport.unit, handle.direction)}>
      <circle r={14} class="ab-graph-target" />
      <g class="ab-graph-halo">
        <Glyph handle={handle} />
      </g>
      <Glyph handle={handle} />
    </g>
  );
}

/** Dots and asymptotes are always labelled; other marks only while they are pointed at. */
export function MarkLabel({ handle, viewport }: { handle: Handle; viewport: Viewport }) {
  const { kind, marker, pixel } = handle;
  const { left, top, width, height } = viewport.box;
  const anchors: Partial<Record<Handle["kind"], Pixel[]>> = {
    vertical: [top, top + height].map((y) => [pixel[0], y]),
    horizontal: [left + width, left].map((x) => [x, pixel[1]]),
  };
  const onDemand = kind === "curve" || (kind === "end" && marker !== "open" && marker !== "closed");
  return (
    <g class={onDemand ? "ab-graph-on-demand" : undefined} data-corrected={handle.is_corrected}>
      <Label at={anchors[kind] ?? [pixel]} text={handleText(handle)} viewport={viewport} />
    </g>
  );
}

/** What the model says and the pixels do not: drawn apart, and always named as the model's. */
export function ModelClaim({ claim, viewport }: { claim: Claim; viewport: Viewport }) {
  const cross = <path d="M-6 -6L6 6M-6 6L6 -6" transform={place(claim.pixel, viewport.unit)} />;
  return (
    <g class="ab-graph-claim">
      {claim.shape === "point" ? (
        <>
          <g class="ab-graph-halo">{cross}</g>
          {cross}
        </>
      ) : (
        <Rule
          class="ab-graph-rule"
          at={claim.pixel}
          vertical={claim.shape === "vertical"}
          viewport={viewport}
        />
      )}
      <Label at={[claim.pixel]} text={`model: ${claim.text}`} viewport={viewport} />
    </g>
  );
}

export function Glow({ highlight, viewport }: { highlight: Highlight; viewport: Viewport }) {
  const rule = highlight.field?.match(/^(vertical|horizontal)_asymptote$/)?.[1];
  return (
    <g class="ab-graph-glow">
      {highlight.paths?.map((path) => (
        <path key={pathData(path)} d={pathData(path)} />
      ))}
      {highlight.points?.map((point) =>
        rule ? (
          <Rule
            key={`${point}`}
            class=""
            at={point}
            vertical={rule === "vertical"}
            viewport={viewport}
          />
        ) : (
          <circle key={`${point}`} r={18} transform={place(point, viewport.unit)} />
        ),
      )}
    </g>
  );
}

export function KnownPoint(props: { at: Pixel; name: string; viewport: Viewport }) {
  const cross = <path d="M-10 0H10M0 -10V10" transform={place(props.at, props.viewport.unit)} />;
  return (
    <g data-corrected="true">
      <g class="ab-graph-halo">{cross}</g>
      {cross}
      <Label at={[props.at]} text={props.name} viewport={props.viewport} />
    </g>
  );
}
