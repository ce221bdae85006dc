/** A curve as sound. Times are shares of the way across the window. No audio here. */

import { clamp, scalesOf } from "../../math/frame";
import type { Trace } from "../../math/sample";
import type { Mark } from "../chart/scene";

/** The bottom of the window is a low A, and the top is three octaves above it. */
const LOWEST_HERTZ = 110;
const OCTAVES = 3;
const NOTES = 600;
const OFF_CHART_VOLUME = 0.3;

export interface Note {
  time: number;
  hertz: number;
  /** 0 where the function has no value. */
  volume: number;
}

export type Cue = "zero" | "turn" | "break";

const CUES: Partial<Record<Mark["kind"], Cue>> = {
  zero: "zero",
  maximum: "turn",
  minimum: "turn",
  pole: "break",
  hole: "break",
  jump: "break",
};

export interface Melody {
  notes: Note[];
  cues: { time: number; cue: Cue }[];
}

export function melodyOf({ f, frame }: Trace, marks: readonly Mark[]): Melody {
  const { x: across, y: up } = scalesOf(frame);
  const notes = Array.from({ length: NOTES }, (_, index) => {
    const time = (index + 0.5) / NOTES;
    const y = f(across.value(time * frame.width));
    // On a log axis, a height that is not positive lies below the chart.
    const share = Number.isNaN(y) ? 0 : up.place(y) / frame.height || 0;
    const heard = clamp(share, [0, 1]);
    const volume = Number.isNaN(y) ? 0 : heard === share ? 1 : OFF_CHART_VOLUME;
    return { time, hertz: LOWEST_HERTZ * 2 ** (OCTAVES * heard), volume };
  });
  const cues = marks.flatMap(({ x, kind }) => {
    const cue = CUES[kind];
    return cue ? [{ time: across.place(x) / frame.width, cue }] : [];
  });
  return { notes, cues: cues.sort((a, b) => a.time - b.time) };
}
