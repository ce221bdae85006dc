import { expect, test } from "vitest";
import { splitRows, strikingFirst } from "./order";

const at = (...xs: number[]) => xs.map((x) => ({ x, is_family: false }));
const places = (rows: { x: number | null }[]) => rows.map(({ x }) => x);

test("a long list shows the points nearest zero, and those off the chart come last", () => {
  const { shown, folded } = splitRows(at(-20, -7, -5, -3, -1, 1, 3, 5, 7), [-10, 10]);
  expect(places(shown)).toEqual([-3, -1, 1, 3]);
  expect(places(folded)).toEqual([-7, -5, 5, 7, -20]);
});

test("a short list is shown whole, and a family is never off the chart", () => {
  const { shown, folded } = splitRows([...at(1, 2, 3, 4), { x: 99, is_family: true }], [0, 9]);
  expect([places(shown), folded]).toEqual([[1, 2, 3, 4, 99], []]);
});

test("a feature's only two points stay in sight when a slider takes them off the chart", () => {
  expect(splitRows(at(-2, 2), [-1, 1]).folded).toEqual([]);
  expect(splitRows(at(-2, 2, 3), [-1, 1]).shown).toEqual([]);
});

test("a hole leads its equals, and what is all off the chart comes last", () => {
  const sections = [
    { feature: "inflections", rows: at(50), usefulness: 5 },
    { feature: "extrema", rows: at(1, 2, 3, 4, 5, 6, 7), usefulness: 4 },
    { feature: "zeros", rows: at(3), usefulness: 4 },
    { feature: "singularities", rows: at(0), usefulness: 4 },
  ];
  expect(strikingFirst(sections, sections, [-9, 9]).map(({ feature }) => feature)).toEqual([
    "singularities",
    "zeros",
    "extrema",
    "inflections",
  ]);
});
