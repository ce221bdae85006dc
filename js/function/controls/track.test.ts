import { expect, test } from "vitest";
import { defaultLimits, including, trackOf } from "./track";

test("a slider runs from 0 to three times its value", () => {
  expect([9.8, -2, 0, 6.6e-34].map(defaultLimits)).toEqual([
    [0, 29.4],
    [-6, 0],
    [-10, 10],
    [0, 1.98e-33],
  ]);
});

test.each([1, 9.8, -0.03, 0, 6.6e-34, 2e30])("about 200 round notches serve %d", (value) => {
  const limits = defaultLimits(value);
  const track = trackOf(limits);
  expect(track.notches).toBeGreaterThan(120);
  expect(track.notches).toBeLessThan(320);
  expect([track.valueAt(0), track.valueAt(track.notches)]).toEqual(limits);
  for (let notch = 0; notch <= track.notches; notch++) {
    const at = track.valueAt(notch);
    expect(track.notchOf(at)).toBe(notch);
    expect(Number(at.toPrecision(4))).toBe(at);
  }
});

test("a slider across zero has a notch at zero", () => {
  const track = trackOf([-1.37, 4]);
  expect(track.valueAt(track.notchOf(0.001))).toBe(0);
});

test("the limits widen to take in a value", () => {
  expect(including([0, 3], -5)).toEqual([-5, 3]);
});

test("a teacher's steps count from the lower limit", () => {
  const track = trackOf([1, 10], { lo: 1, hi: 10, step: 2 });
  expect([0, 1, 2, track.notches].map(track.valueAt)).toEqual([1, 3, 5, 10]);
  expect(track.notchOf(7)).toBe(3);
  expect(trackOf([-0.3, 1], { lo: -0.3, hi: 1, step: 0.1 }).valueAt(3)).toBe(0);
});
