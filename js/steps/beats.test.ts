import { expect, test } from "vitest";
import type { WordedStep } from "../types/wording/worked";
import { plan } from "./beats";

const step = (name: string, rest: Partial<WordedStep> = {}): WordedStep => ({
  ...{ name, text: "", line: "= 1", lit: "= 1", routine: false, asides: [], choice: null },
  ...rest,
});

test("a run of routine steps is one beat", () => {
  const steps = [step("a"), step("b", { routine: true }), step("c", { routine: true }), step("d")];
  const { timed, beats } = plan({ start: "", steps });
  expect(beats.map((each) => each?.name)).toEqual(["a", "b", "d"]);
  expect(timed.entries.map((entry) => entry.steps.length)).toEqual([1, 2, 1]);
});

test("a step's line waits for the asides that it rests on", () => {
  const asides = [{ start: "", steps: [step("inner")] }];
  const { timed, beats } = plan({ start: "", steps: [step("outer", { asides }), step("next")] });
  expect(beats.map((each) => each?.name)).toEqual(["outer", "inner", undefined, "next"]);
  expect(timed.entries[0]).toMatchObject({ opens: 1, closes: 3 });
});
