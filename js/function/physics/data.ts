/** The measurements that are drawn over the model. */

import type { Point } from "../../math/frame";
import type { Figure } from "../../types/figure/figure";
import type { PhysicsContent } from "../../types/widgets/function/physics";

/** The id that lesson/data.py gives. */
export const DATA = "data";

export function withData(figure: Figure | undefined, { data }: PhysicsContent): Figure | undefined {
  return figure && data.length ? { ...figure, layers: [...figure.layers, ...data] } : figure;
}

/** `error` is 0 for a point with no error bar. */
export function pointsOf(figure: Figure | undefined): (Point & { error: number })[] {
  const layers = figure?.layers.filter((layer) => layer.switch?.id === DATA) ?? [];
  const { "#x": xs = [], "#y": ys = [], "#error": errors = [] } = layers.at(-1)?.columns ?? {};
  return xs.map((x, row) => ({ x, y: ys[row] ?? Number.NaN, error: errors[row] ?? 0 }));
}
