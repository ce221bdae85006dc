/** A guide that marks a feature is drawn only while the curve has it, wherever the sliders go. */

import type { Layer } from "../../chart/layers/layer";
import type { Values } from "../../math/curve";
import { type RealFunction, scalesOf, span } from "../../math/frame";
import { isPole } from "../../math/line";
import { run } from "../../math/program";
import type { Trace } from "../../math/sample";

export function isBorneOut(guide: Layer, trace: Trace, values: Values): boolean {
  if (guide.kind === "curve") {
    return approaches(trace, (x) => run(guide.y, { ...values, [guide.variable]: x }));
  }
  if (guide.kind !== "line") return true;
  if (guide.x === null) return approaches(trace, () => run(guide.y, values));
  const x = run(guide.x, values);
  const pixel = scalesOf(trace.frame).x.pixel(x);
  if (guide.marks === "turn") return turnsAt(trace.f, x, pixel);
  return trace.breaks.some((at) => isPole(at) && Math.abs(at.x - x) < pixel / 2);
}

function turnsAt(f: RealFunction, x: number, pixel: number): boolean {
  // A flat turn, as of x⁸ + 1, shows only some way off.
  const sides = [1, 10, 100].map(
    (pixels) => Math.sign(f(x - pixels * pixel) - f(x)) * Math.sign(f(x + pixels * pixel) - f(x)),
  );
  return sides.find((same) => same !== 0) === 1;
}

/** Whether, far out on either side, the gap to the line has closed or is still closing. */
function approaches({ f, frame }: Trace, line: RealFunction): boolean {
  const reach = Math.max(span(frame.x), ...frame.x.map(Math.abs));
  return [-reach, reach].some((unit) => {
    const gaps = Array.from({ length: 12 }, (_, power) => unit * 4 ** power)
      .map((x) => Math.abs(f(x) - line(x)))
      // Beyond an overflow, nothing is known.
      .filter((gap) => !Number.isNaN(gap));
    const [midway = 0, last = Infinity] = [gaps[gaps.length >> 1], gaps.at(-1)];
    return last < scalesOf(frame).y.pixel(line(0)) / 2 || last < 0.8 * midway;
  });
}
