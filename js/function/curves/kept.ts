/** The ghosts that the Keep button leaves. lesson/curves/drawing.py draws them alike. */

import { useMemo } from "preact/hooks";
import type { Values } from "../../math/curve";
import type { Figure } from "../../types/figure/figure";
import type { CurveLayer } from "../../types/figure/layers/curve";
import { usePageState } from "../page";
import { isPeer, seriesOf } from "../series";

export const MOST_KEPT = 8;
const DASHES = [[], [6, 4], [2, 3], [10, 3, 2, 3]];

const reads = (program: unknown, values: Values): boolean =>
  Array.isArray(program)
    ? program.slice(1).some((argument) => reads(argument, values))
    : typeof program === "string" && program in values;

/** One for each curve that a slider moves. */
export function ghostsOf(figure: Figure, values: Values, index: number): CurveLayer[] {
  const columns = Object.fromEntries(Object.entries(values).map(([name, at]) => [name, [at]]));
  const faint = { width: 1.75, opacity: 0.45, dashes: DASHES[index % DASHES.length] ?? [] };
  return seriesOf(figure)
    .filter((curve) => isPeer(curve) && reads(curve.y, values))
    .map((curve) => ({ ...curve, id: "kept", columns, style: { ...curve.style, ...faint } }));
}

export function useKeptOn(figure: Figure): Figure {
  const kept = usePageState((state) => state.kept);
  return useMemo(() => {
    const ghosts = kept.flatMap((values, index) => ghostsOf(figure, values, index));
    return ghosts.length ? { ...figure, layers: [...figure.layers, ...ghosts] } : figure;
  }, [figure, kept]);
}
