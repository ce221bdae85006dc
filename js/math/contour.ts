/** The zeros of F(x, y), as short chords. figure/contours.py is its twin, and has the method. */

import { type Point, pairs } from "./frame";

/** F at a place in pixels. */
export type Height = (x: number, y: number) => number;
export type Chord = readonly [Point, Point];

type Cell = readonly [left: number, top: number, width: number, height: number];

const CELL = 16;
const LEVELS = 5;
const MOST_CELLS = 40_000;
/** In pixels. */
const FLATNESS = 0.1;
const ASIDE = 1e-6;
const CORNERS = [0, 2, 8, 6, 0];

/** Grid lines run `through` the given points. `isResolved` is false if some detail was too fine. */
export function chordsOf(
  f: Height,
  size: { width: number; height: number },
  through: readonly Point[],
): { chords: Chord[]; isResolved: boolean } {
  const along = (axis: "x" | "y", length: number) => [
    ...pairs(
      gridOf(
        length,
        through.map((point) => point[axis]),
      ),
    ),
  ];
  const rows = along("y", size.height);
  let cells = along("x", size.width).flatMap(([left, right]) =>
    rows.map(([top, bottom]): Cell => [left, top, right - left, bottom - top]),
  );
  const chords: Chord[] = [];
  for (let level = 1; ; level++) {
    const bent: [Cell, number[]][] = [];
    for (const cell of cells) {
      const values = sample(f, cell);
      if (!mayHoldZero(values)) continue;
      if (isFlat(values, cell)) chords.push(...across(f, cell, values));
      else bent.push([cell, values]);
    }
    const isResolved = 4 * bent.length <= MOST_CELLS;
    if (!isResolved || level === LEVELS) {
      for (const [cell, values] of bent) {
        const found = across(f, cell, values);
        chords.push(...(found.length ? found : touch(f, cell)));
      }
      return { chords, isResolved };
    }
    cells = bent.flatMap(([cell]) =>
      [0, 1, 3, 4].map((index): Cell => {
        const { x, y } = node(cell, index);
        return [x, y, cell[2] / 2, cell[3] / 2];
      }),
    );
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

/** A cell has nine nodes, row by row. */
const node = ([left, top, width, height]: Cell, index: number): Point => ({
  x: left + ((index % 3) * width) / 2,
  y: top + (Math.floor(index / 3) * height) / 2,
});

function sample(f: Height, [left, top, width, height]: Cell): number[] {
  const values = [];
  for (let row = 0; row <= 1; row += 0.5)
    for (let column = 0; column <= 1; column += 0.5)
      values.push(f(left + column * width, top + row * height));
  return values;
}

function mayHoldZero(values: number[]): boolean {
  const [lo, hi] = [Math.min(...values), Math.max(...values)];
  if (Number.isNaN(lo)) return !values.every(Number.isNaN);
  return hi > lo && Math.max(lo, -hi) <= hi - lo;
}

function isFlat(values: number[], [, , width, height]: Cell): boolean {
  const [, above = 0, , left = 0, middle = 0, right = 0, , below = 0] = values;
  const [dx, dy] = [right - left, below - above];
  const allowed = 2 * FLATNESS * Math.hypot(dx / width, dy / height);
  return values.every((value, index) => {
    const plane = middle + (((index % 3) - 1) * dx + (Math.floor(index / 3) - 1) * dy) / 2;
    return Math.abs(value - plane) < allowed;
  });
}

function across(f: Height, cell: Cell, values: number[]): Chord[] {
  const roots = [...pairs(CORNERS)].flatMap(
    ([a, b]) => rootOn(f, node(cell, a), node(cell, b), values[a] ?? 0, values[b] ?? 0) ?? [],
  );
  const [first, second] = roots;
  if (first && second && roots.length === 2) return [[first, second]];
  // The curve ends in the cell, or crosses itself there.
  return roots.map((root) => [root, node(cell, 4)]);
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
    if (!(Math.abs(x - middle.x) <= 0.6 * cell[2] && Math.abs(y - middle.y) <= 0.6 * cell[3]))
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
