/** From layers to shapes. No DOM here. */

import { run } from "../../math/program";
import { drawArea } from "./area";
import { drawBars } from "./bars";
import { drawCurve, sheetOf } from "./curve";
import { drawHandle } from "./handle";
import { drawLabel } from "./label";
import type { Layer, Shape, Sheet } from "./layer";
import { drawLine } from "./line";
import { drawPath } from "./path";
import { drawPoints } from "./points";
import { drawRing } from "./ring";

/** As in figure/layers/base.py. */
const INDEX = "#";
const MOST_REPEATS = 10_000;

type Draw<Kind> = (layer: Extract<Layer, { kind: Kind }>, sheet: Sheet) => Shape[];

const DRAW: { [Kind in Layer["kind"]]: Draw<Kind> } = {
  area: drawArea,
  bars: drawBars,
  curve: drawCurve,
  handle: drawHandle,
  label: drawLabel,
  line: drawLine,
  path: drawPath,
  points: drawPoints,
  ring: drawRing,
};

export interface Drawn {
  layer: Layer;
  shapes: Shape[];
}

export function drawLayers(layers: readonly Layer[], sheet: Sheet): Drawn[] {
  return layers.map((layer) => ({
    layer,
    shapes: repeats(layer, layers, sheet)
      .filter(({ values }) => run(layer.when, values) > 0)
      .flatMap((each) => (DRAW[layer.kind] as Draw<string>)(layer as never, each)),
  }));
}

export const isRepeated = ({ repeat, columns }: Layer): boolean =>
  repeat !== 1 || Object.keys(columns).length > 0;

function repeats(layer: Layer, layers: readonly Layer[], sheet: Sheet): Sheet[] {
  if (!isRepeated(layer)) return [sheet];
  const columns = Object.entries(layer.columns);
  const count = columns.length
    ? Math.min(...columns.map(([, column]) => column.length))
    : run(layer.repeat, sheet.values);
  return Array.from({ length: Math.min(count, MOST_REPEATS) }, (_, index) => {
    const values: Record<string, number> = { ...sheet.values, [INDEX]: index };
    for (const [name, column] of columns) values[name] = column[index] ?? Number.NaN;
    return sheetOf(layers, values, sheet.frame);
  });
}
