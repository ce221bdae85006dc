import { describe, expect, test, vi } from "vitest";
import { curveFamily } from "./curve";
import { pairs } from "./frame";
import { dotsOf, isPole, linesOf } from "./line";
import { type Trace, traceCurve } from "./sample";
import { add, call, div, draw, mul, pow, rounded, sub } from "./testing";

// Some of these trace dozens of curves, which takes seconds on a busy machine.
vi.setConfig({ testTimeout: 60_000 });

const ROOT_2 = rounded(Math.SQRT2);
const dots = (trace: Trace) =>
  dotsOf(trace).map(({ x, y, open }) => [
    rounded(x),
    Math.round(y * 100) / 100 + 0,
    open ? "open" : "closed",
  ]);
const poles = (trace: Trace) => trace.breaks.filter(isPole).map(({ x }) => rounded(x));
const bridges = ({ pieces }: Trace, x: number) =>
  pieces.some((piece) => [...pairs(piece)].some(([a, b]) => a.x < x && x < b.x));

describe("poles", () => {
  test("break the line at any slider value", () => {
    for (let a = -4.9; a < 5; a += 0.237) {
      for (const power of [1, 2]) {
        const trace = draw(div(1, pow(sub("x", "a"), power)), [-5, 5], [-5, 5], { a });
        expect(poles(trace)).toEqual([rounded(a)]);
        expect(trace.pieces).toHaveLength(2);
        expect(dots(trace)).toEqual([]);
      }
    }
  });

  test("are found when too faint for any sample to notice", () => {
    expect(poles(draw(add("x", div(1e-7, sub("x", 1.2345)))))).toEqual([1.2345]);
  });

  test("are found at a double zero of an expanded denominator", () => {
    expect(poles(draw(div(1, add(sub(pow("x", 2), mul(2.2, "x")), 1.21))))).toEqual([1.1]);
    expect(poles(draw(div(1, sub(1, call("cos", "x"))), [-1, 7]))).toEqual([0, 6.28319]);
  });

  test("are told apart when closer than a pixel", () => {
    expect(poles(draw(div(1, sub(pow("x", 2), 1e-6))))).toEqual([-0.001, 0.001]);
  });

  test("are not invented for a tall, narrow peak", () => {
    const trace = draw(div(1, add(pow("x", 2), 1e-12)));
    expect([trace.breaks, trace.pieces.length]).toEqual([[], 1]);
  });

  test("of tan, and of a logarithm, run off the chart", () => {
    expect(poles(draw(call("tan", "x")))).toEqual([-4.71239, -1.5708, 1.5708, 4.71239]);
    const [first] = linesOf(draw(call("ln", "x"), [-1, 5], [-30, 5])).flat();
    expect(first?.x).toBe(0);
    expect(first?.y).toBeLessThan(-30);
  });

  test("are never bridged, even when too many to mark", () => {
    const trace = draw(call("tan", mul(40, "x")));
    for (let n = -60; n < 60; n++) expect(bridges(trace, ((n + 0.5) * Math.PI) / 40)).toBe(false);
  });
});

describe("dots", () => {
  const x = "x";
  test.each([
    ["x³/(eˣ−1)", div(pow(x, 3), sub(call("exp", x), 1)), [[0, 0, "open"]]],
    ["(x²−2)/(x−√2)", div(sub(pow(x, 2), 2), sub(x, call("sqrt", 2))), [[ROOT_2, 2.83, "open"]]],
    ["(x−sin x)/x³", div(sub(x, call("sin", x)), pow(x, 3)), [[0, 0.17, "open"]]],
    ["x ln x", mul(x, call("ln", x)), [[0, 0, "open"]]],
    ["x sin(1/x)", mul(x, call("sin", div(1, x))), [[0, 0, "open"]]],
    ["exp(1/x)", call("exp", div(1, x)), [[0, 0, "open"]]],
    ["sin(1/x)", call("sin", div(1, x)), []],
    ["|x|", call("abs", x), []],
    ["∛x", call("cbrt", x), []],
    ["tanh(10⁶x)", call("tanh", mul(1e6, x)), []],
    ["x^0.1", pow(x, 0.1), [[0, 0, "closed"]]],
    [
      "√(2−x²)",
      call("sqrt", sub(2, pow(x, 2))),
      [
        [-ROOT_2, 0, "closed"],
        [ROOT_2, 0, "closed"],
      ],
    ],
    [
      "|x|/x",
      div(call("abs", x), x),
      [
        [0, -1, "open"],
        [0, 1, "open"],
      ],
    ],
    [
      "a value moved off the curve",
      call("piecewise", 3, call("eq", x, 1), x, call("true")),
      [
        [1, 3, "closed"],
        [1, 1, "open"],
      ],
    ],
    [
      "a hole that a second case fills",
      call("piecewise", div(call("sin", x), x), call("ne", x, 0), 1, call("true")),
      [],
    ],
  ])("of %s", (_, program, expected) => {
    expect(dots(draw(program))).toEqual(expected);
  });

  test("of a step at an irrational place are closed on the right side", () => {
    expect(dots(draw(call("floor", pow(x, 2)), [1.2, 1.6]))).toEqual([
      [ROOT_2, 2, "closed"],
      [ROOT_2, 1, "open"],
    ]);
  });

  test("follow a parameter, at any scale", () => {
    const program = div(sub(pow(x, 2), pow("a", 2)), sub(x, "a"));
    for (const a of [6.6e-34, 1.7, 2e30]) {
      const [dot, ...others] = dotsOf(draw(program, [0, 3 * a], [0, 4 * a], { a }));
      expect([rounded((dot?.x ?? 0) / a), dot?.open, others]).toEqual([1, true, []]);
      expect((dot?.y ?? 0) / a).toBeCloseTo(2, 3);
    }
  });
});

describe("the line", () => {
  test("is level on each step of floor", () => {
    const { pieces } = draw(call("floor", "x"), [-2, 3]);
    expect(pieces.map((piece) => [...new Set(piece.map(({ y }) => y))])).toEqual([
      [-2],
      [-1],
      [0],
      [1],
      [2],
    ]);
  });

  test("stays whole through a steep but continuous step", () => {
    expect(draw(call("tanh", mul(1e6, sub("x", 0.3)))).pieces).toHaveLength(1);
    expect(draw(call("atan", mul(1e6, sub("x", 0.3)))).pieces).toHaveLength(1);
  });

  test("fills the band of a fast oscillation, in a bounded number of points", () => {
    for (const rate of [2 * Math.PI * 70, (2 * Math.PI * 70) / 3, 1e4]) {
      const line = linesOf(draw(call("sin", mul(rate, "x")), [-5, 5], [-1.2, 1.2])).flat();
      expect(line.length).toBeLessThan(3000);
      for (let from = -5; from < 4.9; from += 0.1) {
        const heights = line.filter(({ x }) => Math.abs(x - from - 0.05) < 0.05).map(({ y }) => y);
        expect(Math.max(...heights)).toBeGreaterThan(0.9);
        expect(Math.min(...heights)).toBeLessThan(-0.9);
      }
    }
  });

  test("climbs a narrow spike, foretold by the formula or by a landmark", () => {
    const top = (trace: Trace) =>
      Math.max(...linesOf(trace).flatMap((line) => line.map(({ y }) => y)));
    expect(top(draw(call("exp", mul(-1e10, pow(sub("x", 1.2345), 2)))))).toBeCloseTo(1);
    const spike = curveFamily(call("erfc", mul(1e10, pow(sub("x", 1.2345), 2))), "x")({});
    expect(top(traceCurve(spike, draw(0).frame, [1.2345]))).toBeCloseTo(1);
  });

  test("draws no upright line through the rounding noise beside a hole", () => {
    // 6/(x − 2)³ times (x − 1)³/(x − 1)³, with the cube below multiplied out as in an f″.
    const cube = add(pow("x", 3), mul(-3, pow("x", 2)), mul(3, "x"), -1);
    const program = div(mul(6, cube), mul(pow(sub("x", 2), 3), pow(sub("x", 1), 3)));
    for (let reach = 0.3; reach < 12; reach *= 1.3) {
      const trace = draw(program, [1 - reach, 1 + 1.37 * reach], [-20, 20]);
      const beside = trace.pieces.flat().filter(({ x }) => Math.abs(x - 1) < 0.02);
      expect(beside.filter(({ y }) => !(Math.abs(y + 6) < 0.5))).toEqual([]);
      expect(dots(trace)).toEqual([[1, expect.closeTo(-6, 1), "open"]]);
    }
  });

  test("is empty where the function is real nowhere", () => {
    expect(draw(call("sqrt", sub(-1, pow("x", 2)))).pieces).toEqual([]);
  });
});
