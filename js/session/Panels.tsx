import { useEffect, useRef, useState } from "preact/hooks";
import { useTrait } from "../host/model";
import { Tabs } from "../ui/Tabs";
import { ReadTable, ResetTable } from "./EventTables";
import { FindingCard } from "./FindingCard";
import { Questions } from "./Questions";
import { resolvePick, type Viewing } from "./selection";
import type { Pickable, Session, Thread } from "./session";
import { Threshold } from "./Threshold";
import { AlignedTimelines, Timeline } from "./Timeline";
import { entryFor, type SessionModel } from "./traits";
import { Warnings } from "./Warnings";

const TABS = [
  { id: "timeline", label: "Timeline" },
  { id: "aligned", label: "All timelines" },
  { id: "resets", label: "Resets" },
  { id: "reads", label: "Reads" },
  { id: "questions", label: "Six questions" },
] as const;

type TabId = (typeof TABS)[number]["id"];

const AXES = [
  ["line", "Line"],
  ["turn", "Turn"],
  ["time", "Time"],
] as const;

interface Props {
  model: SessionModel;
  session: Session;
  sessions: readonly Session[];
}

/** The finding for one session, and the tabs that back it up. */
export function Panels({ model, session, sessions }: Props) {
  const [threshold, setThreshold] = useTrait(model, "threshold");
  const [axis, setAxis] = useTrait(model, "axis");
  const [zone, setZone] = useTrait(model, "danger_zone");
  const [affected, setAffected] = useTrait(model, "affected");
  const [picked, setPicked] = useTrait(model, "_pick");
  const [, setShown] = useTrait(model, "shown");
  const [wanted, setTab] = useState<TabId>("timeline");
  const tabs = TABS.filter(({ id }) => id !== "aligned" || sessions.length > 1);
  const tab = tabs.some(({ id }) => id === wanted) ? wanted : "timeline";

  const viewing: Viewing = {
    threshold,
    selection: resolvePick(session, picked, threshold),
    pick({ name }, { subagent }, event) {
      setShown(name);
      setPicked(event && { session: name, subagent, kind: event.type, index: event.index });
    },
  };
  // The details lie below the timeline, which is often off the screen from a list of files.
  const tabBar = useRef<HTMLDivElement>(null);
  const [jumps, setJumps] = useState(0);
  useEffect(() => {
    const details = tabBar.current?.parentElement?.querySelector(".ab-session-details");
    if (jumps > 0) details?.scrollIntoView({ block: "nearest" });
  }, [jumps]);
  const showInTimeline = (event: Pickable, thread: Thread = session.main) => {
    viewing.pick(session, thread, event);
    setTab("timeline");
    setJumps(jumps + 1);
  };
  return (
    <>
      <FindingCard key={session.name} session={session} onPick={showInTimeline} />
      <Warnings session={session} />
      <Threshold {...{ session, sessions, threshold }} onChange={setThreshold} />
      <div class="ab-session-tabs" ref={tabBar}>
        <Tabs<TabId> label="Views of the sessions" tabs={tabs} selected={tab} onSelect={setTab} />
        {(tab === "timeline" || tab === "aligned") && (
          <fieldset class="ab-session-axes" aria-label="Axis">
            {AXES.map(([id, name]) => (
              <button
                key={id}
                type="button"
                class="ab-button"
                aria-pressed={axis === id}
                onClick={() => setAxis(id)}
              >
                {name}
              </button>
            ))}
          </fieldset>
        )}
      </div>
      {tab === "timeline" && <Timeline {...viewing} session={session} axis={axis} />}
      {tab === "aligned" && <AlignedTimelines {...viewing} sessions={sessions} axis={axis} />}
      {tab === "resets" && (
        <ResetTable thread={session.main} threshold={threshold} onPick={showInTimeline} />
      )}
      {tab === "reads" && (
        <ReadTable
          reads={session.main.reads}
          affected={entryFor(affected, session.name) ?? []}
          onAffected={(files) => setAffected({ ...affected, [session.name]: files })}
          onPick={showInTimeline}
        />
      )}
      {tab === "questions" && (
        <Questions {...{ sessions, threshold, affected, zone }} onZone={setZone} />
      )}
    </>
  );
}
