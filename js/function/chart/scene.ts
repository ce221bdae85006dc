/** Everything that the chart draws, worked out from the page's state. No DOM here. */

import type { Values } from "../../math/curve";
import { type Frame, inFrame, type Point, within } from "../../math/frame";
import { type Dot, dotsOf, type Line, lineOf } from "../../math/line";
import { crossingsOf, extremaOf, inflectionsOf, singularitiesOf } from "../../math/marks";
import type { Trace } from "../../math/sample";
import type { Report } from "../../types/cas/report";
import type { Annotation, View } from "../../types/lesson/lesson";
import { evaluate, landmarksOf } from "../live";
import { groupId, MAIN, type MarkerFamily, SECOND_DERIVATIVE, type Series } from "../series";
import { tracer } from "../tracer";

export interface DrawnCurve {
  series: Series;
  trace: Trace;
  line: Line;
  dots: Dot[];
}

/** A pole's y is NaN. */
export interface Mark extends Point {
  family: MarkerFamily;
  kind: "zero" | "maximum" | "minimum" | "inflection" | "pole" | "hole" | "jump";
}

export interface Guide {
  annotation: Annotation;
  at: number;
  to: number;
}

export interface Scene {
  frame: Frame;
  values: Values;
  curves: DrawnCurve[];
  /** Undefined while it is switched off. */
  main: DrawnCurve | undefined;
  guides: Guide[];
  /** The main curve's points of one family. They are found when first asked for. */
  marks(family: MarkerFamily): Mark[];
}

export interface SceneSource {
  view: View;
  series: readonly Series[];
  report: Report | undefined;
  values: Values;
  shown: ReadonlySet<string>;
  frame: Frame;
}

export function sceneOf({ view, series, report, values, shown, frame }: SceneSource): Scene {
  const traceOf = tracer(series, values, frame, landmarksOf(report, values));
  const curves = series
    .filter(({ id }) => shown.has(id))
    .map((each) => {
      const trace = traceOf(each);
      return { series: each, trace, line: lineOf(trace), dots: dotsOf(trace) };
    });
  const main = curves.find((curve) => curve.series.id === MAIN);
  const guides = view.annotations
    .filter((annotation) => shown.has(groupId(annotation)))
    .map((annotation) => ({
      annotation,
      at: evaluate(annotation.at, values),
      to: evaluate(annotation.to ?? annotation.at, values),
    }))
    .filter((guide) => isInView(guide, frame));

  const found: Partial<Record<MarkerFamily, Mark[]>> = {};
  const bend = series.find(({ id }) => id === SECOND_DERIVATIVE);
  const marks = (family: MarkerFamily) => {
    found[family] ??= main ? findMarks(family, main.trace, bend?.at(values).f) : [];
    return found[family];
  };
  return { frame, values, curves, main, guides, marks };
}

function isInView({ annotation, at, to }: Guide, frame: Frame): boolean {
  if (annotation.kind === "hline") return within(at, frame.y);
  return Math.max(at, to) >= frame.x[0] && Math.min(at, to) <= frame.x[1];
}

function findMarks(family: MarkerFamily, trace: Trace, bend?: (x: number) => number): Mark[] {
  const find = (): Omit<Mark, "family">[] => {
    switch (family) {
      case "zeros":
        return crossingsOf(trace, 0).map((x) => ({ x, y: 0, kind: "zero" }));
      case "extrema":
        return extremaOf(trace);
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
