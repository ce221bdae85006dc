/** A sketch is a graph: points from left to right, joined by straight lines. */

import { beadsAlong, type Frame, inFrame, type Point, span, toPixels } from "../math/frame";
import type { Trace } from "../math/sample";

/** How far a sketch may stray, and how finely it is compared, as shares of the frame. */
const REACH = 0.05;
const STEP = 0.01;
/** How much of it has to be that near. */
export const LEAST_SHARE = 0.8;
const MIN_WIDTH = 0.3;

/** Add a point. Whatever lay between it and `from`, the pen's last place, is drawn over. */
export function drawTo(sketch: readonly Point[], to: Point, frame: Frame, from = to): Point[] {
  const gap = span(frame.x) * STEP * 0.5;
  const [lo, hi] = [Math.min(from.x, to.x - gap), Math.max(from.x, to.x + gap)];
  const kept = sketch.filter(({ x }) => x <= lo || x >= hi);
  return [...kept, to].sort((a, b) => a.x - b.x);
}

/** Whether the pen has moved far enough sideways to leave another point. */
export const isNewColumn = (from: Point, to: Point, frame: Frame): boolean =>
  Math.abs(to.x - from.x) >= span(frame.x) * STEP;

export function isWideEnough(sketch: readonly Point[], frame: Frame): boolean {
  return (sketch.at(-1)?.x ?? 0) - (sketch[0]?.x ?? 0) >= MIN_WIDTH * span(frame.x);
}

export interface SketchMatch {
  /** The share of the curve near the sketch, or of the sketch near the curve if that is less. */
  share: number;
  /** A turning point that the sketch does not come near. It is short, but it is the shape. */
  missed: Point | undefined;
}

export function matchOf(sketch: readonly Point[], { pieces, frame }: Trace): SketchMatch {
  const drawn = beads(sketch, frame);
  const truth = pieces.flatMap((piece) => beads(piece, frame));
  const turns = pieces.flatMap(turnsOf).filter((turn) => inFrame(turn, frame));
  return {
    share: Math.min(shareNear(drawn, truth), shareNear(truth, drawn)),
    missed: turns.find((turn) => !shareNear([inShares(turn, frame)], drawn)),
  };
}

function turnsOf(line: readonly Point[]): Point[] {
  const steps = line.filter(({ y }, n) => y !== line[n - 1]?.y);
  return steps.filter(
    ({ y }, n) => (y - (steps[n - 1]?.y ?? y)) * (y - (steps[n + 1]?.y ?? y)) > 0,
  );
}

const inShares = (point: Point, frame: Frame) => toPixels(point, { ...frame, width: 1, height: 1 });

/** Points at even steps along a line, so that a tall narrow peak counts for its whole length. */
function beads(line: readonly Point[], frame: Frame): Point[] {
  const visible = line.filter((point) => inFrame(point, frame)).map((p) => inShares(p, frame));
  return beadsAlong(visible, STEP);
}

function shareNear(points: Point[], others: Point[]): number {
  const near = points.filter((a) => others.some((b) => Math.hypot(a.x - b.x, a.y - b.y) <= REACH));
  return points.length ? near.length / points.length : 0;
}
