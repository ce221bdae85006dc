import { useMemo } from "preact/hooks";
import { Details } from "./Details";
import { usePaged } from "./parts";
import { resetsAt } from "./resets";
import { largest, type Scale } from "./scale";
import { pickedIn, type Viewing } from "./selection";
import type { Session, Thread } from "./session";
import { highestOf, ThreadPlot } from "./ThreadPlot";
import { counted } from "./words";

export interface Lane {
  name: string;
  session: Session;
  thread: Thread;
  scale: Scale;
}

interface Props extends Viewing {
  lanes: readonly Lane[];
  /** Reach at least this far along the axis, to line up with a chart above. */
  leastEnd?: number;
}

/** Small timelines, one under another, on the same scales. */
export function Lanes({ lanes, leastEnd = 0, threshold, selection, pick }: Props) {
  const [page, more] = usePaged(lanes, 6);
  const shown = lanes.filter((lane) => page.includes(lane) || lane.thread === selection?.thread);
  const extent = useMemo(
    () => ({
      end: largest([leastEnd, ...lanes.map((lane) => lane.scale.end)]),
      highest: highestOf(lanes.map((lane) => lane.thread)),
    }),
    [lanes, leastEnd],
  );
  return (
    <div>
      {shown.map(({ name, session, thread, scale }) => {
        const picked = pickedIn(thread, selection);
        const common = { thread, threshold, onPick: pick.bind(null, session, thread) };
        return (
          <div class="ab-session-lane" key={name}>
            <p class="ab-session-small">
              <strong>{name}</strong>{" "}
              <span class="ab-muted">
                · {counted(resetsAt(thread, threshold).length, "reset")} · by {scale.axis}
              </span>
            </p>
            <ThreadPlot {...common} scale={scale} picked={picked} lane={extent} />
            {picked && <Details {...common} picked={picked} />}
          </div>
        );
      })}
      {more}
    </div>
  );
}
