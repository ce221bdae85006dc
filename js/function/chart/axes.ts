/** The chart's size, margins and ticks. */

import type { Frame } from "../../math/frame";
import { ticksOf } from "../../math/ticks";
import type { Window } from "../store";

export interface Margins {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const CHARACTER_PIXELS = 7.6;

export const chartHeight = (width: number): number =>
  Math.round(Math.min(480, Math.max(310, width * 0.62)));

const longest = ({ ticks }: ReturnType<typeof ticksOf>) =>
  Math.max(1, ...ticks.map(({ label }) => label.length)) * CHARACTER_PIXELS;

const yTicks = ({ y }: Window, height: number) => ticksOf(y, Math.max(4, height / 62));

export function marginsFor(window: Window, width: number): Margins {
  const left = Math.max(40, Math.ceil(longest(yTicks(window, chartHeight(width) - 16 - 26)) + 14));
  return { left, right: 16, top: 16, bottom: 26 };
}

export function frameFor(
  window: Window,
  width: number,
  { left, right, top, bottom }: Margins,
): Frame {
  return {
    ...window,
    width: Math.max(40, width - left - right),
    height: chartHeight(width) - top - bottom,
  };
}

export function axesOf(frame: Frame, inPi: boolean) {
  const roomy = ticksOf(frame.x, frame.width / 76, inPi);
  const count = frame.width / Math.max(76, 1.5 * longest(roomy) + 16);
  return { x: ticksOf(frame.x, count, inPi), y: yTicks(frame, frame.height) };
}

export type Axes = ReturnType<typeof axesOf>;
