import { clamp } from "./frame";
import type { Scale } from "./scale";
import { roundest } from "./search";

const SNAP_PIXELS = 5;

/** The stop under the pointer if there is one, else the roundest number within `pixels`. */
export function snapped(
  scale: Scale,
  value: number,
  stops: readonly number[],
  pixels: number,
): number {
  const pixel = scale.pixel(value);
  const distance = (stop: number) => Math.abs(stop - value) / pixel;
  // Of stops within a pixel of each other, the first wins.
  const [nearest] = stops
    .filter((stop) => distance(stop) < SNAP_PIXELS)
    .sort((a, b) => Math.round(distance(a) - distance(b)));
  return nearest ?? clamp(roundest(value, pixel * pixels), scale.range);
}
