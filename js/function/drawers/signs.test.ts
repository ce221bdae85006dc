import { expect, test } from "vitest";
import { signRows } from "./signs";

const signs = (...spans: [number | null, number | null, number][]) => ({
  spans: spans.map(([lo, hi, sign]) => ({ interval: { lo, hi }, sign })),
});
const table = (features) =>
  signRows(features).map((row) => [row.from.latex, row.to.latex, ...row.signs]);

test("each list is cut at the others' ends", () => {
  const features = {
    sign: signs([null, -1, 1], [-1, 1, -1], [1, null, 1]),
    monotonicity: signs([null, 0, -1], [0, null, 1]),
    concavity: signs([null, null, 1]),
  };
  expect(table(features)).toEqual([
    ["-\\infty", "-1", 1, -1, 1],
    ["-1", "0", -1, -1, 1],
    ["0", "1", -1, 1, 1],
    ["1", "\\infty", 1, 1, 1],
  ]);
});

test("a gap in the domain has no row, and an unknown sign is not guessed", () => {
  const features = {
    sign: signs([null, -1, 1], [1, null, 1]),
    monotonicity: signs([1, null, 1]),
    concavity: signs(),
  };
  expect(table(features)).toEqual([
    ["-\\infty", "-1", 1, undefined, undefined],
    ["1", "\\infty", 1, 1, undefined],
  ]);
});
