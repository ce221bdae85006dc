import { expect, test } from "vitest";
import { editableNumber, formatNumber, numberLatex, relation } from "./format";
import { ticksOf } from "./ticks";

test.each([
  [0, "0", "0", "0"],
  [-2.821439, "−2.8214", "-2.8214", "-2.821439"],
  [0.1 + 0.2, "0.3", "0.3", "0.3"],
  [123456, "123456", "123456", "123456"],
  [6.6e-34, "6.6×10⁻³⁴", "6.6\\times 10^{-34}", "6.6e-34"],
  [-1e30, "−10³⁰", "-10^{30}", "-1e30"],
  [3e8, "3×10⁸", "3\\times 10^{8}", "3e8"],
])("%d is written three ways", (value, text, latex, editable) => {
  expect([formatNumber(value), numberLatex(value), editableNumber(value)]).toEqual([
    text,
    latex,
    editable,
  ]);
});

test("a rounded number is not called equal", () => {
  expect([relation(0.1 + 0.2), relation(1 / 3), relation(0)]).toEqual(["=", "≈", "="]);
  expect([relation(123456), relation(123456.5), relation(1234567)]).toEqual(["=", "≈", "≈"]);
});

test("ticks are round and distinct at every scale", () => {
  const labels = (...args: Parameters<typeof ticksOf>) =>
    ticksOf(...args).map(({ label }) => label);
  expect(labels([-0.1, 0.35], 4)).toEqual(["−0.1", "0", "0.1", "0.2", "0.3"]);
  expect(labels([0, 2.2e-34], 2)).toEqual(["0", "10⁻³⁴", "2×10⁻³⁴"]);
  expect(labels([1000.0001, 1000.0003], 2)).toEqual(["1000.0001", "1000.0002", "1000.0003"]);
  expect(labels([-2, 5], 4, "pi")).toEqual(["−π/2", "0", "π/2", "π", "3π/2"]);
});
