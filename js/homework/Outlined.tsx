/** A picture from its bare outline. See homework/pictures.py. */

import { Axes } from "../chart/Axes";
import { Captions } from "../chart/Captions";
import type { Drawn } from "../chart/layers";
import type { Layer, Shape } from "../chart/layers/layer";
import { Shapes } from "../chart/Shapes";
import { formatNumber } from "../math/format";
import { type Frame, type Point, span, toPixels } from "../math/frame";
import { linearScales } from "../quiz/Stage";
import type { Outline, Stroke } from "../types/homework/pictures";

const GRID = 1000;
const SPOKEN = [0.08, 0.22, 0.36, 0.5, 0.64, 0.78, 0.92];

function pointsOf({ points }: Stroke, { x_range, y_range }: Outline["frame"]): Point[] {
  return Array.from({ length: points.length / 2 }, (_, n) => ({
    x: x_range[0] + (span(x_range) * (points[2 * n] ?? 0)) / GRID,
    y: y_range[0] + (span(y_range) * (points[2 * n + 1] ?? 0)) / GRID,
  }));
}

function shapesOf(stroke: Stroke, points: Point[], frame: Frame): Shape[] {
  const { kind, symbol, text } = stroke;
  if (kind === "marker") return points.map((at) => ({ kind, at, symbol }));
  if (kind === "caption") return [{ kind, text, anchors: points.map((p) => toPixels(p, frame)) }];
  return [{ kind, points }];
}

/** For a screen reader: the heights of its lines, from left to right. */
function describe({ frame, strokes }: Outline): string {
  const lines = strokes.filter(({ kind }) => kind === "line").map((s) => pointsOf(s, frame));
  const heights = SPOKEN.flatMap((share) => {
    const x = Number((frame.x_range[0] + share * span(frame.x_range)).toPrecision(3));
    return lines.flatMap((line) => {
      const next = line.findIndex((point) => point.x > x);
      const [a, b] = [line[next - 1], line[next]];
      if (!a || !b) return [];
      const y = a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x);
      const [bottom, top] = frame.y_range;
      const height = y > top ? "off the top" : y < bottom ? "off the bottom" : formatNumber(y, 2);
      return `${height} at ${formatNumber(x, 3)}`;
    });
  });
  return `A graph with height ${heights.join(", ")}.`;
}

export function Outlined({ outline, height }: { outline: Outline; height: number }) {
  const draw = (frame: Frame) => {
    const drawn = outline.strokes.map(
      (stroke): Drawn => ({
        layer: { kind: "path", id: "", style: stroke.style } as Layer,
        shapes: shapesOf(stroke, pointsOf(stroke, outline.frame), frame),
      }),
    );
    return (
      <>
        <Shapes drawn={drawn} frame={frame} />
        <Captions drawn={drawn} frame={frame} />
      </>
    );
  };
  return (
    <Axes scales={linearScales(outline.frame)} height={height} description={describe(outline)}>
      {draw}
    </Axes>
  );
}
