/**
 * The zeros of F(x, y), as short chords. figure/contours.py has the method. This one subdivides
 * less, to keep up with a slider.
 */

import { type Point, pairs } from "./frame";

/** F at a place in pixels. */
export type Height = (x: number, y: number) => number;
export type Chord = readonly [Point, Point];

interface Cell {
  left: number;
  top: number;
  width: number;
  height: number;
  /** F at nine nodes, row by row. */
  values: readonly number[];
}

const CELL = 32;
const LEVELS = 6;
const MOST_CELLS = 40_000;
/** In pixels. */
const FLATNESS = 0.4;
const ASIDE = 1e-6;
const EDGES = [...pairs([0, 2, 8, 6, 0])];

/** Grid lines run `through` the given points. `isResolved` is false if some detail was too fine. */
export function chordsOf(
  f: Height,
  size: { width: number; height: number },
  through: readonly Point[],
): { chords: Chord[]; isResolved: boolean } {
  const xs = gridOf(
    size.width,
    through.map(({ x }) => x),
  );
  const ys = gridOf(
    size.height,
    through.map(({ y }) => y),
  );
  const chords: Chord[] = [];
  let bent: Cell[] = [];
  const sort = (cell: Cell) => {
    const found = sortOf(cell);
    if (found === "flat") across(cell, (a, b) => straightRoot(cell, a, b), chords);
    if (found === "bent") bent.push(cell);
  };
  visitCells(f, xs, ys, sort);
  let level = 1;
  for (; level < LEVELS && 4 * bent.length <= MOST_CELLS; level++) {
    const parents = bent;
    bent = [];
    for (const { left, top, width, height } of parents)
      visitCells(
        f,
        [left, left + width / 2, left + width],
        [top, top + height / 2, top + height],
        sort,
      );
  }
  for (const cell of bent) {
    const root = (a: number, b: number) =>
      rootOn(f, node(cell, a), node(cell, b), cell.values[a] as number, cell.values[b] as number);
    if (across(cell, root, chords) === 0) chords.push(...touch(f, cell));
  }
  // Cells of two pixels are fine enough, and many poles can fill the last level.
  return { chords, isResolved: level >= LEVELS - 1 };
}

/** Each cell between the lines in which F may be zero. This loop is most of a slider's frame. */
function visitCells(f: Height, xs: number[], ys: number[], visit: (cell: Cell) => void): void {
  const [columns, rows] = [2 * xs.length - 1, 2 * ys.length - 1];
  const halfway = (lines: number[], index: number) =>
    ((lines[index >> 1] as number) + (lines[(index + 1) >> 1] as number)) / 2;
  const heights: number[] = [];
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++)
      heights.push(f(halfway(xs, column), halfway(ys, row)));
  const values = Array<number>(9).fill(Number.NaN);
  for (let row = 0; row < rows - 1; row += 2) {
    for (let column = 0; column < columns - 1; column += 2) {
      for (let index = 0; index < 9; index++)
        values[index] = heights[
          (row + ((index / 3) | 0)) * columns + column + (index % 3)
        ] as number;
      if (!mayHoldZero(values)) continue;
      const [left, top] = [halfway(xs, column), halfway(ys, row)];
      const [width, height] = [halfway(xs, column + 2) - left, halfway(ys, row + 2) - top];
      visit({ left, top, width, height, values: values.slice() });
    }
  }
}

/** Just beside each mark, and midway between two that are close, which is inside a small loop. */
function gridOf(length: number, marks: number[]): number[] {
  const ordered = (list: number[]) =>
    [...new Set(list.map((at) => Math.round(at * 1e9) / 1e9))].sort((a, b) => a - b);
  const inside = ordered(marks.filter((mark) => mark > 0 && mark < length));
  const between = [...pairs(inside)].filter(([a, b]) => b - a < CELL).map(([a, b]) => (a + b) / 2);
  const count = Math.max(1, Math.round(length / CELL));
  const even = Array.from({ length: count + 1 }, (_, index) => (length * index) / count);
  return ordered([...even, ...inside, ...between]).map((at) => at + ASIDE);
}

const node = ({ left, top, width, height }: Cell, index: number): Point => ({
  x: left + ((index % 3) * width) / 2,
  y: top + (Math.floor(index / 3) * height) / 2,
});

function mayHoldZero(values: readonly number[]): boolean {
  let lo = Infinity;
  let hi = -Infinity;
  let hasGap = false;
  for (const value of values) {
    if (value < lo) lo = value;
    if (value > hi) hi = value;
    hasGap ||= Number.isNaN(value);
  }
  return hasGap ? hi >= lo : hi > lo && Math.max(lo, -hi) <= hi - lo;
}

/** "clear" is too near to a plane, for its distance from zero, to reach zero between the nodes. */
function sortOf({ values, width, height }: Cell): "clear" | "flat" | "bent" {
  const at = (index: number) => values[index] as number;
  const [dx, dy] = [at(5) - at(3), at(7) - at(1)];
  let bend = 0;
  for (let index = 0; index < 9; index++) {
    const plane = at(4) + (((index % 3) - 1) * dx + (((index / 3) | 0) - 1) * dy) / 2;
    bend = Math.max(bend, Math.abs(at(index) - plane));
  }
  if (Math.max(Math.min(...values), -Math.max(...values)) > bend) return "clear";
  // Across a thin cell, even a jump would pass for a steep slope.
  const steepness = Math.hypot(dx / width, dy / height);
  return bend < Math.min(FLATNESS * steepness, Math.hypot(dx, dy) / 8) ? "flat" : "bent";
}

/** Adds the cell's chords, and says how many of its edges have a root. */
function across(cell: Cell, root: (a: number, b: number) => Point | undefined, chords: Chord[]) {
  const roots: Point[] = [];
  for (const [a, b] of EDGES) {
    const found = root(a, b);
    if (found) roots.push(found);
  }
  if (roots.length === 2) chords.push(roots as [Point, Point]);
  // The curve ends in the cell, or crosses itself there.
  else for (const each of roots) chords.push([each, node(cell, 4)]);
  return roots.length;
}

/** A flat cell has no pole or jump to be wary of. */
function straightRoot(cell: Cell, a: number, b: number): Point | undefined {
  const at = (index: number) => cell.values[index] as number;
  if (at(a) > 0 === at(b) > 0) return undefined;
  const middle = (a + b) / 2;
  const end = at(a) > 0 === at(middle) > 0 ? b : a;
  const [from, to] = [node(cell, middle), node(cell, end)];
  const share = at(middle) / (at(middle) - at(end));
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** An edge that leaves the domain is searched as far as that goes. */
function rootOn(f: Height, a: Point, b: Point, fa: number, fb: number): Point | undefined {
  if (Number.isNaN(fa)) return Number.isNaN(fb) ? undefined : rootOn(f, b, a, fb, fa);
  if (!Number.isNaN(fb) && fa > 0 === fb > 0) return undefined;
  const atFirst = Math.abs(fa) + (Math.abs(fb) || 0);
  let [lo, hi, atLo, atHi] = [0, 1, fa, fb];
  for (let i = 0; i < 20; i++) {
    const share = (lo + hi) / 2;
    const value = f(a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share);
    if (!Number.isNaN(value) && value > 0 === fa > 0) [lo, atLo] = [share, value];
    else [hi, atHi] = [share, value];
  }
  if (!(Math.abs(atLo) + Math.abs(atHi) < 0.2 * atFirst)) return undefined;
  return { x: a.x + (b.x - a.x) * lo, y: a.y + (b.y - a.y) * lo };
}

/** A dash along the curve, if Newton's method finds a zero in the cell and never leaves it. */
function touch(f: Height, cell: Cell): Chord[] {
  const middle = node(cell, 4);
  let { x, y } = middle;
  let step = 1;
  for (let i = 0; i < 24; i++) {
    const h = 1e-3 * Math.min(1, Math.max(1e-5, Math.abs(step)));
    const [dx, dy] = [f(x + h, y) - f(x - h, y), f(x, y + h) - f(x, y - h)];
    const size = Math.hypot(dx, dy);
    const [u, v] = [dx / size, dy / size];
    step = (f(x, y) * 2 * h) / size;
    [x, y] = [x - step * u, y - step * v];
    if (
      !(Math.abs(x - middle.x) <= 0.6 * cell.width && Math.abs(y - middle.y) <= 0.6 * cell.height)
    )
      break;
    if (Math.abs(step) > 1e-4) continue;
    if (!(Math.abs(f(x, y)) < 1e-2 * Math.abs(f(middle.x, middle.y)))) break;
    return [
      [
        { x: x + v, y: y - u },
        { x: x - v, y: y + u },
      ],
    ];
  }
  return [];
}
