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
  ["6.6 × 10^-34", 6.6e-34],
  ["3x10^8", 3e8],
  ["6.02×10²³", 6.02e23],
  ["6.6×10⁻³⁴", 6.6e-34],
  ["2³²", 2 ** 32],
  ["-10^-5", -1e-5],
  ["Pi/2", Math.PI / 2],
])("reads %s to the last bit", (text, value) => {
  expect(readNumber(text)).toBe(value);
});

test.each([
  "",
  "1e999",
  "0x10",
  "two",
  "1,5",
  "1 2",
  "1.2.3",
  "(1",
  "1/0",
  "sqrt(-1)",
  "1/2pi",
  "x^0",
  "constructor",
  "(".repeat(5000),
])("does not guess at %.20s", (text) => {
  expect(readNumber(text)).toBeNull();
});
