import { fromPixels, nearFrame, toPixels } from "../../math/frame";
import type { ArrowLayer } from "../../types/figure/layers/arrow";
import { pointOf, type Shape, type Sheet } from "./layer";

/** From the tip, in pixels. */
const BARB = { back: 9, aside: 5 };

export function drawArrow(layer: ArrowLayer, { frame, values }: Sheet): Shape[] {
  const [from, along] = [pointOf(layer.x, layer.y, values), pointOf(layer.dx, layer.dy, values)];
  if (!from || !along) return [];
  const to = { x: from.x + along.x, y: from.y + along.y };
  const [tail, far] = [toPixels(from, frame), toPixels(to, frame)];
  const length = Math.hypot(far.x - tail.x, far.y - tail.y);
  if (!(length > 1e-6 && length < 1e6)) return [];
  const [u, v] = [(far.x - tail.x) / length, (far.y - tail.y) / length];
  const [tip, head] = layer.shaft ? [far, to] : [tail, nearFrame(from, frame)];
  const barb = (aside: number) =>
    fromPixels(
      { x: tip.x - BARB.back * u - aside * v, y: tip.y - BARB.back * v + aside * u },
      frame,
    );
  return [
    { kind: "line", points: [nearFrame(from, frame), head] },
    { kind: "line", points: [barb(BARB.aside), head, barb(-BARB.aside)] },
  ];
}
