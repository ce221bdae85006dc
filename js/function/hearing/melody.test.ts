import { expect, test } from "vitest";
import { curveFamily } from "../../math/curve";
import type { Program } from "../../math/program";
import { traceCurve } from "../../math/sample";
import type { Mark } from "../chart/scene";
import { melodyOf } from "./melody";

const frame = { x: [-2, 2], y: [-1, 1], width: 600, height: 300 } as const;
const melody = (program: Program, marks: Mark[] = []) =>
  melodyOf(traceCurve(curveFamily(program, "x")({}), frame), marks);
const noteAt = (program: Program, time: number) => melody(program).notes[Math.floor(600 * time)];

test("pitch follows height, and is faint off the chart", () => {
  expect(noteAt("x", 0.5)?.hertz).toBeCloseTo(110 * 2 ** 1.5, -1);
  expect(noteAt("x", 0.7)?.hertz).toBeGreaterThan(noteAt("x", 0.6)?.hertz ?? Infinity);
  expect(noteAt("x", 0.9)).toMatchObject({ hertz: 880, volume: 0.3 });
  expect(noteAt("x", 0.1)).toMatchObject({ hertz: 110, volume: 0.3 });
});

test("there is silence where the function has no value", () => {
  expect(noteAt(["sqrt", "x"], 0.4)?.volume).toBe(0);
  expect(noteAt(["sqrt", "x"], 0.6)?.volume).toBe(1);
});

test("zeros, turns and breaks have cues, in the order that they are met", () => {
  const marks: Mark[] = [
    { x: 1, y: Number.NaN, kind: "pole", family: "singularities" },
    { x: 0.5, y: 0, kind: "inflection", family: "inflections" },
    { x: 0, y: 0, kind: "zero", family: "zeros" },
    { x: -1, y: 1, kind: "maximum", family: "extrema" },
  ];
  expect(melody("x", marks).cues).toEqual([
    { time: 0.25, cue: "turn" },
    { time: 0.5, cue: "zero" },
    { time: 0.75, cue: "break" },
  ]);
});
