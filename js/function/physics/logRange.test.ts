import { expect, test } from "vitest";
import { linearRange, logHeights, logPlaces } from "./logRange";

test("a log axis keeps the right end, and starts below the first thing to see", () => {
  expect(logPlaces([0, 2450], [0, 500])).toEqual([10, 2450]);
  expect(logPlaces([-5, 5], [-1, 0.003])).toEqual([0.001, 5]);
  expect(logPlaces([2, 5], [])).toEqual([2, 5]);
  expect(logPlaces([-5, 0], [])).toBeUndefined();
});

test("log heights leave out what is not above 0, and the far end of a tail", () => {
  const [lo = 0, hi = 0] = logHeights([-3, 0, Number.NaN, 1e-200, 100])?.map(Math.log10) ?? [];
  expect([Math.round(lo), Math.round(hi)]).toEqual([-6, 2]);
  expect(logHeights([0, -1])).toBeUndefined();
});

test("a linear axis starts from 0 unless the range is narrow", () => {
  expect([linearRange([10, 1e5]), linearRange([900, 1100])]).toEqual([
    [0, 1e5],
    [900, 1100],
  ]);
});
