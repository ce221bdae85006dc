import { curveFamily } from "../../math/curve";
import { inFrame, narrowed, type Point, type Range, scalesOf, toPixels } from "../../math/frame";
import { linesOf } from "../../math/line";
import { type Program, run } from "../../math/program";
import { traceCurve } from "../../math/sample";
import type { AreaLayer } from "../../types/figure/layers/area";
import { caption, inView, type Shape, type Sheet } from "./layer";
import { uprightAnchors } from "./line";

export function drawArea({ y, base, variable, over, label }: AreaLayer, sheet: Sheet): Shape[] {
  const { frame, values } = sheet;
  const stretch = inView(over, sheet);
  if (!stretch) return [];
  if (y === null) {
    const [[left, right], [bottom, top]] = [stretch, frame.y];
    const points = [
      { x: left, y: bottom },
      { x: left, y: top },
      { x: right, y: top },
      { x: right, y: bottom },
    ];
    return [{ kind: "shading", points }, ...caption(label, uprightAnchors(left, frame))];
  }

  const edges = (program: Program, range: Range) =>
    linesOf(traceCurve(curveFamily(program, variable)(values), narrowed(frame, range)));
  const extent = (line: Point[]): Range => [line[0]?.x ?? 0, line.at(-1)?.x ?? 0];
  // Each edge may break where the other does not, so each is cut at the other's ends.
  const shading = edges(y, stretch).flatMap((whole) =>
    edges(base, extent(whole)).map((floor, _, floors): Shape => {
      const uncut = floors.length === 1 && `${extent(floor)}` === `${extent(whole)}`;
      const top = uncut ? whole : edges(y, extent(floor)).flat();
      return { kind: "shading", points: [...top, ...floor.toReversed()] };
    }),
  );
  const across = scalesOf(frame).x;
  const x = across.value((across.place(stretch[0]) + across.place(stretch[1])) / 2);
  const scope = { ...values, [variable]: x };
  const middle = { x, y: (run(y, scope) + run(base, scope)) / 2 };
  return [...shading, ...caption(label, inFrame(middle, frame) ? [toPixels(middle, frame)] : [])];
}
