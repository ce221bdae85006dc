import type { Layer } from "./layers/layer";
import { marker, SYMBOLS, shading, stroke } from "./paint";

/** A sample of a layer, for a box 22 by 16 about the origin. */
export function LegendKey({ layer }: { layer: Layer }) {
  const { kind, style } = layer;
  if (kind === "area" || kind === "bars" || (kind === "path" && layer.filled))
    return <path d="M-7 -7H7V7H-7z" {...shading(style)} />;
  if (kind === "points" || kind === "handle") {
    const symbol = kind === "points" ? layer.symbol : "dot";
    return <path d={`M0 0${SYMBOLS[symbol]}`} {...marker(style, symbol)} />;
  }
  return (
    <path d={kind === "line" && layer.y === null ? "M0 -7V7" : "M-11 0H11"} {...stroke(style)} />
  );
}
