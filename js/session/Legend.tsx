import type { Mark } from "../types/sessions/model";
import type { Drop, Thread } from "./session";
import { KIND_NAMES } from "./words";

type Kind = "total" | "cache" | "read" | "lost" | Drop["kind"] | Mark["kind"];

const RING = "M2.5 7a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0";
const SHAPES: Record<Kind, string> = {
  total: "M0 7h14",
  cache: "M0 7h14",
  real_fall: "M1 2h12l-6 11z",
  cache_miss: RING,
  unclear: RING,
  read: "M2 7a5 5 0 1 0 10 0a5 5 0 1 0-10 0",
  lost: "M7 0l7 7l-7 7l-7-7z",
  compaction: "M2 2h10v10h-10z",
  microcompaction: "M3 3h8v8h-8z",
  full_cache_miss: "M3 3l8 8m0-8l-8 8",
  rewind: "M12 1v12l-11-6z",
  model_change: "M7 0l2 5h5l-4 3.5l1.5 5.5l-4.5-3l-4.5 3l1.5-5.5l-4-3.5h5z",
};

const NAMES = {
  total: "Total context",
  cache: "Cache read",
  read: "Read, sized by length",
  lost: "Lost read",
  ...KIND_NAMES,
};

/** The shape that the timeline uses for this kind of thing. */
export function Glyph({ kind }: { kind: Kind }) {
  return (
    <svg class="ab-session-glyph" data-kind={kind} viewBox="0 0 14 14" aria-hidden="true">
      <path d={SHAPES[kind]} />
    </svg>
  );
}

export function Legend({ threads }: { threads: readonly Thread[] }) {
  const present = threads.flatMap(({ drops, marks }) =>
    [...drops, ...marks].map(({ kind }) => kind),
  );
  const always = ["total", "cache", "real_fall", "cache_miss", "read", "lost"] as const;
  return (
    <ul class="ab-session-legend ab-muted">
      {[...new Set([...always, ...present])].map((kind) => (
        <li key={kind}>
          <Glyph kind={kind} />
          {NAMES[kind]}
        </li>
      ))}
    </ul>
  );
}
