import { expect, test } from "vitest";
import { pairs, toPixels } from "../math/frame";
import { add, call, div, mul, pow, sub } from "../math/testing";
import { drawLayers } from "./layers";
import { sheetOf } from "./layers/curve";
import { layoutOf } from "./layout";
import { layer } from "./testing";
import { moved } from "./window";

const PLAIN = { x: [-5, 5], y: [-5, 5], width: 600, height: 400 };
const LOG = { ...PLAIN, x: [1e-3, 1e3], y: [1e-4, 1e2], xKind: "log", yKind: "log" };

function shapes(kind, fields, { values = {}, frame = PLAIN } = {}) {
  const layers = [layer(kind, fields)];
  return drawLayers(layers, sheetOf(layers, values, frame))[0].shapes;
}

/** By the shoelace formula. */
const shaded = (found) =>
  found
    .filter(({ kind }) => kind === "shading")
    .map(({ points }) => [...pairs([...points, points[0]])])
    .map((sides) => sides.reduce((sum, [a, b]) => sum + (a.x * b.y - b.x * a.y) / 2, 0))
    .reduce((sum, area) => sum + Math.abs(area), 0);

test.each([
  [4, 1.75],
  [1000, 2.662668],
  [0, 0],
  [Number.NaN, 0],
])("%d bars follow the named values", (n, sum) => {
  const edge = (k) => div(mul(2, k), "n");
  const bars = { left: edge("#"), right: edge(add("#", 1)), top: pow(edge("#"), 2), repeat: "n" };
  expect(shaded(shapes("bars", bars, { values: { n } }))).toBeCloseTo(sum, 6);
});

test.each([
  [{ y: pow("x", 2), over: [2, 0] }, 8 / 3],
  [{ y: call("sqrt", sub(1, pow("x", 2))) }, Math.PI / 2],
  [{ y: 4, base: call("floor", "x"), over: [0, 3] }, 9],
  [{ y: 1, base: mul(0, call("sqrt", sub(pow("x", 2), 4))), over: [-3, 3] }, 2],
])("an area stops at each gap and jump of either edge", (fields, area) => {
  expect(shaded(shapes("area", fields))).toBeCloseTo(area, 2);
});

test("a path turns back, and lifts the pen at a pole and a jump", () => {
  const path = (x, y, over) => shapes("path", { x, y, over, variable: "t" });
  const [circle, ...more] = path(call("cos", "t"), call("sin", "t"), [0, 7]);
  expect(more).toEqual([]);
  for (const { x, y } of circle.points) expect(Math.hypot(x, y)).toBeCloseTo(1);
  const branches = path(call("sec", "t"), call("tan", "t"), [-1, 4]);
  const sides = branches.map(({ points }) => [...new Set(points.map(({ x }) => Math.sign(x)))]);
  expect(sides).toEqual([[1], [-1]]);
  expect(path(call("floor", "t"), "t", [0.5, 2.5])).toHaveLength(3);
});

test("a steep line keeps its slope", () => {
  const [{ points }] = shapes("line", { x: 1, y: 0, slope: 1e4 });
  const inside = points.filter(({ y }) => Math.abs(y) < 15);
  expect(inside.length).toBeGreaterThan(0);
  for (const { x } of inside) expect(x).toBeCloseTo(1, 2);
});

test("what has no value or fails its condition is not drawn", () => {
  expect(shapes("points", { x: 1, y: call("sqrt", -1) })).toEqual([]);
  expect(shapes("line", { x: "unnamed" })).toEqual([]);
  const data = { x: "u", y: 1, columns: { u: [-1, 2, 3] }, when: call("gt", "u", 0) };
  expect(shapes("points", data).map(({ at }) => at.x)).toEqual([2, 3]);
});

test("on log scales a curve is true to a pixel, and keeps a hole near the low end", () => {
  const y = div(mul(sub("x", 0.01), "x"), mul(sub("x", 0.01), add(1, pow("x", 2))));
  const found = shapes("curve", { y }, { frame: LOG });
  expect(found.map(({ kind }) => kind)).toEqual(["line", "line", "marker"]);
  expect(found[2].at.x).toBe(0.01);
  expect(found[2].at.y).toBeCloseTo(0.01, 4);
  for (const [a, b] of pairs(found[1].points)) {
    const x = Math.sqrt(a.x * b.x);
    const chord = toPixels({ x, y: Math.sqrt(a.y * b.y) }, LOG);
    expect(Math.abs(chord.y - toPixels({ x, y: x / (1 + x * x) }, LOG).y)).toBeLessThan(0.5);
  }
});

test("log scales tick and zoom by factors, and equal scales widen one range", () => {
  const log = { range: [0.01, 100], kind: "log" };
  const { ticks } = layoutOf({ x: log, y: log }, { width: 600, height: 400 });
  expect(ticks.x.map(({ label }) => label).filter(Boolean)).toEqual("0.01 0.1 1 10 100".split(" "));
  expect(moved(LOG, 2).x).toEqual([1e-6, 1e6]);
  const unit = { range: [-1, 1] };
  const { frame } = layoutOf({ x: unit, y: unit, equal: true }, { width: 600, height: 400 });
  expect(frame.x[1] / frame.width).toBeCloseTo(frame.y[1] / frame.height, 12);
});
