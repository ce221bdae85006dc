import { formatNumber } from "../../math/format";
import type { Range } from "../../math/frame";
import { spoken } from "../spoken";
import { allMarks, markName, type Scene } from "./scene";

const MOST_MARKS = 12;

/** The chart in words, for a screen reader. */
export function describeScene(scene: Scene, variable: string): string {
  const { frame, curves } = scene;
  const between = ([lo, hi]: Range) => `from ${formatNumber(lo, 3)} to ${formatNumber(hi, 3)}`;
  const drawn = curves.map(({ series }) => `${spoken(series.label)} = ${series.text}`);
  const marks = allMarks(scene).sort((a, b) => a.x - b.x);
  const listed = marks
    .slice(0, MOST_MARKS)
    .map((mark) => `${spoken(markName(mark))} at ${formatNumber(mark.x, 4)}`);
  if (marks.length > MOST_MARKS) listed.push(`and ${marks.length - MOST_MARKS} more`);
  return [
    `Graph of ${drawn.join("; ") || "nothing"}, for ${variable} ${between(frame.x)}.`,
    `Heights run ${between(frame.y)}.`,
    listed.length ? `From left to right: ${listed.join(", ")}.` : "",
  ].join(" ");
}
