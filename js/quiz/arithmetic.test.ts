import { expect, test } from "vitest";
import { readNumber } from "./arithmetic";

test.each([
  ["3/2", 1.5],
  [" −.5 ", -0.5],
  ["x = 2", 2],
  ["t ≈ 2.04", 2.04],
  ["6.6e-3", 0.0066],
  ["2e", 2 * Math.E],
  ["2e^-1", 2 / Math.E],
  ["-2^2", -4],
  ["2^3^2", 512],
  ["2**3", 8],
  ["3π/4", 0.75 * Math.PI],
  ["2√3", 2 * Math.sqrt(3)],
  ["1/(e-1)", 1 / (Math.E - 1)],
  ["ln 2/2", Math.LN2 / 2],
  ["exp(1)", Math.E],
  ["1.5×10^3", 1500],
])("reads %s", (text, value) => {
  expect(readNumber(text)).toBeCloseTo(value, 12);
});

test.each([
  "",
  "two",
  "1,5",
  "1 2",
  "1.2.3",
  "(1",
  "1/0",
  "sqrt(-1)",
  "1/2pi",
  "sin 2pi",
  "x^0",
  "constructor",
  "(".repeat(5000),
])("does not guess at %.20s", (text) => {
  expect(readNumber(text)).toBeNull();
});
