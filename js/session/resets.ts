/** The rules of sessions/resets.py that the slider needs with no kernel. A browser test compares them. */
import type { Drop, Thread } from "./session";

export const DEFAULT_THRESHOLD = 10_000;
export const RISKS = ["low", "medium", "high"] as const;
const CLUSTER_TURNS = 5;

export function resetsAt(thread: Thread, threshold: number): Drop[] {
  return thread.drops.filter((drop) => drop.before - drop.after > threshold);
}

export function ofKind(kind: Drop["kind"], resets: readonly Drop[]): Drop[] {
  return resets.filter((reset) => reset.kind === kind);
}

export function riskOf(resets: readonly Drop[]): (typeof RISKS)[number] {
  return resets.length < 2 ? "low" : resets.length === 2 ? "medium" : "high";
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
