/** What every part of a plane curve's page can reach. */

import { usePageState } from "../function/page";
import { type Store, stillHolds } from "../function/store";
import type { Model } from "../host/model";
import type { Values } from "../math/curve";
import type { QuizTraits } from "../quiz";
import type { PointCard } from "../types/lesson/plane/card";
import type { CurveContent } from "../types/widgets/curve/payload";
import type { Arranged } from "../types/widgets/function/payload";

export interface CurveTraits extends QuizTraits {
  /** The sliders and the marks, which are the store's `values`. */
  _named: Values;
  _arranged: Arranged;
  _card: PointCard | null;
  _content: CurveContent;
}

export interface CurvePage {
  model: Model<CurveTraits>;
  store: Store;
  content: CurveContent;
}

export function setNamed({ store }: CurvePage, change: Values): void {
  store.set({ values: { ...store.get().values, ...change } });
}

/** Whether the sliders have left the values at which the curve was analysed. */
export const useIsStale = ({ content }: CurvePage): boolean =>
  usePageState(({ values }) => !stillHolds(content.figure.values, values));
