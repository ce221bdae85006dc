import { expect, test } from "vitest";
import { readTyped } from "./typedNumber";

test.each([
  ["9,8", 9.8],
  ["-0,125", -0.125],
  ["6,6e-34", 6.6e-34],
  ["1234,567", 1234.567],
  ["1/4", 0.25],
])("%s is %d", (text, value) => expect(readTyped(text)).toBe(value));

test.each([
  ["1,500", "1500 or 1.500"],
  ["1,2,3", "Type a number"],
  ["nine", "Type a number"],
])("%s is refused", (text, advice) => expect(readTyped(text)).toContain(advice));
