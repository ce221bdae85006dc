/** What is drawn over the grid: guides, dots and markers, and the curves while they move. */

import { clamp, type Frame, type Point, toPixels } from "../../math/frame";
import type { Line } from "../../math/line";
import { MARKER_FAMILIES, type MarkerFamily } from "../series";
import type { Guide, Mark, Scene } from "./scene";

/** None is a small circle, which on a curve means an open or a closed end. */
export const MARKER_SHAPES = {
  zeros: "M-4.5 -4.5h9v9h-9z",
  extrema: "M0 -7L6.5 4.5H-6.5z",
  inflections: "M0 -6.5L6.5 0L0 6.5L-6.5 0z",
  singularities: "M-5 -5L5 5M5 -5L-5 5",
} satisfies Record<MarkerFamily, string>;

/** More markers of a family than this would bury the curve. */
const MOST_MARKERS = 120;

interface Props {
  scene: Scene;
  shown: ReadonlySet<string>;
  withLines: boolean;
}

export function Drawing({ scene, shown, withLines }: Props) {
  const { frame, guides } = scene;
  const curves = scene.curves.toReversed();
  const marks = (Object.keys(MARKER_FAMILIES) as MarkerFamily[])
    .filter((family) => shown.has(family))
    .map((family) => scene.marks(family))
    .flatMap((found) => (found.length > MOST_MARKERS ? [] : found));
  return (
    <svg class="ab-drawing" aria-hidden="true">
      <svg aria-hidden="true" width={frame.width} height={frame.height}>
        {guides.map((guide, index) => (
          <path
            key={index}
            class={guide.annotation.kind === "band" ? "ab-band" : "ab-guide"}
            d={guidePath(guide, frame)}
          />
        ))}
        {withLines &&
          curves.map(({ series, line }) => (
            <path
              key={series.id}
              class="ab-line"
              data-series={series.id}
              d={linePath(line, frame)}
              stroke={`var(--ab-series-${series.color})`}
              stroke-width={series.width}
              stroke-dasharray={series.dashes.join(" ")}
            />
          ))}
      </svg>
      {marks.map((mark, index) => (
        <Marker key={index} mark={mark} frame={frame} />
      ))}
      {curves.map(({ series, dots }) => (
        <g
          key={series.id}
          data-series={series.id}
          style={{ color: `var(--ab-series-${series.color})` }}
        >
          {dots.map((dot, index) => (
            <circle
              key={index}
              class={dot.open ? "ab-dot-open" : "ab-dot"}
              r={4.5}
              {...centre(dot, frame)}
            />
          ))}
        </g>
      ))}
    </svg>
  );
}

export function centre(point: Point, frame: Frame) {
  const { x, y } = toPixels(point, frame);
  return { cx: x, cy: y };
}

function Marker({ mark, frame }: { mark: Mark; frame: Frame }) {
  const { x, y } = toPixels(mark, frame);
  const shared = { class: "ab-marker", "data-family": mark.family, "data-kind": mark.kind };
  if (mark.family !== "singularities") {
    const turn = mark.kind === "minimum" ? 180 : 0;
    return (
      <path
        {...shared}
        d={MARKER_SHAPES[mark.family]}
        transform={`translate(${x} ${y}) rotate(${turn})`}
      />
    );
  }
  // The cross sits on the axis, where it leaves the open and closed dots to be seen.
  const foot = clamp(toPixels({ x: 0, y: 0 }, frame).y, [0, frame.height]);
  const size = mark.kind !== "pole" && Math.abs(y - foot) < 8 ? 1.6 : 1;
  return (
    <>
      <path
        class="ab-singular-line"
        d={mark.kind === "pole" ? `M${x} 0V${frame.height}` : `M${x} ${y}V${foot}`}
      />
      <path
        {...shared}
        d={MARKER_SHAPES.singularities}
        transform={`translate(${x} ${foot}) scale(${size})`}
      />
    </>
  );
}

function guidePath({ annotation, at, to }: Guide, frame: Frame): string {
  const column = (x: number) => toPixels({ x: clamp(x, frame.x), y: 0 }, frame).x;
  if (annotation.kind === "hline") return `M0 ${toPixels({ x: 0, y: at }, frame).y}H${frame.width}`;
  const upright = `M${column(at)} 0V${frame.height}`;
  return annotation.kind === "band" ? `${upright}H${column(to)}V0z` : upright;
}

function linePath(line: Line, frame: Frame): string {
  let path = "";
  let command = "M";
  line.x.forEach((x, index) => {
    if (x !== null) {
      const at = toPixels({ x, y: line.y[index] ?? 0 }, frame);
      path += `${command}${Math.round(at.x * 20) / 20} ${Math.round(at.y * 20) / 20}`;
    }
    command = x === null ? "M" : "L";
  });
  return path;
}
