import { expect, test } from "vitest";
import { labelRows, scaleOf, visible } from "./scale";
import { read, thread } from "./testing";

const point = (line: number, time: number | null) => ({
  line,
  turn: 1,
  time,
  cacheRead: 1,
  total: 1,
});

test("time runs from the earliest response, and a missing one is borrowed from before", () => {
  const scale = scaleOf(thread({ points: [point(1, 660), point(5, 600), point(50, 900)] }), "time");
  expect([scale.at(point(1, 660)), scale.at(point(9, null)), scale.end]).toEqual([1, 0, 5]);
});

test("a thread with no times is drawn by line, and says so", () => {
  const scale = scaleOf(thread({ points: [point(7, null)] }), "time");
  expect([scale.title, scale.end]).toEqual(["Line", 7]);
});

test("a crowd keeps its largest reads, and zooming in brings back the rest", () => {
  const reads = Array.from({ length: 1000 }, (_, turn) => read(turn, { size: turn % 100 }));
  const scale = scaleOf(thread({ reads }), "turn");
  const kept = visible(reads, scale, [0, 1000], 10, (each) => each.size ?? 0);
  expect(kept.map((each) => each.size)).toEqual(Array(10).fill(99));
  expect(visible(reads, scale, [3, 7], 10)).toEqual(reads.slice(3, 8));
});

test("labels move up a row, then give way", () => {
  expect(labelRows([0, 50, 60, 100], 100, 2)).toEqual([0, 1, null, 0]);
});
