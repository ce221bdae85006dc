/** Adaptive sampling of a curve into the continuous pieces that a pen would draw. */

import type { Curve } from "./curve";
import { clamp, type Frame, type Point, pairs, type RealFunction, scaled, span } from "./frame";
import { limitAt } from "./limit";
import { lastWhere, unevenGrid } from "./search";

/** A place where the curve is not continuous. Each number is NaN where it does not exist. */
export interface Break {
  x: number;
  left: number;
  value: number;
  right: number;
}

export interface Trace extends Pick<Curve, "f" | "overflows"> {
  frame: Frame;
  /** Left to right. A piece that runs into a pole ends at y = ±Infinity. */
  pieces: Point[][];
  breaks: Break[];
}

// In pixels.
const CELL = 3;
const FINEST = 1 / 16;
const FLATNESS = 0.1;
const VISIBLE_GAP = 0.5;

/** `landmarks` are places that must not be missed, such as the top of a narrow spike. */
export function traceCurve(curve: Curve, frame: Frame, landmarks: readonly number[] = []): Trace {
  const { f, overflows } = curve;
  const [lo, hi] = frame.x;
  const pixel = { x: span(frame.x) / frame.width, y: span(frame.y) / frame.height };
  const suspects = curve.suspects(frame.x);

  const breaks: Break[] = [];
  const stops = landmarks.filter((x) => lo < x && x < hi);
  suspects.forEach(({ x, value }, i) => {
    const joins = (y: number) => Math.abs(y - value) < VISIBLE_GAP * pixel.y;
    const limit = (side: number) => {
      // A spike far thinner than a pixel is still continuous.
      if (joins(f(x + side * Math.max(1e-10 * pixel.x, 1e-14 * Math.abs(x))))) return value;
      const room = Math.abs((suspects[i + side]?.x ?? Number.POSITIVE_INFINITY) - x) / 4;
      const y = limitAt(f, x, side * Math.min(room, 4 * pixel.x), pixel.y / 50);
      return joins(y) ? value : y;
    };
    const [left, right] = [limit(-1), limit(1)];
    if (left === value && right === value) stops.push(x);
    else breaks.push({ x, left, value, right });
  });

  // Right beside a break the values are rounding noise, and the limit stands in for them.
  const clear = (x: number) => breaks.every((at) => Math.abs(at.x - x) > FINEST * pixel.x);
  const grid = [...unevenGrid(frame.x, Math.ceil(frame.width / CELL)).filter(clear), ...stops]
    .filter((x) => breaks.every((at) => Math.abs(at.x - x) > 1e-6 * pixel.x))
    .sort((a, b) => a - b);

  const pen = new Pen(f, frame);
  let next = 0;
  const drawGridUpTo = (end: number) => {
    for (let x = grid[next]; x !== undefined && x < end; x = grid[++next])
      pen.drawTo({ x, y: f(x) });
  };
  for (const { x, left, right } of breaks) {
    drawGridUpTo(x);
    if (x > lo) pen.drawTo({ x, y: left });
    pen.lift();
    if (x < hi) pen.drawTo({ x, y: right });
  }
  drawGridUpTo(Number.POSITIVE_INFINITY);
  return { f, overflows, frame, pieces: pen.pieces.filter((piece) => piece.length > 1), breaks };
}

/** Draws from left to right, adding points until the line is true to a fraction of a pixel. */
class Pen {
  readonly pieces: Point[][] = [[]];
  private at: Point | undefined;
  private readonly finest: number;
  private readonly row: (y: number) => number;

  constructor(
    private readonly f: RealFunction,
    frame: Frame,
  ) {
    const reach = scaled(frame.y, 3);
    this.finest = (FINEST * span(frame.x)) / frame.width;
    this.row = (y) => ((clamp(y, reach) - frame.y[0]) / span(frame.y)) * frame.height;
  }

  lift(): void {
    this.at = undefined;
    if (this.pieces.at(-1)?.length) this.pieces.push([]);
  }

  drawTo(point: Point): void {
    if (this.at && point.x <= this.at.x) return;
    if (this.at) this.refine(this.at, point);
    this.put(point);
    this.at = point;
  }

  private put(point: Point): void {
    if (Number.isNaN(point.y)) this.lift();
    else this.pieces.at(-1)?.push(point);
  }

  private sample(x: number): Point {
    return { x, y: this.f(x) };
  }

  /** Put down the points strictly between a and b. */
  private refine(a: Point, b: Point): void {
    const undefinedEnds = Number(Number.isNaN(a.y)) + Number(Number.isNaN(b.y));
    if (undefinedEnds === 2) return;
    // Off centre, so that neither a period nor a symmetric step passes for a straight line.
    const share = 0.47;
    const x = a.x + (b.x - a.x) * share;
    if (b.x - a.x <= this.finest || x <= a.x) {
      if (undefinedEnds) this.reachEdge(a, b);
      else if (this.jumps(a, b)) this.lift();
      return;
    }
    const between = this.sample(x);
    const chord = this.row(a.y) + (this.row(b.y) - this.row(a.y)) * share;
    if (Math.abs(this.row(between.y) - chord) < FLATNESS) return;
    this.refine(a, between);
    this.put(between);
    this.refine(between, b);
  }

  private reachEdge(a: Point, b: Point): void {
    const [inside, outside] = Number.isNaN(a.y) ? [b, a] : [a, b];
    const defined = (x: number) => !Number.isNaN(this.f(x));
    // With no edge between them, the undefined end is a limit that does not exist.
    if (defined(inside.x + (outside.x - inside.x) * (1 - 1e-6))) return;
    const edge = lastWhere(defined, inside.x, outside.x);
    if (edge !== inside.x) this.put(this.sample(edge));
  }

  /** Whether a gap stays open however closely one looks: a break that no guard foretold. */
  private jumps(a: Point, b: Point): boolean {
    const gap = (p: Point, q: Point) => Math.abs(this.row(p.y) - this.row(q.y));
    const atFirst = gap(a, b);
    // An end that is not f's own value is a limit, which the curve is known to reach.
    if (atFirst < 2 || this.f(a.x) !== a.y || this.f(b.x) !== b.y) return false;
    let [left, right] = [a, b];
    for (let i = 0; i < 40; i++) {
      const halves = [...pairs([left, this.sample((left.x + right.x) / 2), right])];
      const [first, second] = halves as [[Point, Point], [Point, Point]];
      [left, right] = gap(...first) > gap(...second) ? first : second;
      if (gap(left, right) < atFirst / 2) return false;
    }
    return true;
  }
}
