import type { Values } from "../math/curve";
import { traceDerivative } from "../math/derivative";
import type { Frame } from "../math/frame";
import { type Trace, traceCurve } from "../math/sample";
import { MAIN, type Series } from "./series";

/** Traces each series at most once. A derivative needs the trace of what it derives from. */
export function tracer(
  all: readonly Series[],
  values: Values,
  frame: Frame,
  landmarks: readonly number[] = [],
) {
  const traced = new Map<Series, Trace>();
  const draw = (series: Series): Trace => {
    const curve = series.at(values);
    const original = all.find(({ id }) => id === series.derives);
    if (original) return traceDerivative(curve, trace(original), landmarks);
    return traceCurve(curve, frame, series.id === MAIN ? landmarks : []);
  };
  const trace = (series: Series): Trace => {
    const known = traced.get(series) ?? draw(series);
    traced.set(series, known);
    return known;
  };
  return trace;
}
