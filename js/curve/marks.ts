/** The named values that place the point and the solutions, as in lesson/plane/drawing.py. */

import type { Values } from "../math/curve";
import type { Point } from "../math/frame";

export const [X, Y, RATE] = ["#px", "#py", "#rate"] as const;
export const [STARTS, STEP, STEPS] = ["#starts", "#step", "#steps"] as const;
export const MOST_STARTS = 8;
export const MOST_STEPS = 200;

export function startsOf(values: Values): Point[] {
  return Array.from({ length: values[STARTS] ?? 0 }, (_, index) => ({
    x: values[`#x${index}`] ?? 0,
    y: values[`#y${index}`] ?? 0,
  }));
}

/** Beyond the most that are drawn, the oldest make way. */
export function withStarts(starts: readonly Point[]): Values {
  const kept = starts.slice(-MOST_STARTS);
  const marks: Record<string, number> = { [STARTS]: kept.length };
  for (const [index, { x, y }] of kept.entries())
    Object.assign(marks, { [`#x${index}`]: x, [`#y${index}`]: y });
  return marks;
}
