import { expect, test } from "vitest";
import { compile, type Program } from "./program";

test("runs a program with the values in its scope", () => {
  const f = compile(["add", ["mul", "a", ["pow", "x", 2]], 1, ["neg", "x"]]);
  expect(f({ a: 2, x: 3 })).toBe(16);
});

test("is NaN at a hole, outside every branch, and without a value", () => {
  expect(compile(["div", 1, ["div", 1, "x"]])({ x: 0 })).toBeNaN();
  expect(compile(["piecewise", "x", ["gt", "x", 0]])({ x: -1 })).toBeNaN();
  expect(compile("constructor")({})).toBeNaN();
});

test("takes real odd roots only of a fixed exponent", () => {
  expect(compile(["pow", -8, ["div", 1, 3]])({})).toBeCloseTo(-2, 12);
  expect(compile(["varpow", "x", "x"])({ x: -1 })).toBeNaN();
});

test.each([[["eval", 1]], [["constructor", 1]], [["sin", 1, 2]], [["add"]], [[]], [null], [{}]])(
  "refuses %j",
  (program) => {
    expect(() => compile(program as Program)).toThrow(/operation/);
  },
);

test("refuses a program that is too deep", () => {
  let program: Program = "x";
  for (let level = 0; level < 10_000; level++) program = ["neg", program];
  expect(() => compile(program)).toThrow(/levels deep/);
});
