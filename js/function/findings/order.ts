import { type Range, within } from "../../math/frame";
import type { RankedFeature } from "../../types/lesson/proposal";
import type { Row, Section } from "../../types/wording/outline";

/** A list of more points than this shows only a few, and folds the rest away. */
const MOST_UNFOLDED = 5;
const FEW = 4;
/** So many stay in sight even off the chart, if they are all that there is. */
const MOST_STRAYS = 2;

type Placed = Pick<Row, "x" | "is_family">;
type Listed = Pick<Section, "feature"> & { rows: readonly Placed[] };

/** A family goes on for ever, so it has no one place to be off the chart. */
export function isOutside({ x, is_family }: Placed, range: Range | undefined): boolean {
  return !!range && x !== null && !is_family && !within(x, range);
}

/** The rows to show at once, and those to fold away: the many, and then those off the chart. */
export function splitRows<T extends Placed>(rows: readonly T[], range: Range | undefined) {
  const inside = rows.filter((row) => !isOutside(row, range));
  if (inside.length === 0 && rows.length <= MOST_STRAYS) return { shown: [...rows], folded: [] };
  const distance = ({ x, is_family }: T) => (x === null || is_family ? -1 : Math.abs(x));
  const nearest = inside.toSorted((a, b) => distance(a) - distance(b)).slice(0, FEW);
  const shown = inside.filter((row) => inside.length <= MOST_UNFOLDED || nearest.includes(row));
  const crowded = inside.filter((row) => !shown.includes(row));
  return { shown, folded: [...crowded, ...rows.filter((row) => isOutside(row, range))] };
}

/** What is on the chart, by usefulness. Among equals, a break leads and a long list comes last. */
export function strikingFirst<T extends Listed>(
  sections: readonly T[],
  ranking: readonly Pick<RankedFeature, "feature" | "usefulness">[],
  range: Range | undefined,
): T[] {
  const key = ({ feature, rows }: T) => {
    const index = ranking.findIndex((ranked) => ranked.feature === feature);
    return [
      Number(rows.every((row) => isOutside(row, range))),
      -(ranking[index]?.usefulness ?? -1),
      Number(feature !== "singularities"),
      Number(rows.length > MOST_UNFOLDED),
      index,
    ];
  };
  return sections.toSorted((a, b) => {
    const other = key(b);
    const gaps = key(a).map((value, place) => value - (other[place] ?? 0));
    return gaps.find((gap) => gap !== 0) ?? 0;
  });
}
