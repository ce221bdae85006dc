/** From layers to shapes. No DOM here. */

import type { Frame } from "../../math/frame";
import { run } from "../../math/program";
import { symbolsIn } from "../../math/reader";
import { drawArea } from "./area";
import { drawArrow } from "./arrow";
import { drawBars, mergeBars } from "./bars";
import { drawContour } from "./contour";
import { drawCurve, sheetOf } from "./curve";
import { drawField, drawSolution } from "./field";
import { drawHandle } from "./handle";
import { drawLabel } from "./label";
import type { Layer, Shape, Sheet } from "./layer";
import { drawLine } from "./line";
import { drawPath } from "./path";
import { drawPoints } from "./points";
import { drawPolarGrid } from "./polarGrid";
import { drawRing } from "./ring";

/** As in figure/layers/base.py. */
const INDEX = "#";
const MOST_REPEATS = 10_000;

type Draw<Kind> = (layer: Extract<Layer, { kind: Kind }>, sheet: Sheet) => Shape[];

const DRAW: { [Kind in Layer["kind"]]: Draw<Kind> } = {
  area: drawArea,
  arrow: drawArrow,
  bars: drawBars,
  contour: drawContour,
  curve: drawCurve,
  field: drawField,
  handle: drawHandle,
  label: drawLabel,
  line: drawLine,
  path: drawPath,
  points: drawPoints,
  ring: drawRing,
  polar_grid: drawPolarGrid,
  solution: drawSolution,
};

export interface Drawn {
  layer: Layer;
  shapes: Shape[];
}

/** A layer of data reads only its own columns, so a slider's drag need not draw it again. */
const lastDrawn = new WeakMap<Layer, { frame: Frame; drawn: Drawn }>();

function readsOnlyColumns(layer: Layer): boolean {
  if (layer.kind !== "points" && layer.kind !== "line") return false;
  const more = layer.kind === "line" ? [layer.slope, ...(layer.to ?? [])] : [];
  const names = [layer.x, layer.y, layer.when, layer.repeat, ...more].flatMap((each) =>
    symbolsIn(each ?? 0),
  );
  return names.length > 0 && names.every((name) => name in layer.columns);
}

export function drawLayers(layers: readonly Layer[], sheet: Sheet): Drawn[] {
  return layers.map((layer) => {
    const last = lastDrawn.get(layer);
    if (last?.frame === sheet.frame) return last.drawn;
    const drawn = drawLayer(layer, layers, sheet);
    if (readsOnlyColumns(layer)) lastDrawn.set(layer, { frame: sheet.frame, drawn });
    return drawn;
  });
}

function drawLayer(layer: Layer, layers: readonly Layer[], sheet: Sheet): Drawn {
  const shapes = repeats(layer, layers, sheet)
    .filter(({ values }) => run(layer.when, values) > 0)
    .flatMap((each) => (DRAW[layer.kind] as Draw<string>)(layer as never, each));
  return { layer, shapes: layer.kind === "bars" ? mergeBars(shapes) : shapes };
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
