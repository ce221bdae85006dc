import { nearFrame, scalesOf } from "../../math/frame";
import { run } from "../../math/program";
import type { BarsLayer } from "../../types/figure/layers/bars";
import type { Shape, Sheet } from "./layer";
import { segment } from "./line";

/** In pixels. The outlines of thinner bars would run together, and be slow to paint. */
const THINNEST_OUTLINED = 2;

export function drawBars(layer: BarsLayer, { frame, values }: Sheet): Shape[] {
  const [left, right, base] = [
    run(layer.left, values),
    run(layer.right, values),
    run(layer.base, values),
  ];
  const top = run(layer.top, values);
  const rightTop = layer.right_top === null ? top : run(layer.right_top, values);
  if (![left, right, base, top, rightTop].every(Number.isFinite)) return [];
  const foot = (x: number) => nearFrame({ x, y: base }, frame);
  const lid = segment({ x: left, y: top }, { x: right, y: rightTop }, frame);
  const points = [foot(left), ...lid, foot(right), foot(left)];
  const { x } = scalesOf(frame);
  const shading: Shape = { kind: "shading", points };
  if (Math.abs(x.place(right) - x.place(left)) < THINNEST_OUTLINED) return [shading];
  return [shading, { kind: "line", points }];
}
