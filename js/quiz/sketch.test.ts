import { describe, expect, test } from "vitest";
import { curveFamily } from "../math/curve";
import type { Frame } from "../math/frame";
import type { Program } from "../math/program";
import { traceCurve } from "../math/sample";
import { markSketch } from "./marking";
import { drawTo, isWideEnough, matchOf } from "./sketch";

const frame: Frame = { x: [-5, 5], y: [-0.3, 1.3], width: 600, height: 300 };
const BELL: Program = ["exp", ["neg", ["mul", 4, "x", "x"]]];
const truth = traceCurve(curveFamily(BELL, "x")({}), frame);
const through = (...points: [number, number][]) => points.map(([x, y]) => ({ x, y }));

test("a rough sketch with the right shape matches", () => {
  expect(matchOf(through([-5, 0.05], [-1, 0], [0.2, 0.95], [1.2, 0], [5, 0]), truth).share).toBe(1);
});

test("a flat line misses a narrow peak, though it is right for most values of x", () => {
  expect(matchOf(through([-5, 0], [5, 0]), truth).share).toBeLessThan(0.6);
});

test("a scribble over the whole frame does not match", () => {
  const zigzag = Array.from({ length: 41 }, (_, i) => ({ x: i / 4 - 5, y: i % 2 ? 1.2 : -0.2 }));
  expect(matchOf(zigzag, truth).share).toBeLessThan(0.4);
});

test("the pen draws over what it passes, in either direction", () => {
  const sketch = through([0, 0], [1, 0], [2, 0], [3, 0]);
  const redrawn = drawTo(sketch, { x: 0.5, y: 1 }, frame, { x: 3, y: 0 });
  expect(redrawn).toEqual(through([0, 0], [0.5, 1], [3, 0]));
});

test("a dot is not yet a sketch", () => {
  expect(isWideEnough(through([0, 0]), frame)).toBe(false);
  expect(isWideEnough(through([-2, 0], [2, 0]), frame)).toBe(true);
});

describe("a sketch of x³ − 3x", () => {
  const axes: Frame = { x: [-2.9, 3.7], y: [-9.5, 9], width: 600, height: 300 };
  const cubic = traceCurve(curveFamily(["sub", ["pow", "x", 3], ["mul", 3, "x"]], "x")({}), axes);
  const mark = (f: (x: number) => number) => {
    const points = Array.from({ length: 60 }, (_, n) => n / 11 - 2.7).map((x) => ({ x, y: f(x) }));
    return markSketch(points, matchOf(points, cubic));
  };
  const f = (x: number) => x ** 3 - 3 * x;

  test("may wobble as a hand does", () => {
    expect(mark((x) => f(x + 0.1) + 0.4 * Math.sin(9 * x)).verdict).toBe("correct");
  });

  test.each([
    ["moved up by 1.1", (x: number) => f(x) + 1.1],
    ["moved right by 0.6", (x: number) => f(x - 0.6)],
    ["with no humps", (x: number) => (Math.abs(x) < 1.73 ? 0 : f(x))],
    ["with one hump flattened", (x: number) => (x > 0 && x < 1.73 ? Math.max(-0.9, f(x)) : f(x))],
  ])("is wrong %s", (_, drawn) => {
    const { verdict, feedback } = mark(drawn);
    expect(verdict).toBe("incorrect");
    expect(feedback).not.toContain("100%");
  });
});
