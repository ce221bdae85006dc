import { inFrame, nearFrame, type Point, type Range, span } from "../../math/frame";
import { euler, solve } from "../../math/ode";
import { run } from "../../math/program";
import { multiple, roundStep } from "../../math/ticks";
import type { FieldLayer, SolutionLayer } from "../../types/figure/layers/field";
import { overPlane, pointOf, type Shape, type Sheet } from "./layer";

/** In pixels. */
const SPACING = 28;
const HALF_DASH = 7;

export function drawField(layer: FieldLayer, { frame, values }: Sheet): Shape[] {
  const rate = overPlane(layer.rate, layer.axes, values);
  const [dx, dy] = [span(frame.x) / frame.width, span(frame.y) / frame.height];
  const dash = (x: number, y: number): Shape[] => {
    const angle = Math.atan((rate(x, y) * dx) / dy);
    if (Number.isNaN(angle)) return [];
    const [u, v] = [HALF_DASH * dx * Math.cos(angle), HALF_DASH * dy * Math.sin(angle)];
    return [
      { kind: "line", points: [-1, 1].map((side) => ({ x: x + side * u, y: y + side * v })) },
    ];
  };
  const rows = lattice(frame.y, SPACING * dy);
  return lattice(frame.x, SPACING * dx).flatMap((x) => rows.flatMap((y) => dash(x, y)));
}

function lattice([lo, hi]: Range, rough: number): number[] {
  const step = roundStep(rough);
  const first = Math.ceil(lo / step);
  const length = Math.floor(hi / step) - first + 1;
  return Array.from({ length }, (_, index) => multiple(first + index, step));
}

export function drawSolution(layer: SolutionLayer, { frame, values }: Sheet): Shape[] {
  const start = pointOf(layer.x, layer.y, values);
  if (!start) return [];
  const rate = overPlane(layer.rate, layer.axes, values);
  const line = (points: Point[]): Shape => ({
    kind: "line",
    points: points.map((point) => nearFrame(point, frame)),
  });
  if (layer.step === null) {
    const ends = [Math.min(start.x, frame.x[0]), Math.max(start.x, frame.x[1])];
    return ends.map((end) => line(solve(rate, start, end, span(frame.y)).points));
  }
  const points = euler(rate, start, run(layer.step, values), run(layer.steps, values));
  const rings = points.slice(1).filter((at) => inFrame(at, frame));
  return [line(points), ...rings.map((at): Shape => ({ kind: "marker", at, symbol: "ring" }))];
}
