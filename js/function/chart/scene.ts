/** Everything that the chart draws, worked out from the page's state. No DOM here. */

import { type Drawn, drawLayers } from "../../chart/layers";
import { curveAt, sheetOf } from "../../chart/layers/curve";
import type { Layer } from "../../chart/layers/layer";
import type { Values } from "../../math/curve";
import { type Frame, inFrame, type Point, type RealFunction } from "../../math/frame";
import { crossingsOf, extremaOf, inflectionsOf, singularitiesOf } from "../../math/marks";
import { compile } from "../../math/program";
import type { Trace } from "../../math/sample";
import type { Report } from "../../types/cas/report";
import type { Figure } from "../../types/figure/figure";
import type { CurveLayer } from "../../types/figure/layers/curve";
import { crossingsAmong } from "../curves/crossings";
import { landmarksOf } from "../live";
import {
  CROSSINGS,
  FIRST_DERIVATIVE,
  isPeer,
  MAIN,
  type MarkerFamily,
  SECOND_DERIVATIVE,
  seriesOf,
} from "../series";
import { stillHolds } from "../store";
import { isBorneOut } from "./guides";

export interface TracedSeries {
  series: CurveLayer;
  trace: Trace;
}

/** A pole's y is NaN. */
export interface Mark extends Point {
  family: MarkerFamily | typeof CROSSINGS;
  kind: "zero" | "maximum" | "minimum" | "inflection" | "pole" | "hole" | "jump" | "crossing";
  /** Among several curves, those that it is on. */
  of?: readonly CurveLayer[];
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
  /** The same for every curve that is on, or where they cross. */
  marksOfAll(family: Mark["family"]): Mark[];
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
  const foundOfAll: Partial<Record<Mark["family"], Mark[]>> = {};
  const peers = curves.filter(({ series }) => isPeer(series));
  const marksOfAll = (family: Mark["family"]) => {
    if (all.filter(isPeer).length < 2) return family === CROSSINGS ? [] : marks(family);
    foundOfAll[family] ??=
      family === CROSSINGS
        ? crossingsAmong(shown.has(CROSSINGS) ? peers : [], values)
        : peers.flatMap((peer) => marksOfPeer(family, peer, values));
    return foundOfAll[family];
  };
  return { frame, values, drawn, curves, main, marks, marksOfAll };
}

function marksOfPeer(family: MarkerFamily, { series, trace }: TracedSeries, values: Values) {
  const [slope, bend] = series.derivatives.map((program) => {
    const compiled = compile(program);
    return (x: number) => compiled({ ...values, [series.variable]: x });
  });
  return findMarks(family, trace, slope, bend).map((mark) => ({ ...mark, of: [series] }));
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

const FAMILIES = ["singularities", "extrema", "zeros", "inflections"] as const;

export const mainMarks = (scene: Scene): Mark[] => FAMILIES.flatMap((each) => scene.marks(each));

export const allMarks = (scene: Scene): Mark[] =>
  ([CROSSINGS, ...FAMILIES] as const).flatMap((each) => scene.marksOfAll(each));

/** Such as "maximum", "zero of g" or "crossing of f and g". */
export function markName({ kind, of }: Mark): string {
  return of ? `${kind} of ${of.map(({ label }) => label).join(" and ")}` : kind;
}
