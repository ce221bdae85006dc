import { expect, test } from "vitest";
import { layer } from "../../chart/testing";
import { fittedHeights, moved } from "../../chart/window";
import { dotsOf } from "../../math/line";
import { add, call, div, draw, mul, pow, sub } from "../../math/testing";
import { FIRST_DERIVATIVE, MAIN } from "../series";
import { isBorneOut } from "./guides";
import {
  nextFeature,
  placeUnder,
  readingAt,
  slopeAt,
  valueAt,
  valueText,
  whyEmpty,
} from "./reading";
import { sceneOf } from "./scene";

const frame = { x: [-5, 5], y: [-5, 5], width: 700, height: 400 };

function chart(
  program,
  { derivative = null, companions = [], shown = [MAIN, "companion-0", "companion-1"] } = {},
) {
  const curve = (id, y, more) => layer("curve", { id, label: id, y, switch: { id }, ...more });
  const slope = curve(FIRST_DERIVATIVE, derivative, { derives: MAIN });
  const layers = [
    curve(MAIN, program),
    ...companions.map((y, i) => curve(`companion-${i}`, y)),
    slope,
  ];
  return {
    scene: sceneOf({ figure: { layers }, values: {}, shown: new Set(shown), frame }),
    slope,
  };
}

test("the readout is true where doubles are not", () => {
  const { scene } = chart(call("tan", "x"));
  expect(readingAt(scene, Math.PI / 2)).toMatchObject({ kinds: ["pole"], rows: [{ y: NaN }] });
  expect(readingAt(scene, Math.PI)).toMatchObject({ kinds: ["zero"], rows: [{ y: 0 }] });
  expect(readingAt(scene, 1).rows[0].y).toBe(Math.tan(1));
});

test.each([
  ["eˣ/(eˣ+1)", div(call("exp", "x"), add(call("exp", "x"), 1)), /overflow/],
  ["ln(e⁻ˣ)", call("ln", call("exp", mul(-1, "x"))), /overflow/],
  ["√−x", call("sqrt", mul(-1, "x")), /undefined|no real values/],
])("an overflow is told from a gap in the domain, for %s", (_, program, words) => {
  const trace = draw(program, [800, 900]);
  expect(valueText(valueAt(trace, 850))).toMatch(words);
  expect(whyEmpty(trace)).toMatch(words);
});

test("the pointer snaps to a feature, or else to a round number", () => {
  const { scene } = chart(div(sub(pow("x", 2), 2), sub("x", call("sqrt", 2))));
  expect(placeUnder(scene, 1.45)).toBeCloseTo(Math.SQRT2, 12);
  expect(placeUnder(scene, 3.00321)).toBe(3);
});

test("the arrow keys visit each feature and then the edge", () => {
  const { scene } = chart(sub(pow("x", 2), 4));
  const visited = [-5];
  for (let i = 0; i < 4; i++) visited.push(nextFeature(scene, visited.at(-1), 1));
  expect(visited).toEqual([-5, -2, 0, 2, 5]);
});

test.each([
  [
    "x³/(eˣ−1)",
    div(pow("x", 3), sub(call("exp", "x"), 1)),
    div(
      sub(mul(3, pow("x", 2), sub(call("exp", "x"), 1)), mul(pow("x", 3), call("exp", "x"))),
      pow(sub(call("exp", "x"), 1), 2),
    ),
  ],
  ["3 + sin x − x/3", add(3, call("sin", "x"), div("x", -3)), sub(call("cos", "x"), div(1, 3))],
])("at each turn of %s, f′ reads 0", (_, program, derivative) => {
  const { scene } = chart(program, { derivative, shown: [MAIN, FIRST_DERIVATIVE] });
  const slopes = scene.marks("extrema").map(({ x }) => valueText(readingAt(scene, x).rows[1].y));
  expect(new Set(slopes)).toEqual(new Set(["= 0"]));
});

test.each([
  ["a pole", div(sub(pow("x", 2), "a"), sub("x", 1)), layer("line", { x: 1 }), [3, 1]],
  ["a level", div(add(mul("a", "x", "x"), "x"), add("x", 1)), layer("line", { y: 1 }), [0, 0.01]],
  ["a slow level", add(1, div(1, call("ln", "x")), "a"), layer("line", { y: 1 }), [0, 1]],
  ["a slant", add("x", div(1, "x"), mul("a", "x", "x")), layer("curve", { y: "x" }), [0, 0.01]],
  ["a turn", add(pow("x", 2), mul("a", "x")), layer("line", { x: 0, marks: "turn" }), [0, 1]],
])("a guide on %s is borne out only while the curve has it", (_, program, guide, values) => {
  const holds = (a) => isBorneOut(guide, draw(program, [-5, 5], [-5, 5], { a }), { a });
  expect(values.map(holds)).toEqual([true, false]);
});

test("a corner has no tangent", () => {
  const { scene, slope } = chart(call("abs", "x"), { derivative: call("sign", "x") });
  expect([-1, 0, 1].map((x) => slopeAt(scene, slope, x))).toEqual([-1, NaN, 1]);
});

test.each([
  ["a corner", call("abs", "x"), call("sign", "x"), [-1, 1]],
  ["a hole", div(pow("x", 2), "x"), 1, [1]],
  ["a jump", call("sign", "x"), 0, [0]],
])("f′ has no value at %s", (_, program, derivative, heights) => {
  const { scene } = chart(program, { derivative, shown: [FIRST_DERIVATIVE] });
  expect(dotsOf(scene.curves[0].trace)).toEqual(heights.map((y) => ({ x: 0, y, open: true })));
  expect(readingAt(scene, 0).rows[0].y).toBeNaN();
});

test("a companion that cannot be run is left out, and the rest are drawn", () => {
  const { scene } = chart("x", { companions: [call("nonsense", "x"), pow("x", 2)] });
  expect(scene.curves.map(({ series }) => series.id)).toEqual([MAIN, "companion-1"]);
});

test("fitting the height finds the curve, and is not led away by a pole", () => {
  const [lo, hi] = fittedHeights(chart(add(100, div(1, "x"))).scene.main.trace);
  expect([lo > 80, lo < 99, hi > 101, hi < 120]).toEqual([true, true, true, true]);
});

test("zooming stops before doubles run out", () => {
  let window = { x: [1, 2], y: [1, 2] };
  for (let i = 0; i < 100; i++) window = moved({ ...frame, ...window }, 0.5);
  expect(window.x[1] - window.x[0]).toBeGreaterThan(1e-10);
});
