/** One thread's chart: reset labels on top, the two series, and a strip of reads below. */
import type { Annotations, Data, Layout, Shape } from "plotly.js";
import { themedAxis, themedLayout } from "../ui/Plot";
import { isTouchScreen } from "../ui/touch";
import { ofKind } from "./resets";
import { labelRows, largest } from "./scale";
import {
  isCrowded,
  kindColor,
  markTraces,
  pickedTrace,
  readRows,
  readTraces,
  resetsInView,
  resetTraces,
  type Scene,
  seriesTraces,
  tagOf,
} from "./traces";
import { resetLabel, tokens } from "./words";

export interface Frame {
  width: number;
  /** A lane is low, and shares `highest` with the lanes around it. */
  isLane: boolean;
  highest: number;
}

export interface Figure {
  data: Data[];
  layout: Partial<Layout>;
  height: number;
}

const [LEFT, RIGHT] = [52, 16];
const [LABEL_WIDTH, LABEL_HEIGHT] = [116, 19];
const STRIP_GAP = 12;

function tokenTicks(highest: number, most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(highest / most));
  const step = power * ([1, 2, 5].find((factor) => highest / (power * factor) <= most) ?? 10);
  return Array.from({ length: Math.floor(highest / step) + 1 }, (_, index) => index * step);
}

/** Real falls are labelled first. Where there is no room, the hover text has the label. */
function labels(scene: Scene, width: number, rows: number) {
  const { scale, range, theme } = scene;
  const [from, to] = range;
  const inView = resetsInView(scene);
  const others = inView.filter((reset) => reset.kind !== "real_fall");
  const wanted = isCrowded(scene) ? [] : [...ofKind("real_fall", inView), ...others];
  const span = width - LEFT - RIGHT;
  const places = wanted.map((reset) => ((scale.at(reset) - from) / (to - from)) * span);
  const centres = places.map((x) => Math.min(x, span + RIGHT - LABEL_WIDTH / 2));
  const placed = labelRows(centres, LABEL_WIDTH, rows);
  const annotations: Partial<Annotations & { name: string }>[] = [];
  const shapes: Partial<Shape>[] = [];
  wanted.forEach((reset, index) => {
    const row = placed[index];
    if (row === null || row === undefined) return;
    const [x, isFall] = [scale.at(reset), reset.kind === "real_fall"];
    annotations.push({
      name: tagOf(reset),
      text: isFall ? `<b>${resetLabel(reset)}</b>` : resetLabel(reset),
      font: { size: 13, color: isFall ? theme.colors.bad : theme.colors.accent },
      x,
      xshift: (centres[index] ?? 0) - (places[index] ?? 0),
      y: 1,
      yref: "paper",
      yanchor: "bottom",
      yshift: row * LABEL_HEIGHT,
      showarrow: false,
      captureevents: true,
    });
    const line = { color: kindColor(reset, theme), width: 1, dash: "dot" } as const;
    shapes.push({ type: "line", x0: x, x1: x, y0: 0, y1: 1, yref: "paper", line, layer: "below" });
  });
  return { annotations, shapes };
}

export function threadFigure(scene: Scene, { width, isLane, highest }: Frame): Figure {
  const { thread, theme, scale } = scene;
  const rows = readRows(thread.reads);
  const rowCount = largest(rows) + 1;
  const strip = 14 + rowCount * (isLane ? 12 : 16);
  const inner = (isLane ? 64 : 240) + STRIP_GAP + strip;
  const labelRowCount = isLane && (width > 800 || thread.drops.length < 2) ? 1 : 2;
  const margin = {
    l: LEFT,
    r: RIGHT,
    t: 4 + labelRowCount * LABEL_HEIGHT,
    b: isLane ? 26 : 48,
    pad: 3,
  };
  const ticks = tokenTicks(highest, isLane ? 2.5 : 5);
  const axis = themedAxis(theme);
  return {
    height: inner + margin.t + margin.b,
    data: [
      ...seriesTraces(scene),
      ...markTraces(scene),
      ...resetTraces(scene),
      ...readTraces(scene, rows),
      pickedTrace(scene, rows),
    ],
    layout: {
      ...themedLayout(theme),
      ...labels(scene, width, labelRowCount),
      margin,
      hovermode: "closest",
      // A finger must scroll the page.
      ...(isTouchScreen() && { dragmode: false }),
      xaxis: {
        ...axis,
        anchor: "y2",
        range: [...scene.range],
        title: { text: isLane ? "" : scale.title, standoff: 6, font: { size: 13 } },
        fixedrange: isLane,
        showgrid: false,
        showline: true,
        zeroline: false,
      },
      yaxis: {
        ...axis,
        domain: [(strip + STRIP_GAP) / inner, 1],
        range: [0, highest * 1.04],
        tickvals: ticks,
        ticktext: ticks.map(tokens),
        zerolinecolor: theme.colors.border,
        fixedrange: true,
      },
      yaxis2: {
        domain: [0, strip / inner],
        range: [rowCount - 0.1, -0.9],
        tickvals: [(rowCount - 1) / 2],
        ticktext: ["Reads"],
        showgrid: false,
        zeroline: false,
        fixedrange: true,
      },
    },
  };
}
