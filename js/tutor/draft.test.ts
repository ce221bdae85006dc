import { expect, test } from "vitest";
import { withoutOpenMaths } from "./draft";

test.each([
  ["The peak is at $t = \\frac{v_0}{", "The peak is at "],
  ["At $x = 1$ and $y =", "At $x = 1$ and "],
  ["So \\(x +", "So "],
  ["So $$\\int x", "So "],
  ["At $x = 1$", "At $x = 1$"],
  ["It costs $5 or $10 a day", "It costs $5 or $10 a day"],
  ["", ""],
])("%s is shown as %s", (draft, shown) => {
  expect(withoutOpenMaths(draft)).toBe(shown);
});
