/** Where events lie along the timeline, and which of them there is room to draw. */
import { firstWhere, type Moment, type Thread } from "./session";
import type { Axis } from "./traits";

export type Range = readonly [number, number];

export interface Scale {
  axis: Axis;
  title: string;
  at(moment: Moment): number;
  end: number;
}

const TITLES = {
  line: "Line",
  turn: "Turn (each response is one)",
  time: "Minutes from the start",
};

export function largest(values: readonly number[], least = 0): number {
  return values.reduce((most, value) => Math.max(most, value), least);
}

export function startTime(thread: Thread): number | null {
  const start = thread.points.reduce((min, { time }) => Math.min(min, time ?? min), Infinity);
  return Number.isFinite(start) ? start : null;
}

/** By time, an event with none takes that of the response before it; a thread with none, lines. */
export function scaleOf(thread: Thread, wanted: Axis, start = startTime(thread)): Scale {
  const timed = thread.points.filter((point) => point.time !== null);
  const axis = wanted === "time" && (start === null || timed.length === 0) ? "line" : wanted;
  const timeNear = (line: number) =>
    timed[Math.max(firstWhere(timed, (point) => point.line > line) - 1, 0)]?.time;
  const at = (moment: Moment) =>
    axis === "time"
      ? ((moment.time ?? timeNear(moment.line) ?? 0) - (start ?? 0)) / 60
      : moment[axis];
  const end = largest([...thread.points, ...thread.reads, ...thread.marks].map(at));
  return { axis, title: TITLES[axis], at, end: end || 1 };
}

export function paddedRange(end: number): Range {
  return [-0.015 * end, 1.025 * end];
}

/** The events in range. Past `most` of them, each sliver of the axis keeps only its heaviest. */
export function visible<Event extends Moment>(
  events: readonly Event[],
  scale: Scale,
  [from, to]: Range,
  most: number,
  weight: (event: Event) => number = () => 0,
): Event[] {
  const inRange = events.filter((event) => scale.at(event) >= from && scale.at(event) <= to);
  if (inRange.length <= most) return inRange;
  const kept = new Map<number, Event>();
  for (const event of inRange) {
    const sliver = Math.floor(((scale.at(event) - from) / (to - from)) * most);
    const rival = kept.get(sliver);
    if (!rival || weight(event) > weight(rival)) kept.set(sliver, event);
  }
  return [...kept.values()];
}

/** A row for each label, earlier ones first, or null where it would overlap another. */
export function labelRows(centres: readonly number[], width: number, rows: number) {
  const taken: number[][] = Array.from({ length: rows }, () => []);
  return centres.map((centre) => {
    const row = taken.findIndex((others) => others.every((x) => Math.abs(x - centre) >= width));
    taken[row]?.push(centre);
    return row < 0 ? null : row;
  });
}
