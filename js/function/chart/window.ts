/** Zooming, panning and fitting the chart's window. */

import { middle, type Point, pairs, type Range, scaled, span } from "../../math/frame";
import type { Trace } from "../../math/sample";
import type { Window } from "../store";

/** Doubles still tell the pixels of this range apart. */
export function isDrawable(range: Range): boolean {
  const size = Math.max(Math.abs(range[0]), Math.abs(range[1]));
  return size < 1e300 && span(range) > Math.max(1e-300, size * 1e-10);
}

export function zoomed(window: Window, factor: number, about?: Point): Window {
  const zoom = (range: Range, centre = middle(range)): Range => {
    const next: Range = [
      centre + (range[0] - centre) * factor,
      centre + (range[1] - centre) * factor,
    ];
    return isDrawable(next) ? next : range;
  };
  return { x: zoom(window.x, about?.x), y: zoom(window.y, about?.y) };
}

/** Moved by shares of its own width and height. */
export function panned({ x, y }: Window, right: number, up: number): Window {
  const shift = (range: Range, share: number): Range => [
    range[0] + span(range) * share,
    range[1] + span(range) * share,
  ];
  return { x: shift(x, right), y: shift(y, up) };
}

/** Heights that show the curve, leaving out the far reaches of a pole or a steep tail. */
export function fittedHeights({ pieces, frame }: Trace): Range {
  const stretches = pieces
    .flatMap((piece) => [...pairs(piece)].map(([a, b]) => ({ y: a.y, width: b.x - a.x })))
    .filter(({ y }) => Number.isFinite(y))
    .sort((a, b) => a.y - b.y);
  const total = stretches.reduce((sum, { width }) => sum + width, 0);
  const quantile = (share: number) => {
    let passed = 0;
    const reached = ({ width }: { width: number }) => {
      passed += width;
      return passed >= share * total;
    };
    return (stretches.find(reached) ?? stretches.at(-1))?.y ?? Number.NaN;
  };
  const whole: Range = [quantile(0), quantile(1)];
  const usual = scaled([quantile(0.05), quantile(0.95)], 4);
  const trimmed: Range = [Math.max(whole[0], usual[0]), Math.min(whole[1], usual[1])];
  const level: Range = [whole[0] - span(frame.y) / 2, whole[0] + span(frame.y) / 2];
  const choices = [scaled(trimmed, 1.16), scaled(whole, 1.16), level];
  return choices.find(isDrawable) ?? frame.y;
}
