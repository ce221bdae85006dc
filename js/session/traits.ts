import type { Model } from "../host/model";
import type { Board, Pick as Picked } from "../types/widgets/session/view";

export type { Picked };
export type Axis = "line" | "turn" | "time";
export type Labels = Readonly<Record<string, "good" | "bad">>;
export type Affected = Readonly<Record<string, readonly string[]>>;

export interface Progress {
  name: string;
  share: number;
}

/** The synced traits of SessionTimeline. */
export type SessionModel = Model<{
  threshold: number;
  axis: Axis;
  shown: string | null;
  danger_zone: number;
  labels: Labels;
  affected: Affected;
  _board: Board;
  _pick: Picked | null;
  _progress: Progress | null;
}>;

/** A session can have any name, "constructor" included. */
export function entryFor<Value>(
  bySession: Readonly<Record<string, Value>>,
  name: string,
): Value | undefined {
  return Object.hasOwn(bySession, name) ? bySession[name] : undefined;
}
