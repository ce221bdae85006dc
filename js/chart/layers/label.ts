import { inFrame, toPixels } from "../../math/frame";
import type { LabelLayer } from "../../types/figure/layers/label";
import { caption, pointOf, type Shape, type Sheet } from "./layer";

export function drawLabel({ x, y, label }: LabelLayer, { frame, values }: Sheet): Shape[] {
  const at = pointOf(x, y, values);
  return at && inFrame(at, frame) ? caption(label, [toPixels(at, frame)]) : [];
}
