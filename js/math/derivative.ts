import { type Curve, same } from "./curve";
import { scalesOf } from "./frame";
import { type Trace, traceCurve } from "./sample";

/**
 * A derivative, drawn only where it exists. Its formula alone would give a slope at a hole, on a
 * step of floor or at a corner, none of which has one.
 */
export function traceDerivative(
  formula: Curve,
  original: Trace,
  landmarks: readonly number[] = [],
): Trace {
  const { frame, breaks } = original;
  const isBreak = (x: number) => breaks.some((at) => same(at.x, x, scalesOf(frame).x));
  const curve: Curve = {
    f: (x) => (Number.isNaN(original.f(x)) ? Number.NaN : formula.f(x)),
    overflows: (x) => (Number.isNaN(original.f(x)) ? original : formula).overflows(x),
    suspects: (scale) =>
      [
        ...formula.suspects(scale).filter(({ x }) => !isBreak(x)),
        ...breaks.map(({ x }) => ({ x, value: Number.NaN })),
      ].sort((a, b) => a.x - b.x),
  };
  const trace = traceCurve(curve, frame, landmarks);
  // Where the slope has a limit on a side and yet breaks, there is no slope.
  for (const at of trace.breaks) {
    if (!Number.isNaN(at.left) || !Number.isNaN(at.right)) at.value = Number.NaN;
  }
  return trace;
}
