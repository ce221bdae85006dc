import { isShown } from "./resets";
import type { Pickable, Session, Thread } from "./session";
import type { Picked } from "./traits";

export interface Selection {
  thread: Thread;
  event: Pickable;
}

/** What every panel needs to show sessions and to let the user pick from them. */
export interface Viewing {
  threshold: number;
  selection: Selection | undefined;
  pick(session: Session, thread: Thread, event: Pickable | null): void;
}

/** A reset that the threshold has passed over is no longer selected. */
export function resolvePick(
  session: Session,
  pick: Picked | null,
  threshold: number,
): Selection | undefined {
  if (pick?.session !== session.name) return undefined;
  const thread = [session.main, ...session.subagents].find((t) => t.subagent === pick.subagent);
  const event = (pick.kind === "read" ? thread?.reads : thread?.drops)?.[pick.index];
  if (!thread || !event) return undefined;
  if (event.type === "reset" && !isShown(event, threshold)) return undefined;
  return { thread, event };
}

export function pickedIn(thread: Thread, selection: Selection | undefined): Pickable | undefined {
  return selection?.thread === thread ? selection.event : undefined;
}
