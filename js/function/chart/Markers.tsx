/** The curves' zeros, extrema, inflections, singularities and crossings. */

import type { MarkerSymbol } from "../../chart/layers/layer";
import { SYMBOLS } from "../../chart/paint";
import { clamp, type Frame, toPixels } from "../../math/frame";
import type { Mark, Scene } from "./scene";

export const FAMILY_SYMBOLS: Record<Mark["family"], MarkerSymbol> = {
  crossings: "dot",
  zeros: "square",
  extrema: "up",
  inflections: "diamond",
  singularities: "cross",
};

/** More markers of a family than this would bury the curve. */
const MOST_MARKERS = 120;

export function Markers({ scene, shown }: { scene: Scene; shown: ReadonlySet<string> }) {
  const marks = (Object.keys(FAMILY_SYMBOLS) as Mark["family"][])
    .filter((family) => shown.has(family))
    .map((family) => scene.marksOfAll(family))
    .flatMap((found) => (found.length > MOST_MARKERS ? [] : found));
  return (
    <>
      {marks.map((mark, index) => (
        <Marker key={index} mark={mark} frame={scene.frame} />
      ))}
    </>
  );
}

function Marker({ mark, frame }: { mark: Mark; frame: Frame }) {
  const { x, y } = toPixels(mark, frame);
  const shared = {
    class: "ab-marker",
    "data-family": mark.family,
    "data-kind": mark.kind,
    d: `M0 0${SYMBOLS[mark.kind === "minimum" ? "down" : FAMILY_SYMBOLS[mark.family]]}`,
  };
  if (mark.family !== "singularities")
    return <path {...shared} transform={`translate(${x} ${y})`} />;
  // The cross sits on the axis, where it leaves the open and closed dots to be seen.
  const foot = clamp(toPixels({ x: 0, y: 0 }, frame).y, [0, frame.height]);
  const size = mark.kind !== "pole" && Math.abs(y - foot) < 8 ? 1.6 : 1;
  return (
    <>
      <path
        class="ab-singular-line"
        d={mark.kind === "pole" ? `M${x} 0V${frame.height}` : `M${x} ${y}V${foot}`}
      />
      <path {...shared} transform={`translate(${x} ${foot}) scale(${size})`} />
    </>
  );
}
