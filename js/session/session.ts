/** The rows that Python sends, as objects with names. */
import type { Mark } from "../types/sessions/model";
import type { SessionView, ThreadView } from "../types/widgets/session/view";

export interface Moment {
  line: number;
  turn: number;
  time: number | null;
}

export interface Point extends Moment {
  cacheRead: number;
  total: number | null;
}

/** A fall in the cache read or in the total. It is a reset if the first passes the threshold. */
export interface Drop extends Moment {
  type: "reset";
  index: number;
  before: number;
  after: number;
  totalBefore: number | null;
  totalAfter: number | null;
  kind: ThreadView["drops"][number][7];
}

export interface Read extends Moment {
  type: "read";
  index: number;
  path: string;
  file: string;
  size: number | null;
  state: ThreadView["reads"][number][6];
  rereadLine: number | null;
}

export type Pickable = Drop | Read;

export interface Thread {
  subagent: string | null;
  turns: number;
  points: readonly Point[];
  drops: readonly Drop[];
  reads: readonly Read[];
  marks: readonly Mark[];
}

export interface Session extends Omit<SessionView, "main" | "subagents"> {
  main: Thread;
  subagents: readonly Thread[];
}

function decodeThread({ paths, ...view }: ThreadView): Thread {
  return {
    ...view,
    points: view.points.map(([line, turn, time, cacheRead, total]) => {
      return { line, turn, time, cacheRead, total };
    }),
    drops: view.drops.map(([line, turn, time, ...levels], index) => {
      const [before, after, totalBefore, totalAfter, kind] = levels;
      const moment = { line, turn, time };
      return { type: "reset", index, ...moment, before, after, totalBefore, totalAfter, kind };
    }),
    reads: view.reads.map(([line, turn, time, path, file, size, state, rereadLine], index) => {
      const names = { path: paths[path] ?? "", file: paths[file] ?? "" };
      return { type: "read", index, line, turn, time, ...names, size, state, rereadLine };
    }),
  };
}

export function decodeSession(view: SessionView): Session {
  return { ...view, main: decodeThread(view.main), subagents: view.subagents.map(decodeThread) };
}

/** Null where nothing shows whether reads were lost, which is not the same as none. */
export function lostReadCount({ main, finding }: Session): number | null {
  const lost = main.reads.filter((read) => read.state === "lost").length;
  const isBlind =
    finding.evidence === "transcript" || main.drops.some(({ kind }) => kind === "real_fall");
  return lost === 0 && isBlind ? null : lost;
}

export function peakOf({ points }: Thread): number {
  return points.reduce((peak, point) => Math.max(peak, point.total ?? point.cacheRead), 0);
}

export function showsSigns({ finding }: Session): boolean {
  return finding.verdict === "lost_reads" || finding.verdict === "real_falls";
}

/** The index of the first event that passes a test which, once true, stays true. */
export function firstWhere<Event>(events: readonly Event[], test: (event: Event) => boolean) {
  let [low, high] = [0, events.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(events[middle] as Event)) high = middle;
    else low = middle + 1;
  }
  return low;
}
