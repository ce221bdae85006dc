import { type Curve, curveFamily, type Values } from "../../math/curve";
import { traceDerivative } from "../../math/derivative";
import { type Frame, narrowed } from "../../math/frame";
import { dotsOf, linesOf } from "../../math/line";
import { type Trace, traceCurve } from "../../math/sample";
import type { CurveLayer } from "../../types/figure/layers/curve";
import { inView, type Layer, type Shape, type Sheet } from "./layer";

const families = new WeakMap<CurveLayer, (values: Values) => Curve>();

/** Undefined for a program that cannot be run, so that the other layers are still drawn. */
export function curveAt(layer: CurveLayer, values: Values): Curve | undefined {
  try {
    const family = families.get(layer) ?? curveFamily(layer.y, layer.variable);
    families.set(layer, family);
    return family(values);
  } catch {
    return undefined;
  }
}

/** Traces each curve at most once. `landmarks` are more places that must not be missed. */
export function sheetOf(
  layers: readonly Layer[],
  values: Values,
  frame: Frame,
  landmarks: readonly number[] = [],
): Sheet {
  const traced = new Map<CurveLayer, Trace | undefined>();
  const traceAnew = (layer: CurveLayer) => {
    const [curve, stretch] = [curveAt(layer, values), inView(layer.over, { frame, values })];
    if (!curve || !stretch) return undefined;
    const stops = [...layer.landmarks, ...landmarks];
    const source = layers.find(({ id }) => id === layer.derives);
    const original = source?.kind === "curve" && trace(source);
    // Only the stretch is ever sampled, so the rest of a quiz's curve is nowhere in the page.
    if (!original) return traceCurve(curve, narrowed(frame, stretch), stops);
    return traceDerivative(curve, { ...original, frame: narrowed(frame, stretch) }, stops);
  };
  const trace = (layer: CurveLayer): Trace | undefined => {
    if (!traced.has(layer)) traced.set(layer, traceAnew(layer));
    return traced.get(layer);
  };
  return { frame, values, trace };
}

export function drawCurve(layer: CurveLayer, sheet: Sheet): Shape[] {
  const trace = sheet.trace(layer);
  if (!trace) return [];
  return [
    ...linesOf(trace).map((points): Shape => ({ kind: "line", points })),
    ...(layer.dots ? dotsOf(trace) : []).map(
      ({ x, y, open }): Shape => ({ kind: "marker", at: { x, y }, symbol: open ? "ring" : "dot" }),
    ),
  ];
}
