import { expect, test } from "vitest";
import { splitProse } from "./splitProse";

const kinds = (prose) => splitProse(prose).map(({ kind, source }) => `${kind}:${source}`);

test("finds maths in each of the usual delimiters", () => {
  expect(kinds("a $x<1$ b \\(y\\) $$z$$\\[w\\]")).toEqual([
    "text:a ",
    "inline:x<1",
    "text: b ",
    "inline:y",
    "text: ",
    "display:z",
    "display:w",
  ]);
});

test("leaves prices and escaped dollars as text", () => {
  expect(kinds("from $5 to $10")).toEqual(["text:from $5 to $10"]);
  expect(kinds("\\$x\\$")).toEqual(["text:$", "text:x", "text:$"]);
});
