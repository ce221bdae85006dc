/** Styles and shapes, in SVG's terms. */

import { type Frame, type Point, toPixels } from "../math/frame";
import type { Style } from "../types/figure/layers/base";
import type { MarkerSymbol } from "./layers/layer";

const SERIES_COLORS = 6;
/** The opacity of shading, as in figure/shapes.py. */
const SHADE = 0.18;
const CIRCLE = "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0";

/** Each is drawn from its centre. */
export const SYMBOLS: Record<MarkerSymbol, string> = {
  dot: CIRCLE,
  ring: CIRCLE,
  speck: "m-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0",
  square: "m-4.5 -4.5h9v9h-9z",
  up: "m0 -7l6.5 11.5h-13z",
  down: "m0 7l6.5 -11.5h-13z",
  diamond: "m0 -6.5l6.5 6.5l-6.5 6.5l-6.5 -6.5z",
  cross: "m-5 -5l10 10m0 -10l-10 10",
};

export const paint = (color: Style["color"]): string =>
  `var(--ab-${typeof color === "number" ? `series-${color % SERIES_COLORS}` : color})`;

export const stroke = ({ color, width, dashes, opacity }: Style) => ({
  class: "ab-line",
  stroke: paint(color),
  "stroke-width": width,
  "stroke-dasharray": dashes.join(" "),
  "stroke-opacity": opacity,
});

export const shading = ({ color, opacity }: Style) => ({
  class: "ab-shading",
  fill: paint(color),
  "fill-opacity": SHADE * opacity,
});

export const marker = ({ color, opacity }: Style, symbol: MarkerSymbol) => ({
  class: "ab-point",
  "data-symbol": symbol,
  color: paint(color),
  opacity,
});

export function pathOf(points: readonly Point[], frame: Frame): string {
  let path = "";
  for (const point of points) {
    const { x, y } = toPixels(point, frame);
    path += `${path ? "L" : "M"}${Math.round(x * 20) / 20} ${Math.round(y * 20) / 20}`;
  }
  return path;
}
