/** Reads whose fate is known, and whether one group of them fared worse than another. */
import { resetsAt } from "./resets";
import { firstWhere, type Session } from "./session";
import { type Affected, entryFor } from "./traits";

const FEWEST_READS = 10;
const FEWEST_AFFECTED = 5;

export interface Case {
  affected: boolean;
  size: number | null;
  justBefore: boolean;
  justAfter: boolean;
  linesToReset: number | null;
}

export interface Group {
  name: string;
  affected: number;
  reads: number;
}

/**
 * A read is affected if it was lost, or is the first read of a file that the user marked.
 * Without tool-results/ or marks, a session says nothing of which reads were safe, so it is left out.
 */
export function casesOf(session: Session, threshold: number, affected: Affected): Case[] {
  const marked = new Set(entryFor(affected, session.name));
  const answered = session.main.reads.filter(
    ({ state }) => state === "lost" || state === "read_again" || state === "kept",
  );
  const hasMarks = answered.some((read) => marked.has(read.file));
  if (session.finding.evidence !== "tool_results" && !hasMarks) return [];
  const resets = resetsAt(session.main, threshold);
  return answered.map((read) => {
    const following = firstWhere(resets, (reset) => reset.turn > read.turn);
    const [last, next] = [resets[following - 1], resets[following]];
    const isFirstOfMarkedFile = marked.delete(read.file);
    return {
      affected: read.state === "lost" || isFirstOfMarkedFile,
      size: read.size,
      justBefore: next?.turn === read.turn + 1,
      justAfter: last?.turn === read.turn,
      linesToReset: next ? next.line - read.line : null,
    };
  });
}

export function group(name: string, cases: readonly Case[]): Group {
  return { name, reads: cases.length, affected: cases.filter((each) => each.affected).length };
}

/** Wilson's 95% interval for the share affected. */
function interval({ affected, reads }: Group): [number, number] {
  const zSquared = 1.96 ** 2;
  const centre = affected + zSquared / 2;
  const spread = Math.sqrt(zSquared * ((affected * (reads - affected)) / reads + zSquared / 4));
  return [(centre - spread) / (reads + zSquared), (centre + spread) / (reads + zSquared)];
}

/** How often the first group was affected, beside the second. */
export function compare(first: Group, second: Group): "too few" | "more" | "less" | "unclear" {
  const fewest = Math.min(first.reads, second.reads);
  if (fewest < FEWEST_READS || first.affected + second.affected < FEWEST_AFFECTED) return "too few";
  const [[low, high], [otherLow, otherHigh]] = [interval(first), interval(second)];
  return low > otherHigh ? "more" : high < otherLow ? "less" : "unclear";
}
