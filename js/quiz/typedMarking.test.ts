import katex from "katex";
import { describe, expect, test } from "vitest";
import cases from "../../tests/quiz/marking_cases.json";
import { compile } from "../math/program";
import { readProgram } from "../math/reader";
import { readUnit } from "../math/units";
import type { AnswerBox, Question } from "../types/quiz/question";
import { readAnswer } from "./answers";
import { markTyped } from "./typedMarking";

const KNOWN = "A known mistake.";

function boxOf(test: string, variable: string, parameters: string[]) {
  const extra = { number: [], formula: [variable], equation: [variable, "y"] }[test];
  const names = [...parameters, ...(extra ?? [variable, "C"])];
  const symbols = Object.fromEntries(names.map((name) => [name, name]));
  return { test, variable, symbols, heights: test === "equation" ? ["y"] : [] } as AnswerBox;
}

/** As tests/quiz/test_marking.py sets the same case. */
function questionOf(each: (typeof cases)[number]) {
  const { values = {}, probes: [lo, hi] = [-4, 4], checked = true, fixed = [] } = each;
  const box = boxOf(each.test, each.variable ?? "x", Object.keys(values));
  const keyOf = (text: string) => {
    const program = readProgram(text, Object.keys(box.symbols));
    return { program, approx: compile(program)(values) };
  };
  const slips = (each.distractors ?? []).map((text) => ({ key: keyOf(text), feedback: KNOWN }));
  const probes = Array.from({ length: 24 }, (_, n) => lo + ((hi - lo) * (n + 0.4142)) / 24);
  const answer = keyOf(each.key);
  return {
    answer,
    box: { ...box, unit: each.unit && readUnit(each.unit.replace(/^1/, "")) },
    values,
    fixed,
    checked,
    slips,
    probes,
    tolerance: 0,
  } as unknown as Question;
}

describe.each(cases)("$about", (each) => {
  const question = questionOf(each);
  for (const verdict of ["correct", "incorrect", "known", "unreadable"]) {
    test.each(each[verdict] ?? [])(`%s is ${verdict}`, (text: string) => {
      const mark = markTyped(question, text);
      expect(mark.feedback === KNOWN ? "known" : mark.verdict).toBe(verdict);
      const reading = readAnswer(text, question.box);
      if ("latex" in reading) katex.renderToString(reading.latex, { throwOnError: true });
    });
  }
});

test.each([
  ["1/2x", "\\frac{1}{2} x"],
  ["a/2x", "\\frac{a}{2 x}"],
  ["e^-ax", "e^{-a x}"],
  ["x^2a", "x^{2} a"],
  ["-(x - a)^2", "-\\left(x - a\\right)^{2}"],
  ["a - (x - 1)", "a - \\left(x - 1\\right)"],
  ["2*3^x", "2 \\cdot 3^{x}"],
  ["sin x/2", "\\frac{\\operatorname{sin}\\left(x\\right)}{2}"],
])("the reading of %s shows how it was grouped", (text, latex) => {
  expect(readAnswer(text, boxOf("formula", "x", ["a"]))).toMatchObject({ latex });
});

test.each([
  ["1,350 L", "L", /decimal with a point/],
  ["5/6 ft/s", "", /without ft\/s/],
  ["-∞", "", /finite number/],
])("a student who types %s is told what to change", (text, unit, advice) => {
  const box = { ...boxOf("number", "x", []), unit: readUnit(unit) } as AnswerBox;
  expect(readAnswer(text, box)).toEqual({ problem: expect.stringMatching(advice) });
});
