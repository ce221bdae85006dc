import { nearFrame, type Point, span } from "../../math/frame";
import { run } from "../../math/program";
import type { RingLayer } from "../../types/figure/layers/ring";
import type { Shape, Sheet } from "./layer";

/** How flat a circle looks. */
const SLANT = 0.22;
const HALF = 32;

export function drawRing(layer: RingLayer, { frame, values }: Sheet): Shape[] {
  const parts = [layer.x, layer.y, layer.radius, layer.hole ?? 0, layer.length ?? 0];
  const numbers = parts.map((part) => run(part, values));
  if (!numbers.every(Number.isFinite) || frame.xKind === "log" || frame.yKind === "log") return [];
  const [x = 0, y = 0, radius = 0, hole = 0, length = 0] = numbers;
  const ratio = span(frame.y) / frame.height / (span(frame.x) / frame.width);
  const depth = SLANT * (layer.upright ? ratio : 1 / ratio);

  const circle = (size: number, shift = 0): Point[] =>
    Array.from({ length: 2 * HALF + 1 }, (_, k) => {
      const across = Math.abs(size) * Math.cos((Math.PI * k) / HALF);
      const along = Math.abs(size) * depth * Math.sin((Math.PI * k) / HALF) + shift;
      const [dx, dy] = layer.upright ? [across, along] : [along, across];
      return nearFrame({ x: x + dx, y: y + dy }, frame);
    });
  const line = (points: Point[]): Shape => ({ kind: "line", points });

  const rim = circle(radius, Math.min(length, 0));
  if (layer.length !== null) {
    const top = circle(radius, Math.max(length, 0));
    return [
      { kind: "shading", points: [...top.slice(0, HALF + 1), ...rim.slice(HALF)] },
      line([...top, ...rim]),
      line([top, rim].flatMap((end) => end.slice(HALF, HALF + 1))),
    ];
  }
  if (layer.hole === null) return [line(rim)];
  const inner = circle(hole);
  return [{ kind: "shading", points: [...rim, ...inner.toReversed()] }, line(rim), line(inner)];
}
