/** Where on the chart, in pixels, each label may stand, and what it should keep clear of. */

import { clamp, type Frame, type Point, toPixels } from "../../math/frame";
import { valueAt } from "./reading";
import type { Guide, Scene } from "./scene";

export function guideAnchors({ annotation, at, to }: Guide, frame: Frame): Point[] {
  if (annotation.kind === "hline") {
    const { y } = toPixels({ x: 0, y: at }, frame);
    return [1, 0, 0.75, 0.25, 0.5].map((share) => ({ x: share * frame.width, y }));
  }
  const { x } = toPixels({ x: clamp(Math.min(at, to), frame.x), y: 0 }, frame);
  return [0, 1, 0.25, 0.75, 0.5].map((share) => ({ x, y: share * frame.height }));
}

/** On the first visible curve, or at the edge of the chart where that is out of sight. */
export function pinAnchor({ curves, frame }: Scene, x: number): Point & { onCurve: boolean } {
  const [curve] = curves;
  const y = curve ? valueAt(curve.trace, x) : Number.NaN;
  const height = clamp(Number.isNaN(y) ? 0 : y, frame.y);
  return { ...toPixels({ x, y: height }, frame), onCurve: height === y };
}

/** Points every few pixels along the curves. */
export function inkOf({ curves, frame }: Scene): Point[] {
  const ink: Point[] = [];
  for (const { line } of curves) {
    let last: Point | undefined;
    line.x.forEach((x, index) => {
      if (x === null) last = undefined;
      else {
        const next = toPixels({ x, y: clamp(line.y[index] ?? 0, frame.y) }, frame);
        const steps = last ? Math.floor(Math.hypot(next.x - last.x, next.y - last.y) / 10) : 0;
        for (let i = 1; last && i <= steps && ink.length < 2000; i++) {
          ink.push({
            x: last.x + ((next.x - last.x) * i) / steps,
            y: last.y + ((next.y - last.y) * i) / steps,
          });
        }
        if (!last || steps > 0) last = next;
      }
    });
  }
  return ink;
}
