import { expect, test } from "vitest";
import { chordsOf, type Height } from "./contour";
import { solve } from "./ode";

const PIXEL = 0.02;

function pointsOf(f: Height) {
  const place = (x: number, y: number) => [x * PIXEL - 6.2, y * PIXEL - 2.9] as const;
  const size = { width: 628, height: 300 };
  const { chords } = chordsOf((x, y) => f(...place(x, y)), size, [{ x: 310, y: 145 }]);
  return chords.flat().map(({ x, y }) => place(x, y));
}

test.each([Math.tan, Math.floor, (x: number) => 1 / (x - 1)])(
  "no line at a pole or a jump",
  (f) => {
    const points = pointsOf((x, y) => y - f(x));
    const nearby = Array.from({ length: 41 }, (_, index) => (index / 20 - 1) * PIXEL);
    const misses = points.map(([x, y]) => Math.min(...nearby.map((h) => Math.abs(f(x + h) - y))));
    expect(points.length).toBeGreaterThan(40);
    expect(Math.max(...misses)).toBeLessThan(2 * PIXEL);
  },
);

test.each<[string, Height, number, number]>([
  ["crossing", (x, y) => (x - 1) ** 3 + (y - 1) ** 3 - 3 * (x - 1) * (y - 1), 1, 1],
  ["cusp", (x, y) => (y - 1) ** 2 - (x - 1) ** 3, 1, 1],
  ["edge of the domain", (x, y) => Math.sqrt(x) + Math.sqrt(y) - 1.5, 2.2, 0],
  ["isolated point", (x, y) => (x - 1.03) ** 2 + (y - 0.57) ** 2, 1.03, 0.57],
  ["double line", (x, y) => (x - y) ** 2, 2, 2],
])("nothing is missed at a %s", (_, f, u, v) => {
  const gaps = pointsOf(f).map(([x, y]) => Math.hypot(x - u, y - v));
  expect(Math.min(...gaps)).toBeLessThan(1.6 * PIXEL);
});

test("a near miss is not drawn", () => {
  expect(pointsOf((x, y) => (x - 1) ** 2 + (y - 1) ** 2 + 1e-5)).toEqual([]);
});

test("a solution is accurate, and stops where it blows up or turns upright", () => {
  const logistic = solve((_, y) => y * (1 - y), { x: 0, y: 0.1 }, 8, 1);
  expect(logistic.points.at(-1)?.y).toBeCloseTo(1 / (1 + 9 * Math.exp(-8)), 8);
  const { points, end } = solve((_, y) => y * y, { x: 0, y: 1 }, 3, 4);
  expect([end, points.at(-1)?.x]).toEqual(["stopped", expect.closeTo(1, 6)]);
  const circle = solve((x, y) => -x / y, { x: 0, y: 2 }, 3, 4).points;
  expect(Math.max(...circle.map(({ x, y }) => Math.abs(Math.hypot(x, y) - 2)))).toBeLessThan(1e-3);
});
