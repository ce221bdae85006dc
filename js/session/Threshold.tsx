import { useMemo } from "preact/hooks";
import { isReset, ofKind, resetsAt, riskOf } from "./resets";
import { largest } from "./scale";
import type { Session } from "./session";
import { counted, whole } from "./words";

const STEP = 1000;
const KINDS = {
  real_fall: ["real fall", "real falls"],
  cache_miss: ["cache miss", "cache misses"],
  rewind: ["rewind", "rewinds"],
  unclear: ["unclear", "unclear"],
} as const;

interface Props {
  session: Session;
  sessions: readonly Session[];
  threshold: number;
  onChange(threshold: number): void;
}

/** The slider, and the counts that follow it. */
export function Threshold({ session, sessions, threshold, onChange }: Props) {
  const resets = resetsAt(session.main, threshold);
  const risk = riskOf(session, threshold);
  const kinds = Object.entries(KINDS).flatMap(([kind, [one, many]]) => {
    const count = resets.filter((reset) => reset.kind === kind).length;
    return count > 0 ? counted(count, one, many) : [];
  });
  const others = ofKind("real_fall", session.main.drops).filter(
    (fall) => !isReset(fall, threshold),
  );
  const farEnd = useMemo(() => {
    const drops = sessions.flatMap(({ main, subagents }) =>
      [main, ...subagents].flatMap((thread) => thread.drops),
    );
    const sizes = drops.map((drop) => drop.before - drop.after);
    return Math.ceil(largest(sizes, 50_000) / 10_000) * 10_000;
  }, [sessions]);
  return (
    <div>
      <div class="ab-session-row ab-session-spread">
        <p class="ab-session-counts" role="status">
          <strong>{counted(resets.length, "reset")}</strong>
          {resets.length > 0 && `: ${kinds.join(", ")}`}
          {others.length > 0 && `; ${counted(others.length, "real fall")} with no reset`}{" "}
          {risk && resets.length > 0 && <span class="ab-badge">Risk by count: {risk}</span>}
        </p>
        <label class="ab-session-row">
          Threshold
          <input
            type="range"
            class="ab-session-threshold"
            min={0}
            max={Math.max(farEnd, threshold)}
            step={STEP}
            value={threshold}
            aria-label="Threshold"
            aria-valuetext={`${whole(threshold)} tokens`}
            onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
          />
          <span class="ab-session-value">{whole(threshold)} tokens</span>
        </label>
      </div>
      <p class="ab-session-small ab-muted">
        A reset is a fall in the cache read of more than the threshold. Most are harmless cache
        misses, so trust the finding above the count. The threshold does not change the finding.
      </p>
    </div>
  );
}
