import { nearFrame, span } from "../../math/frame";
import { roundStep } from "../../math/ticks";
import type { PolarGridLayer } from "../../types/figure/layers/polar_grid";
import type { Shape, Sheet } from "./layer";

const SPOKES = 12;
const POINTS = 120;
const RING_PIXELS = 62;
const MOST_RINGS = 40;

export function drawPolarGrid(_: PolarGridLayer, { frame }: Sheet): Shape[] {
  const far = Math.hypot(...[frame.x, frame.y].map(([lo, hi]) => Math.max(-lo, hi)));
  const step = roundStep(Math.max((RING_PIXELS * span(frame.y)) / frame.height, far / MOST_RINGS));
  const at = (r: number, turns: number) => ({
    x: r * Math.cos(2 * Math.PI * turns),
    y: r * Math.sin(2 * Math.PI * turns),
  });
  const count = (length: number) => Array.from({ length }, (_, index) => index);
  return [
    ...count(far / step).map((ring) =>
      count(POINTS + 1).map((index) => nearFrame(at((ring + 1) * step, index / POINTS), frame)),
    ),
    ...count(SPOKES).map((spoke) => [at(0, 0), at(far, spoke / SPOKES)]),
  ].map((points) => ({ kind: "line", points }));
}
