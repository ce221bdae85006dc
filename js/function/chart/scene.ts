/** Everything that the chart draws, worked out from the page's state. No DOM here. */

import { type Drawn, drawLayers } from "../../chart/layers";
import { curveAt, sheetOf } from "../../chart/layers/curve";
import type { Layer } from "../../chart/layers/layer";
import type { Values } from "../../math/curve";
import { type Frame, inFrame, type Point, type RealFunction } from "../../math/frame";
import { crossingsOf, extremaOf, inflectionsOf, singularitiesOf } from "../../math/marks";
import type { Trace } from "../../math/sample";
import type { Report } from "../../types/cas/report";
import type { Figure } from "../../types/figure/figure";
import type { CurveLayer } from "../../types/figure/layers/curve";
import { landmarksOf } from "../live";
import { FIRST_DERIVATIVE, MAIN, type MarkerFamily, SECOND_DERIVATIVE, seriesOf } from "../series";
import { stillHolds } from "../store";
import { isBorneOut } from "./guides";

export interface TracedSeries {
  series: CurveLayer;
  trace: Trace;
}

/** A pole's y is NaN. */
export interface Mark extends Point {
  family: MarkerFamily;
  kind: "zero" | "maximum" | "minimum" | "inflection" | "pole" | "hole" | "jump";
}

export interface Scene {
  frame: Frame;
  values: Values;
  /** Every layer that is switched on. */
  drawn: Drawn[];
  /** Those of them that have readouts. */
  curves: TracedSeries[];
  /** Undefined while it is switched off. */
  main: TracedSeries | undefined;
  /** The main curve's points of one family. They are found when first asked for. */
  marks(family: MarkerFamily): Mark[];
}

export interface SceneSource {
  figure: Figure;
  report: Report | undefined;
  values: Values;
  shown: ReadonlySet<string>;
  frame: Frame;
}

export function sceneOf({ figure, report, values, shown, frame }: SceneSource): Scene {
  const sheet = sheetOf(figure.layers, values, frame, landmarksOf(report, values));
  const all = seriesOf(figure);
  const subject = all.find(({ id }) => id === MAIN);
  const holds = (guide: Layer) => {
    // At the figure's own values, the analysis has proved it.
    if (!guide.marks || stillHolds(figure.values, values)) return true;
    const trace = subject && sheet.trace(subject);
    return trace !== undefined && isBorneOut(guide, trace, values);
  };
  const on = figure.layers.filter(
    (layer) => (!layer.switch || shown.has(layer.switch.id)) && holds(layer),
  );
  const curves = all.flatMap((series) => {
    const trace = on.includes(series) && sheet.trace(series);
    return trace ? [{ series, trace }] : [];
  });
  const main = curves.find((curve) => curve.series.id === MAIN);
  const drawn = drawLayers(on, sheet);

  const found: Partial<Record<MarkerFamily, Mark[]>> = {};
  const [slope, bend] = [FIRST_DERIVATIVE, SECOND_DERIVATIVE].map((wanted) => {
    const layer = all.find(({ id }) => id === wanted);
    return layer && curveAt(layer, values)?.f;
  });
  const marks = (family: MarkerFamily) => {
    found[family] ??= main ? findMarks(family, main.trace, slope, bend) : [];
    return found[family];
  };
  return { frame, values, drawn, curves, main, marks };
}

function findMarks(
  family: MarkerFamily,
  trace: Trace,
  slope?: RealFunction,
  bend?: RealFunction,
): Mark[] {
  const find = (): Omit<Mark, "family">[] => {
    switch (family) {
      case "zeros":
        return crossingsOf(trace, 0, extremaOf(trace, slope)).map((x) => ({
          x,
          y: 0,
          kind: "zero",
        }));
      case "extrema":
        return extremaOf(trace, slope);
      case "inflections":
        return bend ? inflectionsOf(trace, bend).map((at) => ({ ...at, kind: "inflection" })) : [];
      case "singularities":
        return singularitiesOf(trace);
    }
  };
  return find()
    .filter((mark) => mark.kind === "pole" || inFrame(mark, trace.frame))
    .map((mark) => ({ ...mark, family }));
}

export function allMarks(scene: Scene): Mark[] {
  const families = ["singularities", "extrema", "zeros", "inflections"] as const;
  return families.flatMap((family) => scene.marks(family));
}
