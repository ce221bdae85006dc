/** The rules of sessions/resets.py that the slider needs with no kernel. A browser test compares them. */
import type { Drop, Session, Thread } from "./session";

export const DEFAULT_THRESHOLD = 10_000;
export const RISKS = ["low", "medium", "high"] as const;
const CLUSTER_TURNS = 5;

export function resetsAt(thread: Thread, threshold: number): Drop[] {
  return thread.drops.filter((drop) => isReset(drop, threshold));
}

export function isReset({ before, after }: Drop, threshold: number): boolean {
  return after > 0 && before - after > threshold;
}

/** A real fall is shown at any threshold, since the cache may have been cold or absent. */
export function isShown(drop: Drop, threshold: number): boolean {
  return drop.kind === "real_fall" || isReset(drop, threshold);
}

export function dropsShown(thread: Thread, threshold: number): Drop[] {
  return thread.drops.filter((drop) => isShown(drop, threshold));
}

/** The height of its marker: on the cache read or, where that shows no fall, on the total. */
export function heightOf(drop: Drop): number {
  return isReset(drop, 0) ? drop.after : (drop.totalAfter ?? 0);
}

export function ofKind(kind: Drop["kind"], resets: readonly Drop[]): Drop[] {
  return resets.filter((reset) => reset.kind === kind);
}

/** Null where the finding sees no sign of a loss: cache misses alone are no cause for alarm. */
export function riskOf({ main, finding }: Session, threshold: number) {
  if (finding.verdict === "no_sign") return null;
  const count = resetsAt(main, threshold).length;
  return count < 2 ? "low" : count === 2 ? "medium" : "high";
}

export function lowMedian(values: readonly number[]): number | undefined {
  return [...values].sort((a, b) => a - b)[(values.length - 1) >> 1];
}

/** The first and last line of each run of resets that came close together. */
export function clusters(resets: readonly Drop[]): { from: number; to: number; count: number }[] {
  const runs: { from: number; to: number; count: number }[] = [];
  let lastTurn = -Infinity;
  for (const { line, turn } of resets) {
    const run = turn - lastTurn <= CLUSTER_TURNS ? runs.pop() : undefined;
    runs.push({ from: run?.from ?? line, to: line, count: (run?.count ?? 0) + 1 });
    lastTurn = turn;
  }
  return runs.filter((run) => run.count > 1);
}
