import { useMemo } from "preact/hooks";
import { isTouchScreen } from "../ui/touch";
import { Details } from "./Details";
import { Lanes } from "./Lanes";
import { Legend } from "./Legend";
import { scaleOf, startTime } from "./scale";
import { pickedIn, type Viewing } from "./selection";
import type { Session } from "./session";
import { ThreadPlot } from "./ThreadPlot";
import type { Axis } from "./traits";
import { counted } from "./words";

/** One session: its main thread, with a lane for each subagent. */
export function Timeline({
  session,
  axis,
  ...viewing
}: Viewing & { session: Session; axis: Axis }) {
  const { main, subagents } = session;
  const scale = useMemo(() => scaleOf(main, axis), [main, axis]);
  const lanes = useMemo(
    () =>
      subagents
        .filter((thread) => thread.turns > 1 || thread.reads.length > 0)
        .sort((a, b) => b.drops.length - a.drops.length)
        .map((thread) => {
          const name = `Subagent ${thread.subagent}`;
          return { name, session, thread, scale: scaleOf(thread, axis, startTime(main)) };
        }),
    [session, subagents, main, axis],
  );
  const picked = pickedIn(main, viewing.selection);
  const common = {
    thread: main,
    threshold: viewing.threshold,
    onPick: viewing.pick.bind(null, session, main),
  };
  const brief = subagents.length - lanes.length;
  return (
    <>
      <div>
        <ThreadPlot key={`${axis} ${session.name}`} {...common} scale={scale} picked={picked} />
        <Legend threads={[main, ...subagents]} />
      </div>
      {picked ? (
        <Details {...common} picked={picked} />
      ) : (
        <p class="ab-session-small ab-muted">
          {isTouchScreen()
            ? "Tap a reset or a read for its details."
            : "Click a reset or a read for its details. Drag across the plot to zoom."}
          {main.points.length < main.turns &&
            ` The lines are thinned from ${counted(main.turns, "response")}; every reset is drawn.`}
        </p>
      )}
      {lanes.length > 0 && (
        <Lanes {...viewing} lanes={lanes} leastEnd={axis === "time" ? scale.end : 0} />
      )}
      {brief > 0 && (
        <p class="ab-session-small ab-muted">
          Not drawn: {counted(brief, "subagent")} with at most one response.
        </p>
      )}
    </>
  );
}

interface AlignedProps extends Viewing {
  sessions: readonly Session[];
  axis: Axis;
}

export function AlignedTimelines({ sessions, axis, ...viewing }: AlignedProps) {
  const lanes = useMemo(
    () =>
      sessions.map((session) => {
        const { name, main } = session;
        return { name, session, thread: main, scale: scaleOf(main, axis) };
      }),
    [sessions, axis],
  );
  return (
    <>
      <Legend threads={sessions.map((session) => session.main)} />
      <Lanes {...viewing} lanes={lanes} />
    </>
  );
}
