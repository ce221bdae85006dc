/** Small sessions for the unit tests. A turn takes ten lines. */
import type { Drop, Read, Session, Thread } from "./session";

export function drop(turn: number, changes: Partial<Drop> = {}): Drop {
  const levels = { before: 80_000, after: 20_000, totalBefore: 90_000, totalAfter: 91_000 };
  const moment = { line: turn * 10, turn, time: null };
  return { type: "reset", index: 0, kind: "cache_miss", ...moment, ...levels, ...changes };
}

export function read(turn: number, changes: Partial<Read> = {}): Read {
  const file = { path: `/${turn}`, file: `/${turn}`, size: 100, rereadLine: null };
  const moment = { line: turn * 10, turn, time: null };
  return { type: "read", index: 0, state: "kept", ...moment, ...file, ...changes };
}

export function thread(changes: Partial<Thread> = {}): Thread {
  return { subagent: null, turns: 9, points: [], drops: [], reads: [], marks: [], ...changes };
}

export function session(
  main: Partial<Thread>,
  evidence: Session["finding"]["evidence"] = "tool_results",
): Session {
  const words = { headline: "", explanation: "", evidence_note: "", lost_files: [], advice: [] };
  return {
    name: "s",
    version: null,
    finding: { verdict: "unknown", evidence, ...words },
    main: thread(main),
    subagents: [],
    skipped_lines: [],
    skipped_count: 0,
    warnings: [],
  };
}
