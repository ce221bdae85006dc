/**
 * The curves at rest, drawn by Plotly.
 *
 * Redrawing it takes several frames, so it waits until the scene has stopped changing. Until then
 * its curves are hidden and `Shapes` draws the same points.
 */

import type { Data, Layout, LayoutAxis } from "plotly.js";
import { useEffect, useMemo, useState } from "preact/hooks";
import { scalesOf } from "../../math/frame";
import type { Scale } from "../../math/scale";
import { Plot, themedLayout } from "../../ui/Plot";
import { type Theme, useTheme } from "../../ui/theme";
import { usePage } from "../page";
import { describeScene } from "./describe";
import type { Scene } from "./scene";

const REST_MS = 200;
const CONFIG = { staticPlot: true } as const;

interface Props {
  scene: Scene;
  /** A drag is under way, however long it pauses. */
  held: boolean;
  onPlotted(scene: Scene): void;
}

export function Backdrop({ scene, held, onPlotted }: Props) {
  const { variable } = usePage();
  const theme = useTheme();
  const [rested, setRested] = useState(scene);
  useEffect(() => {
    const timer = held ? undefined : setTimeout(setRested, REST_MS, scene);
    return () => clearTimeout(timer);
  }, [scene, held]);

  const figure = useMemo(
    () => ({
      data: tracesOf(rested, theme),
      layout: layoutOf(rested, theme),
      description: describeScene(rested, variable),
    }),
    [rested, theme],
  );
  return (
    <Plot
      {...figure}
      config={CONFIG}
      height={rested.frame.height}
      onDrawn={() => onPlotted(rested)}
    />
  );
}

function tracesOf({ curves, drawn }: Scene, { series: colors, colors: greys }: Theme): Data[] {
  // Last drawn is on top, and that should be the main curve.
  return curves.toReversed().map(({ series }) => {
    const { color, width, dashes, opacity } = series.style;
    const shapes = drawn.find(({ layer }) => layer === series)?.shapes ?? [];
    const points = shapes.flatMap((shape) =>
      shape.kind === "line" ? [...shape.points, null] : [],
    );
    return {
      type: "scatter",
      mode: "lines",
      uid: series.id,
      x: points.map((point) => point?.x ?? null),
      y: points.map((point) => point?.y ?? null),
      opacity,
      line: {
        color: typeof color === "number" ? colors[color % colors.length] : greys[color],
        width,
        simplify: false,
        dash: (dashes.map((length) => `${length}px`).join(",") || "solid") as "solid",
      },
    };
  });
}

function layoutOf({ frame }: Scene, theme: Theme): Partial<Layout> {
  const axis = ({ kind, range }: Scale): Partial<LayoutAxis> => ({
    visible: false,
    type: kind,
    range: kind === "log" ? range.map(Math.log10) : [...range],
  });
  const { x, y } = scalesOf(frame);
  const margin = { l: 0, r: 0, t: 0, b: 0, pad: 0 };
  return { ...themedLayout(theme), margin, xaxis: axis(x), yaxis: axis(y) };
}
