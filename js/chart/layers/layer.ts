/** What every layer shares. Each kind is declared, and described, in figure/layers/. */

import type { Values } from "../../math/curve";
import { clamp, type Frame, type Point, type Range } from "../../math/frame";
import { compile, type Program, run } from "../../math/program";
import type { Trace } from "../../math/sample";
import type { Figure } from "../../types/figure/figure";
import type { CurveLayer } from "../../types/figure/layers/curve";
import type { PointsLayer } from "../../types/figure/layers/points";

export type Layer = Figure["layers"][number];
export type MarkerSymbol = PointsLayer["symbol"];

/** What a layer comes to at given values. Points are in the figure's units, anchors in pixels. */
export type Shape =
  | { kind: "line" | "shading"; points: readonly Point[] }
  | { kind: "marker"; at: Point; symbol: MarkerSymbol }
  | { kind: "caption"; text: string; anchors: readonly Point[] }
  | { kind: "handle"; at: Point; values: Values };

export interface Sheet {
  frame: Frame;
  values: Values;
  /** Undefined for a curve that is out of view, or cannot be run. */
  trace(curve: CurveLayer): Trace | undefined;
}

/** Undefined unless both coordinates are finite. */
export function pointOf(x: Program | null, y: Program | null, values: Values): Point | undefined {
  const point = { x: run(x, values), y: run(y, values) };
  return Number.isFinite(point.x) && Number.isFinite(point.y) ? point : undefined;
}

/** What shows of a stretch of x, whichever end is given first. No stretch is all of x. */
export function inView(
  over: readonly [Program, Program] | null,
  { frame, values }: Pick<Sheet, "frame" | "values">,
): Range | undefined {
  const ends = over?.map((end) => clamp(run(end, values), frame.x)) ?? frame.x;
  const [lo, hi] = [Math.min(...ends), Math.max(...ends)];
  return lo < hi ? [lo, hi] : undefined;
}

export const caption = (text: string, anchors: readonly Point[]): Shape[] =>
  text && anchors.length ? [{ kind: "caption", text, anchors }] : [];

/** A program as a function of the two named axes. It is NaN throughout if it cannot be run. */
export function overPlane(program: Program, [across, up]: readonly [string, string], at: Values) {
  // It runs thousands of times a frame, so all that does not vary is worked out first.
  const put = (part: Program): Program => {
    if (typeof part === "number") return part;
    if (typeof part === "string")
      return part === across ? "x" : part === up ? "y" : (at[part] ?? NaN);
    const [operation, ...rest] = part;
    const parts = rest.map(put);
    if (parts.every((each) => typeof each === "number")) return compile([operation, ...parts])({});
    const [base = 0, power] = parts;
    if (operation === "mul") return parts.reduce((product, each) => ["mul", product, each]);
    if (operation === "pow" && typeof base === "string" && (power === 2 || power === 3))
      return ["mul", base, power === 2 ? base : ["mul", base, base]];
    return [operation, ...parts];
  };
  const scope = { x: 0, y: 0 };
  try {
    const compiled = compile(put(program));
    return (x: number, y: number): number => {
      scope.x = x;
      scope.y = y;
      return compiled(scope);
    };
  } catch {
    return () => Number.NaN;
  }
}
