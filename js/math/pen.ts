/** Adaptive sampling of any path (x(t), y(t)) into the continuous pieces that a pen would draw. */

import { type Frame, type Point, type Range, scalesOf, span } from "./frame";
import { lastWhere, unevenGrid } from "./search";

export type Path = (t: number) => Point;

/** A point of the path, and its place in pixels, which is NaN where the path is undefined. */
interface Sample {
  t: number;
  point: Point;
  across: number;
  up: number;
}

/** In pixels. */
const FLATNESS = 0.1;
/** The shortest step along a path, as a share of all of it. */
const FINEST = 2 ** -16;

/** It starts from `cells` steps of t, and so may miss what happens inside one. */
export function tracePath(path: Path, over: Range, frame: Frame, cells = 500): Point[][] {
  const pen = new Pen(path, frame, () => span(over) * FINEST);
  for (const t of unevenGrid(over, cells)) pen.drawTo(t);
  return pen.pieces();
}

const isUndefined = ({ across, up }: Sample) => Number.isNaN(across + up);
const gap = (a: Sample, b: Sample) => Math.hypot(a.across - b.across, a.up - b.up);

/** Follows a path as t grows, adding points until the line is true to a fraction of a pixel. */
export class Pen {
  private readonly drawn: Point[][] = [[]];
  private at: Sample | undefined;
  private readonly scales;

  /** `finest` is the shortest step that is worth taking from a given t. */
  constructor(
    private readonly path: Path,
    frame: Frame,
    private readonly finest: (t: number) => number,
  ) {
    this.scales = scalesOf(frame);
  }

  pieces(): Point[][] {
    return this.drawn.filter((piece) => piece.length > 1);
  }

  lift(): void {
    this.at = undefined;
    if (this.drawn.at(-1)?.length) this.drawn.push([]);
  }

  /** At a break, `point` is the limit, which stands in for the path's own value. */
  drawTo(t: number, point?: Point): void {
    if (this.at && t <= this.at.t) return;
    const next = this.sample(t, point);
    if (this.at) this.refine(this.at, next);
    this.put(next);
    this.at = next;
  }

  private put(sample: Sample): void {
    if (isUndefined(sample)) this.lift();
    else this.drawn.at(-1)?.push(sample.point);
  }

  private sample(t: number, point = this.path(t)): Sample {
    const { x, y } = this.scales;
    return { t, point, across: x.place(x.near(point.x)), up: y.place(y.near(point.y)) };
  }

  /** Put down the points strictly between a and b. */
  private refine(a: Sample, b: Sample): void {
    if (isUndefined(a) && isUndefined(b)) return;
    // Off centre, so that neither a period nor a symmetric step passes for a straight line.
    const share = 0.47;
    const t = a.t + (b.t - a.t) * share;
    if (b.t - a.t <= this.finest(a.t) || t <= a.t) {
      if (isUndefined(a) || isUndefined(b)) this.reachEdge(a, b);
      else if (this.jumps(a, b)) this.lift();
      return;
    }
    const between = this.sample(t);
    const across = a.across + (b.across - a.across) * share - between.across;
    const up = a.up + (b.up - a.up) * share - between.up;
    if (Math.abs(across) < FLATNESS && Math.abs(up) < FLATNESS) return;
    this.refine(a, between);
    this.put(between);
    this.refine(between, b);
  }

  private reachEdge(a: Sample, b: Sample): void {
    const [inside, outside] = isUndefined(a) ? [b, a] : [a, b];
    const defined = (t: number) => !isUndefined(this.sample(t));
    // With no edge between them, the undefined end is a limit that does not exist.
    if (defined(inside.t + (outside.t - inside.t) * (1 - 1e-6))) return;
    const edge = lastWhere(defined, inside.t, outside.t);
    if (edge !== inside.t) this.put(this.sample(edge));
  }

  /** Whether a gap stays open however closely one looks: a break that nothing foretold. */
  private jumps(a: Sample, b: Sample): boolean {
    const atFirst = gap(a, b);
    // An end that is not the path's own point is a limit, which it is known to reach.
    const isLimit = ({ t, point }: Sample) => this.path(t).y !== point.y;
    if (atFirst < 2 || isLimit(a) || isLimit(b)) return false;
    let [left, right] = [a, b];
    for (let i = 0; i < 40; i++) {
      const middle = this.sample((left.t + right.t) / 2);
      if (gap(left, middle) > gap(middle, right)) right = middle;
      else left = middle;
      if (gap(left, right) < atFirst / 2) return false;
    }
    return true;
  }
}
