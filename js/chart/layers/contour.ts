import { chordsOf } from "../../math/contour";
import { fromPixels, span, toPixels } from "../../math/frame";
import type { ContourLayer } from "../../types/figure/layers/contour";
import { caption, overPlane, type Shape, type Sheet } from "./layer";

/** As in figure/layers/contour.py. */
const TOO_FINE = "Some detail is too fine to draw. Zoom in.";

export function drawContour(layer: ContourLayer, { frame, values }: Sheet): Shape[] {
  const f = overPlane(layer.height, layer.axes, values);
  const [dx, dy] = [span(frame.x) / frame.width, span(frame.y) / frame.height];
  const { chords, isResolved } = chordsOf(
    (x, y) => f(frame.x[0] + x * dx, frame.y[1] - y * dy),
    frame,
    [[0, 0] as const, ...layer.landmarks].map(([x, y]) => toPixels({ x, y }, frame)),
  );
  return [
    ...chords.map(
      (ends): Shape => ({ kind: "line", points: ends.map((end) => fromPixels(end, frame)) }),
    ),
    ...caption(isResolved ? "" : TOO_FINE, [{ x: frame.width / 2, y: 20 }]),
  ];
}
