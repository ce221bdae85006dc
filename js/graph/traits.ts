import type { Model } from "../host/model";
import type { Answer } from "../types/graphs/answers/answer";
import type { FitView, Status } from "../types/widgets/graph/page";
import type { GraphView } from "../types/widgets/graph/view";

export type Pixel = readonly [number, number];
export type Mode = "auto" | "on" | "off";

export interface GraphTraits {
  mode: Mode;
  _chips: Record<string, string>;
  _image_url: string | null;
  _view: GraphView | null;
  _status: Status;
  _answers: readonly Answer[];
  _fit: FitView | null;
  /** A reference to another widget's model; in an export, that widget's traits. */
  _analysis: string | object | null;
  /** Only in an export: the answers to the chips. */
  _stock?: readonly Answer[];
}

export type GraphModel = Model<GraphTraits>;

/** What a row of the table, or a step of an answer, lights up on the picture. */
export interface Highlight {
  readonly points?: readonly Pixel[];
  readonly paths?: readonly (readonly Pixel[])[];
  readonly field?: string;
}
