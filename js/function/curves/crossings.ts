/** Where the curves in view meet, found as the zeros of their differences. No DOM here. */

import { type Curve, curveFamily, type Values } from "../../math/curve";
import { type Frame, inFrame, scalesOf } from "../../math/frame";
import { crossingsOf } from "../../math/marks";
import { traceCurve } from "../../math/sample";
import type { CurveLayer } from "../../types/figure/layers/curve";
import type { Mark, TracedSeries } from "../chart/scene";
import { CROSSINGS } from "../series";

/** A difference smaller than this share of the heights may be rounding. */
const NOISE = 1e-11;
/** Curves that stay that close for so many pixels run together, and do not cross. */
const REACH = 12;

type Family = (values: Values) => Curve;
const differences = new WeakMap<CurveLayer, WeakMap<CurveLayer, Family>>();

function difference(f: CurveLayer, g: CurveLayer): Family {
  const known = differences.get(f) ?? new WeakMap<CurveLayer, Family>();
  const family = known.get(g) ?? curveFamily(["sub", f.y, g.y], f.variable);
  differences.set(f, known.set(g, family));
  return family;
}

export function crossingsAmong(curves: readonly TracedSeries[], values: Values): Mark[] {
  return curves.flatMap((f, index) =>
    curves.slice(index + 1).flatMap((g) => crossingsBetween(f, g, values)),
  );
}

function crossingsBetween(f: TracedSeries, g: TracedSeries, values: Values): Mark[] {
  const { frame } = f.trace;
  const gap = difference(f.series, g.series)(values);
  const isApart = (x: number) =>
    Math.abs(gap.f(x)) > NOISE * Math.max(Math.abs(f.trace.f(x)), Math.abs(g.trace.f(x)));
  const isIsolated = (x: number) => {
    const step = REACH * scalesOf(frame).x.pixel(x);
    const sides = [x - step, x + step, x - step / 7, x + step / 7];
    return sides.some(isApart) && !sides.slice(0, 2).some((at) => gap.f(at) === 0);
  };
  return crossingsOf(traceCurve(gap, aboutZero(frame)), 0)
    .filter(isIsolated)
    .map((x): Mark => {
      // At the end of a domain, rounding may leave one of the two with no value.
      const y = [f, g].map(({ trace }) => trace.f(x)).find(Number.isFinite) ?? Number.NaN;
      return { x, y, family: CROSSINGS, kind: "crossing", of: [f.series, g.series] };
    })
    .filter((mark) => inFrame(mark, frame));
}

function aboutZero(frame: Frame): Frame {
  const half = (frame.y[1] - frame.y[0]) / 2;
  return { ...frame, y: [-half, half], yKind: "linear" };
}
