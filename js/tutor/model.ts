/** The traits that the tutor reads, and what an ask button can reach. */

import { createContext } from "preact";
import type { Model } from "../host/model";
import type { ModelStatus } from "../types/llm/author";
import type { Exchange } from "../types/llm/tutor/conversation";
import type { Topic } from "../types/llm/tutor/turn";

export interface TutorTraits {
  _model_status: ModelStatus;
  _conversation: readonly Exchange[];
  _draft: string;
  _touched: boolean;
}

export type TutorModel = Model<TutorTraits>;

export interface Ask {
  message: string;
  topic: Topic;
}

export interface Tutor {
  /** With `toEdit`, the message goes to the input instead of being sent. */
  ask(ask: Ask, toEdit: boolean): void;
  /** This question is now on the page, so what is typed about "the question" is about it. */
  follow(questionId: string): void;
  /** Set by a page that has a chart: its live state, read at the moment of sending. */
  readChart?: (() => object) | undefined;
}

/** Null in an exported page, which has no kernel to ask. */
export const TutorContext = createContext<Tutor | null>(null);

export const FREE: Topic = { kind: "free", name: "", at: 0, curve: 0 };
