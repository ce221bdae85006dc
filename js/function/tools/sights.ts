/** The window that fits a tool's sights. As in lesson/tools/sights.py. */

import type { Values } from "../../math/curve";
import type { Range } from "../../math/frame";
import { run } from "../../math/program";
import type { ToolContent } from "../../types/widgets/function/toolbox";
import type { Window } from "../store";
import { namedValues, type Settings } from "./settings";

const INDEX = "#";
const COUNT = 41;
const MARGIN = 0.25;

export function sighted(tool: ToolContent, settings: Settings, sliders: Values, now: Window) {
  const values = { ...sliders, ...namedValues(tool, settings, sliders) };
  const fitted = (axis: 0 | 1, otherwise: Range): Range => {
    const places = tool.sketch.sights
      .flatMap((point) =>
        Array.from({ length: COUNT }, (_, k) =>
          run(point[axis], { ...values, [INDEX]: k / (COUNT - 1) }),
        ),
      )
      .filter(Number.isFinite);
    const [lo, hi] = [Math.min(...places), Math.max(...places)];
    const margin = MARGIN * (hi - lo);
    return margin > 0 && Number.isFinite(100 * margin) ? [lo - margin, hi + margin] : otherwise;
  };
  return { x: fitted(0, now.x), y: fitted(1, now.y) };
}
