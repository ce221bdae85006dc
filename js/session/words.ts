import { isReset } from "./resets";
import type { Drop, Read } from "./session";

export const KIND_NAMES = {
  real_fall: "Real fall",
  cache_miss: "Cache miss",
  unclear: "Unclear reset",
  compaction: "Compaction",
  microcompaction: "Microcompaction",
  full_cache_miss: "Full cache miss",
  rewind: "Rewind",
  model_change: "Change of model",
} as const;

export const STATE_NAMES: Record<Read["state"], string> = {
  lost: "Moved out, never read again",
  read_again: "Moved out, then read again",
  kept: "No sign of a move",
  failed: "Failed",
  unanswered: "No result recorded",
  unchanged: "Only a “file unchanged” stub",
  rewound: "Left behind by a rewind",
};

const WHOLE = new Intl.NumberFormat("en-US");

export function whole(count: number | null): string {
  return count === null ? "unknown" : WHOLE.format(count);
}

/** 82270 is "82K". */
export function tokens(count: number | null): string {
  if (count === null) return "unknown";
  if (count < 1000) return String(count);
  if (count < 999_500) return `${Math.round(count / 1000)}K`;
  return `${(Math.round(count / 100_000) / 10).toFixed(1)}M`;
}

/** The fall in the cache read or, where the cache shows none, in the total context. */
export function resetLabel(drop: Drop): string {
  return isReset(drop, 0)
    ? `${tokens(drop.before)} → ${tokens(drop.after)}`
    : `total ${tokens(drop.totalBefore)} → ${tokens(drop.totalAfter)}`;
}

export function contextChange({ totalBefore, totalAfter }: Drop): string {
  if (totalBefore === null || totalAfter === null) return "unknown";
  return `${totalAfter < totalBefore ? "−" : "+"}${tokens(Math.abs(totalAfter - totalBefore))}`;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${whole(count)} ${count === 1 ? noun : plural}`;
}

export function bytes(size: number | null): string {
  if (size === null) return "unknown";
  if (size < 1000) return `${size} B`;
  return size < 999_500 ? `${Math.round(size / 1000)} kB` : `${whole(Math.round(size / 1e6))} MB`;
}

export function clockTime(seconds: number): string {
  const style = { dateStyle: "medium", timeStyle: "short" } as const;
  return new Date(seconds * 1000).toLocaleString(undefined, style);
}

export function splitPath(path: string): { folder: string; name: string } {
  const cut = Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1;
  return { folder: path.slice(0, cut), name: path.slice(cut) };
}

/** Sessions are named by UUID, and its first eight digits tell them apart. */
export function shortName(name: string): string {
  return name.replace(/(-[0-9a-f]{4}){3}-[0-9a-f]{12}/, "").replace(/\.jsonl$/, "");
}
