import { nearFrame, type Point, scalesOf } from "../../math/frame";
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

/** Neighbours with no outline between them become one shape, which is far quicker to paint. */
export function mergeBars(shapes: Shape[]): Shape[] {
  const merged: Shape[] = [];
  let row: Point[] | undefined;
  for (const shape of shapes) {
    if (shape.kind !== "shading") {
      merged.push(shape);
      row = undefined;
      continue;
    }
    // A row ends in its right foot, and then its left one again.
    const [foot, start] = [row?.at(-2), shape.points[0]];
    if (row && foot && foot.x === start?.x && foot.y === start.y) {
      row.splice(-2, 2, ...shape.points.slice(1, -1), row[0] as Point);
    } else {
      row = [...shape.points];
      merged.push({ kind: "shading", points: row });
    }
  }
  return merged;
}
