import { nearFrame } from "../../math/frame";
import { tracePath } from "../../math/pen";
import { run } from "../../math/program";
import type { PathLayer } from "../../types/figure/layers/path";
import type { Shape, Sheet } from "./layer";

export function drawPath(layer: PathLayer, { frame, values }: Sheet): Shape[] {
  const ends = layer.over.map((end) => run(end, values));
  if (!ends.every(Number.isFinite)) return [];
  const scope = { ...values };
  const path = (t: number) => {
    scope[layer.variable] = t;
    return { x: run(layer.x, scope), y: run(layer.y, scope) };
  };
  return tracePath(path, [Math.min(...ends), Math.max(...ends)], frame).map((piece) => ({
    kind: layer.filled ? "shading" : "line",
    points: piece.map((point) => nearFrame(point, frame)),
  }));
}
