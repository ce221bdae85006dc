import {
  type Frame,
  inFrame,
  nearFrame,
  type Point,
  scalesOf,
  toPixels,
  within,
} from "../../math/frame";
import { tracePath } from "../../math/pen";
import { run } from "../../math/program";
import type { LineLayer } from "../../types/figure/layers/line";
import { caption, pointOf, type Shape, type Sheet } from "./layer";

export function drawLine(layer: LineLayer, { frame, values }: Sheet): Shape[] {
  if (layer.y === null) return upright(run(layer.x, values), layer.label, frame);
  if (layer.x === null) return level(run(layer.y, values), layer.label, frame);
  const from = pointOf(layer.x, layer.y, values);
  const to = layer.to && pointOf(...layer.to, values);
  const slope = run(layer.slope, values);
  if (!from || (layer.to ? !to : !Number.isFinite(slope))) return [];
  const beside = to ? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } : from;
  return [
    { kind: "line", points: to ? segment(from, to, frame) : lineThrough(from, slope, frame) },
    ...caption(layer.label, inFrame(beside, frame) ? [toPixels(beside, frame)] : []),
  ];
}

function upright(x: number, label: string, frame: Frame): Shape[] {
  if (!within(x, frame.x)) return [];
  const points = frame.y.toReversed().map((y) => ({ x, y }));
  return [{ kind: "line", points }, ...caption(label, uprightAnchors(x, frame))];
}

function level(y: number, label: string, frame: Frame): Shape[] {
  if (!within(y, frame.y)) return [];
  const row = toPixels({ x: frame.x[0], y }, frame).y;
  const anchors = [1, 0, 0.75, 0.25, 0.5].map((share) => ({ x: share * frame.width, y: row }));
  return [{ kind: "line", points: frame.x.map((x) => ({ x, y })) }, ...caption(label, anchors)];
}

export function uprightAnchors(x: number, frame: Frame): Point[] {
  const column = scalesOf(frame).x.place(x);
  return [0, 1, 0.25, 0.75, 0.5].map((share) => ({ x: column, y: share * frame.height }));
}

export function lineThrough({ x, y }: Point, slope: number, frame: Frame): Point[] {
  const end = (at: number) => ({ x: at, y: y + slope * (at - x) });
  return segment(end(frame.x[0]), end(frame.x[1]), frame);
}

/** Sampled if it bends, as on a log scale, or strays further than a browser can draw. */
export function segment(from: Point, to: Point, frame: Frame): Point[] {
  const { x, y } = scalesOf(frame);
  const [start, end] = [nearFrame(from, frame), nearFrame(to, frame)];
  const isNear = start.x === from.x && start.y === from.y && end.x === to.x && end.y === to.y;
  const isLinear = x.kind === "linear" && y.kind === "linear";
  if (from.x === to.x || from.y === to.y || (isNear && isLinear)) return [start, end];
  const [first, last] = [x.place(start.x), x.place(end.x)];
  const path = (share: number) => {
    const at = x.value(first + (last - first) * share);
    return { x: at, y: from.y + ((to.y - from.y) * (at - from.x)) / (to.x - from.x) };
  };
  return tracePath(path, [0, 1], frame, 8).flatMap((piece) =>
    piece.map((point) => nearFrame(point, frame)),
  );
}
