import { describe, expect, test } from "vitest";
import { curveFamily } from "./curve";
import { crossingsOf, extremaOf, inflectionsOf, singularitiesOf } from "./marks";
import type { Program } from "./program";
import { solveFor } from "./solve";
import { add, call, div, draw, mul, pow, rounded, sub } from "./testing";

const ROOT_2 = rounded(Math.SQRT2);
const PI = rounded(Math.PI);
const x = "x";
const one = add(pow(call("sin", x), 2), pow(call("cos", x), 2));

test.each([
  ["x²−2", sub(pow(x, 2), 2), [-ROOT_2, ROOT_2]],
  ["a double root", pow(sub(x, 1.1), 2), [1.1]],
  ["1+sin x", add(1, call("sin", x)), [-1.5708, 4.71239]],
  ["two roots in one pixel", sub(pow(sub(x, 1), 2), 1e-8), [0.9999, 1.0001]],
  ["a near miss", add(pow(x, 2), 1e-9), []],
  ["a pole", div(1, sub(x, 0.3)), []],
  ["tan", call("tan", x), [-PI, 0, PI]],
  ["a jump across zero", div(call("abs", x), x), []],
  ["a hole on the axis", div(pow(x, 2), x), []],
  ["a hole reached by underflow", mul(x, call("exp", div(1, x))), []],
  ["a hole made noisy by cancellation", sub(call("coth", x), div(1, x)), []],
  ["an end of the domain", call("sqrt", sub(x, 1)), [1]],
  ["a corner", call("abs", sub(x, 0.7)), [0.7]],
  ["a tail that underflows", call("exp", mul(-100, pow(x, 2))), []],
])("roots of %s", (_, program, expected) => {
  expect(crossingsOf(draw(program), 0).map(rounded)).toEqual(expected);
});

test.each([
  ["x³/(eˣ−1)", div(pow(x, 3), sub(call("exp", x), 1)), [[2.82144, "maximum"]]],
  ["a cusp", pow(call("cbrt", sub(x, 1)), 2), [[1, "minimum"]]],
  ["a very flat top", sub(1, pow(sub(x, 1), 6)), [[1, "maximum"]]],
  ["x³", pow(x, 3), []],
  ["an even pole", div(1, pow(x, 2)), []],
  ["rounding noise", one, []],
  ["a plateau", call("max", pow(x, 2), 1), []],
])("extrema of %s", (_, program, expected) => {
  expect(extremaOf(draw(program)).map((at) => [rounded(at.x), at.kind])).toEqual(expected);
});

test.each<[string, Program, Program, number[]]>([
  ["sin", call("sin", x), mul(-1, call("sin", x)), [-PI, 0, PI]],
  ["x⁴", pow(x, 4), mul(12, pow(x, 2)), []],
  ["1/x", div(1, x), div(2, pow(x, 3)), []],
  ["∛x", call("cbrt", x), div(-2 / 9, pow(call("cbrt", x), 5)), [0]],
  ["a line whose f″ is noise", x, sub(one, 1), []],
])("inflections of %s", (_, program, second, expected) => {
  const found = inflectionsOf(draw(program), curveFamily(second, x)({}).f);
  expect(found.map((at) => rounded(at.x))).toEqual(expected);
});

test("singularities are told apart, and a closed end is not one", () => {
  const program = add(
    div(sub(x, 1), mul(sub(x, 1), sub(x, 2))),
    call("sign", sub(x, 3)),
    call("sqrt", x),
  );
  expect(singularitiesOf(draw(program)).map((at) => [at.x, at.kind])).toEqual([
    [1, "hole"],
    [2, "pole"],
    [3, "jump"],
  ]);
});

describe("solving for y", () => {
  test("takes the solution nearest the pin", () => {
    expect(solveFor(draw(pow(x, 2)), 4, -1)).toEqual({ found: true, x: -2 });
    expect(solveFor(draw(pow(x, 2)), 4, 1)).toEqual({ found: true, x: 2 });
  });

  test("finds a height that the curve only touches", () => {
    expect(solveFor(draw(call("sin", x)), 1, 0)).toEqual({
      found: true,
      x: expect.closeTo(Math.PI / 2, 6),
    });
  });

  test("finds a level stretch", () => {
    expect(solveFor(draw(call("floor", x)), 2, 0)).toEqual({ found: true, x: 2 });
  });

  test("does not take a pole for a crossing, and says what is covered", () => {
    expect(solveFor(draw(div(1, x)), 0, 1)).toEqual({
      found: false,
      covered: [
        [-Infinity, -0.2],
        [0.2, Infinity],
      ],
    });
  });
});
