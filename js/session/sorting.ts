import { ofKind, RISKS, resetsAt, riskOf } from "./resets";
import { lostReadCount, type Session } from "./session";
import { entryFor, type Labels } from "./traits";

export const COLUMNS = [
  "Session",
  "Resets",
  "Real falls",
  "Lost reads",
  "Risk",
  "Version",
  "Your label",
] as const;

export interface Order {
  column: (typeof COLUMNS)[number];
  descending: boolean;
}

const NATURAL = new Intl.Collator("en", { numeric: true });

/** The sessions in the table's order. Whatever is unknown goes last, in either direction. */
export function sortSessions(
  sessions: readonly Session[],
  order: Order | null,
  threshold: number,
  labels: Labels,
): readonly Session[] {
  if (!order) return sessions;
  const keyed = sessions.map((session) => {
    const resets = resetsAt(session.main, threshold);
    const risk = riskOf(session, threshold);
    const keys = {
      Session: session.name,
      Resets: resets.length,
      "Real falls": ofKind("real_fall", session.main.drops).length,
      "Lost reads": lostReadCount(session),
      Risk: risk ? RISKS.indexOf(risk) : -1,
      Version: session.version,
      "Your label": entryFor(labels, session.name) ?? null,
    };
    return { session, key: keys[order.column] };
  });
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return NATURAL.compare(String(a), String(b)) * (order.descending ? -1 : 1);
  });
  return keyed.map(({ session }) => session);
}
