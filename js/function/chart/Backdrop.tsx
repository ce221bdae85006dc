/**
 * The Plotly chart: the grid, the curves at rest, and panning.
 *
 * Redrawing it takes several frames, so it waits until the scene has stopped changing. Until then
 * its curves are hidden and `Drawing` draws the same points.
 */

import type { Data, Layout, LayoutAxis, PlotlyHTMLElement } from "plotly.js";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Range } from "../../math/frame";
import { Plot, themedAxis, themedLayout } from "../../ui/Plot";
import { type Theme, useTheme } from "../../ui/theme";
import { usePage, usePageState } from "../page";
import type { Axes, Margins } from "./axes";
import { describeScene } from "./describe";
import type { Scene } from "./scene";
import { isDrawable } from "./window";

const REST_MS = 200;
const CONFIG = { doubleClick: false, scrollZoom: false, showAxisDragHandles: false } as const;

interface Props {
  scene: Scene;
  axes: Axes;
  margins: Margins;
  panning: boolean;
  onPanning(panning: boolean): void;
  onPlotted(scene: Scene): void;
}

export function Backdrop({ scene, axes, margins, panning, onPanning, onPlotted }: Props) {
  const page = usePage();
  const theme = useTheme();
  const held = usePageState((state) => state.held);
  const rested = useRef(scene);
  const [, redraw] = useState(scene);
  // The grid cannot wait when the frame changes, unless Plotly itself is moving it.
  if (!panning && rested.current.frame !== scene.frame) rested.current = scene;
  useEffect(() => {
    if (held || panning || rested.current === scene) return;
    const timer = setTimeout(() => {
      rested.current = scene;
      redraw(scene);
    }, REST_MS);
    return () => clearTimeout(timer);
  }, [scene, held, panning]);

  const drawn = rested.current;
  const figure = useMemo(
    () => ({
      data: tracesOf(drawn, theme),
      layout: layoutOf(drawn, axes, margins, theme),
      description: describeScene(drawn, page.variable),
    }),
    [drawn, theme],
  );

  const latest = useRef(page);
  latest.current = page;
  const followPanning = (plot: PlotlyHTMLElement) => {
    const follow = (stillPanning: boolean) => (change: object) => {
      const { store } = latest.current;
      const range = (axis: "x" | "y"): Range => {
        const edge = (i: number) =>
          (change as Record<string, number>)[`${axis}axis.range[${i}]`] ?? Number.NaN;
        return isDrawable([edge(0), edge(1)]) ? [edge(0), edge(1)] : store.get().window[axis];
      };
      onPanning(stillPanning);
      store.set({ window: { x: range("x"), y: range("y") }, cursor: null });
    };
    plot.on("plotly_relayouting", follow(true));
    plot.on("plotly_relayout", follow(false));
  };
  return (
    <Plot
      {...figure}
      config={CONFIG}
      height={drawn.frame.height + margins.top + margins.bottom}
      onCreated={followPanning}
      onDrawn={() => onPlotted(drawn)}
    />
  );
}

function tracesOf({ curves }: Scene, theme: Theme): Data[] {
  // Last drawn is on top, and that should be the main curve.
  return curves.toReversed().map(({ series, line }) => ({
    type: "scatter",
    mode: "lines",
    uid: series.id,
    ...line,
    line: {
      color: theme.series[series.color],
      width: series.width,
      simplify: false,
      dash: (series.dashes.map((length) => `${length}px`).join(",") || "solid") as "solid",
    },
  }));
}

function layoutOf({ frame }: Scene, axes: Axes, margins: Margins, theme: Theme): Partial<Layout> {
  const axis = (name: "x" | "y"): Partial<LayoutAxis> => ({
    ...themedAxis(theme),
    type: "linear",
    range: [...frame[name]],
    tick0: 0,
    dtick: axes[name].step,
    showticklabels: false,
    zerolinewidth: 1.25,
  });
  const { left: l, right: r, top: t, bottom: b } = margins;
  return {
    ...themedLayout(theme),
    margin: { l, r, t, b, pad: 0 },
    xaxis: axis("x"),
    yaxis: axis("y"),
    dragmode: "pan",
    hovermode: false,
  };
}
