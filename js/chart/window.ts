/** Zooming, panning and fitting a chart's window. All go through the scales. */

import { type Frame, type Point, pairs, type Range, scaled, scalesOf, span } from "../math/frame";
import type { Trace } from "../math/sample";
import type { Scale } from "../math/scale";

type Window = Pick<Frame, "x" | "y">;

/** Doubles still tell the pixels of this range apart. */
function isDrawable(range: Range): boolean {
  const size = Math.max(Math.abs(range[0]), Math.abs(range[1]));
  return size < 1e300 && span(range) > Math.max(1e-300, size * 1e-10);
}

/** `factor` times as wide and high, with what lay at the pixel `from` now at `to`. */
export function moved(frame: Frame, factor: number, from = centreOf(frame), to = from): Window {
  const move = ({ value, length, range, kind }: Scale, before: number, after: number): Range => {
    const end = (place: number) => Number(value(before + (place - after) * factor).toPrecision(14));
    const next: Range = [end(0), end(length)];
    return isDrawable(next) && (kind === "linear" || next[0] > 1e-300) ? next : range;
  };
  const { x, y } = scalesOf(frame);
  return { x: move(x, from.x, to.x), y: move(y, frame.height - from.y, frame.height - to.y) };
}

const centreOf = ({ width, height }: Frame): Point => ({ x: width / 2, y: height / 2 });

/** Moved by shares of its own width and height. */
export const panned = (frame: Frame, right: number, up: number): Window =>
  moved(frame, 1, { x: right * frame.width, y: -up * frame.height }, { x: 0, y: 0 });

/** Heights that show the curve, leaving out the far reaches of a pole or a steep tail. */
export function fittedHeights({ pieces, frame }: Trace): Range {
  const { place } = scalesOf(frame).x;
  const [even, back] = frame.yKind === "log" ? [Math.log, Math.exp] : [Number, Number];
  const stretches = pieces
    .flatMap((piece) => [...pairs(piece)])
    .map(([a, b]) => ({ y: even(a.y), width: place(b.x) - place(a.x) }))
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
  const half = (even(frame.y[1]) - even(frame.y[0])) / 2;
  const choices = [scaled(trimmed, 1.16), scaled(whole, 1.16), [whole[0] - half, whole[0] + half]];
  return choices.map(([lo, hi]): Range => [back(lo), back(hi)]).find(isDrawable) ?? frame.y;
}
