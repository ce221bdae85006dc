import { nearFrame } from "../../math/frame";
import { run } from "../../math/program";
import type { BarsLayer } from "../../types/figure/layers/bars";
import type { Shape, Sheet } from "./layer";
import { segment } from "./line";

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
  return [
    { kind: "shading", points },
    { kind: "line", points },
  ];
}
