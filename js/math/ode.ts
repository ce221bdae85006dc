/** A solution of y′ = f(x, y), by Dormand and Prince's pair. figure/solutions.py is its twin. */

import type { Point } from "./frame";

export type Rate = (x: number, y: number) => number;

const STAGES = [
  [1 / 5],
  [3 / 40, 9 / 40],
  [44 / 45, -56 / 15, 32 / 9],
  [19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729],
  [9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656],
  [35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84],
];
const ERROR = [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40];
const TOLERANCE = 1e-9;
const MOST_STEPS = 4000;
const BETWEEN = [1, 2, 3, 4, 5, 6].map((sixths) => sixths / 6);

export interface Solution {
  points: Point[];
  /** "stopped" is where it blows up, turns upright or has no slope; "tired" is out of steps. */
  end: "reached" | "stopped" | "tired";
}

const dot = (weights: number[], slopes: number[]) =>
  weights.reduce((sum, weight, index) => sum + weight * (slopes[index] ?? 0), 0);

/** From `start` towards `to`. `height` is the size of y that counts as ordinary. */
export function solve(rate: Rate, start: Point, to: number, height: number): Solution {
  let { x, y } = start;
  const width = Math.abs(to - x);
  const points = [start];
  let [slope, step] = [rate(x, y), (to - x) / 200];
  for (let count = 0; count < MOST_STEPS; count++) {
    if (Math.abs(to - x) <= 1e-12 * width) return { points, end: "reached" };
    if (Math.abs(step) < 1e-10 * width || !Number.isFinite(slope))
      return { points, end: "stopped" };
    step = Math.sign(step) * Math.min(Math.abs(step), Math.abs(to - x), width / 25);
    const slopes = [slope];
    let [end, last] = [y, slope];
    for (const weights of STAGES) {
      end = y + step * dot(weights, slopes);
      last = rate(x + step * weights.reduce((a, b) => a + b), end);
      slopes.push(last);
    }
    const share = Math.abs(step * dot(ERROR, slopes)) / (TOLERANCE * (Math.abs(y) + 1e-3 * height));
    if (share <= 1) {
      for (const s of BETWEEN) {
        // Hermite's cubic.
        const bend = (1 - 2 * s) * (end - y) + step * ((s - 1) * slope + s * last);
        points.push({ x: x + s * step, y: y + s * (end - y) + s * (s - 1) * bend });
      }
      [x, y, slope] = [x + step, end, last];
    }
    step *= Number.isFinite(share) ? Math.min(4, Math.max(0.2, 0.9 * (share + 1e-9) ** -0.2)) : 0.2;
  }
  return { points, end: "tired" };
}

/** The start, and then each step until one has no value. */
export function euler(rate: Rate, start: Point, step: number, count: number): Point[] {
  const points = [start];
  let { y } = start;
  for (let index = 0; index < count; index++) {
    y += step * rate(start.x + index * step, y);
    if (!Number.isFinite(y)) break;
    points.push({ x: start.x + (index + 1) * step, y });
  }
  return points;
}
