import { expect, test } from "vitest";
import { mergeBars } from "./bars";
import type { Shape } from "./layer";

const polygon = (...xys: number[][]): Shape => ({
  kind: "shading",
  points: xys.map(([x = 0, y = 0]) => ({ x, y })),
});
const bar = (left: number, top: number) =>
  polygon([left, 0], [left, top], [left + 1, top], [left + 1, 0], [left, 0]);

test("bars that touch become a staircase, and one after a gap stays apart", () => {
  expect(mergeBars([bar(0, 2), bar(1, -1), bar(3, 5)])).toEqual([
    polygon([0, 0], [0, 2], [1, 2], [1, -1], [2, -1], [2, 0], [0, 0]),
    bar(3, 5),
  ]);
});
