/** From a place near a curve to a point of it, with round numbers where there are some. No DOM. */

import { editableNumber } from "../math/format";
import { type Frame, type Point, pairs, type Range, span } from "../math/frame";
import { roundest } from "../math/search";

type Height = (x: number, y: number) => number;

const SAMPLES = 1200;

/** In pixels, on equal scales. */
const apart = (a: Point, b: Point, frame: Frame) =>
  (Math.hypot(a.x - b.x, a.y - b.y) * frame.width) / span(frame.x);

function least<T>(items: Iterable<T>, cost: (item: T) => number): T | undefined {
  let [best, lowest]: [T | undefined, number] = [undefined, Infinity];
  for (const item of items) {
    const size = cost(item);
    if (size < lowest) [best, lowest] = [item, size];
  }
  return best;
}

function footOn(a: Point, b: Point, to: Point): Point {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const share = ((to.x - a.x) * dx + (to.y - a.y) * dy) / (dx * dx + dy * dy) || 0;
  const held = Math.min(1, Math.max(0, share));
  return { x: a.x + held * dx, y: a.y + held * dy };
}

/** By the secant method. NaN unless it settles within `reach`. */
function rootNear(g: (u: number) => number, from: number, reach: number): number {
  let [a, b] = [from + reach / 100, from];
  for (let i = 0; i < 40 && g(b) !== 0; i++) {
    [a, b] = [b, b - (g(b) * (b - a)) / (g(b) - g(a))];
    if (!(Math.abs(b - from) <= reach)) return Number.NaN;
    if (Math.abs(b - a) < 1e-13 * reach + 1e-15 * Math.abs(b)) return b;
  }
  return g(b) === 0 ? b : Number.NaN;
}

/** `lines` are the curve as drawn. Within `snap` pixels, a stop or a round point wins. */
export function pointNear(
  f: Height,
  lines: readonly (readonly Point[])[],
  to: Point,
  { frame, stops, snap }: { frame: Frame; stops: readonly Point[]; snap: number },
): Point | undefined {
  const feet = lines.flatMap((line) => [...pairs(line)].map(([a, b]) => footOn(a, b, to)));
  const foot = least([...feet, ...stops], (each) => apart(each, to, frame));
  if (!foot) return undefined;
  const stop = least(stops, (each) => apart(each, foot, frame));
  if (stop && apart(stop, foot, frame) <= snap) return stop;
  const pixel = span(frame.x) / frame.width;
  const round = { x: roundest(foot.x, snap * pixel), y: roundest(foot.y, snap * pixel) };
  if (Math.abs(f(round.x, round.y)) < 1e-9 * Math.abs(f(round.x + pixel, round.y + 0.6 * pixel)))
    return round;
  const leeway = Math.min(1, snap / 2);
  const [x, y] = [roundest(foot.x, leeway * pixel), roundest(foot.y, leeway * pixel)];
  const solved = [
    { x, y: rootNear((v) => f(x, v), foot.y, 3 * pixel) },
    { x: rootNear((u) => f(u, y), foot.x, 3 * pixel), y },
  ];
  // Where the curve is steep, a round x would hold the point back.
  const isClose = (each: Point) => apart(each, foot, frame) <= 2 * leeway;
  return solved.find(isClose) ?? least(solved, (each) => apart(each, foot, frame)) ?? foot;
}

/** The time at which a path is nearest. Where it passes twice, the pass nearer to `now` wins. */
export function timeNear(
  path: (t: number) => Point,
  over: Range,
  to: Point,
  given: { frame: Frame; stops: readonly number[]; snap: number; now: number },
): number | undefined {
  const { frame, stops, snap, now } = given;
  const step = span(over) / SAMPLES;
  const times = Array.from({ length: SAMPLES + 1 }, (_, index) => over[0] + index * step);
  const t = least(
    times,
    (at) => apart(path(at), to, frame) + (20 * Math.abs(at - now)) / span(over),
  );
  if (t === undefined) return undefined;
  const twelfths = (Math.round((t * 12) / Math.PI) * Math.PI) / 12;
  const round = isInPi(over) ? twelfths : roundest(t, 10 * step);
  const isClose = (at: number) =>
    Math.abs(at - t) < 30 * step && apart(path(at), path(t), frame) <= snap;
  return [...stops, round].find(isClose) ?? roundest(t, step / 2);
}

export function isInPi(range: Range): boolean {
  const twelfths = (span(range) * 12) / Math.PI;
  return twelfths > 0.5 && Math.abs(twelfths - Math.round(twelfths)) < 1e-9;
}

/** "2π/3" for an angle that a course uses, and else four figures, which a playing slider can hold. */
export function spelledInPi(angle: number): string {
  const count = (parts: number) => (angle * parts) / Math.PI;
  const parts = [1, 2, 3, 4, 6, 12].find((n) => Math.abs(count(n) - Math.round(count(n))) < 1e-9);
  if (!parts || angle === 0) return editableNumber(angle, 4);
  const times = String(Math.round(count(parts))).replace(/^(-?)1$/, "$1");
  return `${times}π${parts > 1 ? `/${parts}` : ""}`;
}
