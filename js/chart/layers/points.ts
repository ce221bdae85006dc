import { inFrame } from "../../math/frame";
import type { PointsLayer } from "../../types/figure/layers/points";
import { pointOf, type Shape, type Sheet } from "./layer";

export function drawPoints({ x, y, symbol }: PointsLayer, { frame, values }: Sheet): Shape[] {
  const at = pointOf(x, y, values);
  return at && inFrame(at, frame) ? [{ kind: "marker", at, symbol }] : [];
}
