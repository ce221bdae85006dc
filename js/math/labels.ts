/** Placing labels so that they avoid each other and the curves. All lengths are in pixels. */

import { clamp, type Point } from "./frame";

export interface Size {
  width: number;
  height: number;
}

/** By its top left corner. */
export type Box = Point & Size;

export interface Label extends Size {
  /** The places that it could stand beside, best first. */
  anchors: readonly Point[];
  /** How far it keeps from its anchor. */
  gap?: number;
}

/** Above right, above left, below right, below left, in shares of the label's size. */
const CORNERS = [
  [0, -1],
  [-1, -1],
  [0, 0],
  [-1, 0],
] as const;

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, across) * Math.max(0, down);
}

const covers = (box: Box, { x, y }: Point) =>
  box.x < x && x < box.x + box.width && box.y < y && y < box.y + box.height;

/** A box inside `area` for each label, in order. `ink` holds points that are better left clear. */
export function placeLabels(
  labels: readonly Label[],
  area: Size,
  ink: readonly Point[] = [],
  taken: readonly Box[] = [],
): Box[] {
  const placed = [...taken];
  for (const label of labels) {
    let best = { box: { x: 0, y: 0, width: label.width, height: label.height }, cost: Infinity };
    for (const { box, awkwardness } of candidates(label, area)) {
      if (awkwardness >= best.cost) continue;
      let cost = awkwardness;
      for (const other of placed) cost += overlap(box, other) > 0 ? 1000 + overlap(box, other) : 0;
      if (cost < best.cost && ink.some((point) => covers(box, point))) cost += 60;
      if (cost < best.cost) best = { box, cost };
    }
    placed.push(best.box);
  }
  return placed.slice(taken.length);
}

function* candidates({ anchors, width, height, gap = 5 }: Label, area: Size) {
  for (let rowsAway = 0; rowsAway < 5; rowsAway++) {
    for (const [rank, anchor] of anchors.entries()) {
      for (const [corner, [across, down]] of CORNERS.entries()) {
        const x = anchor.x + across * width + (across ? -gap : gap);
        const y = anchor.y + down * height + (down ? -1 : 1) * (gap + rowsAway * (height + 2));
        const box = {
          x: clamp(x, [0, Math.max(0, area.width - width)]),
          y: clamp(y, [0, Math.max(0, area.height - height)]),
          width,
          height,
        };
        const pushed = Math.abs(box.x - x) + Math.abs(box.y - y);
        yield { box, awkwardness: rowsAway * 70 + rank * 4 + corner + pushed * 2 };
      }
    }
  }
}
