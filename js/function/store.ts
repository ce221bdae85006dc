/** All that the learner can change on one view, in one place. */

import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Values } from "../math/curve";
import type { Range } from "../math/frame";
import type { ScaleKind } from "../math/scale";
import type { Settings } from "./tools/settings";

export interface Window {
  x: Range;
  y: Range;
}

export interface PageState {
  /** The sliders. During a drag these run ahead of the `values` trait. */
  values: Values;
  /** The open tools and their settings, which run ahead of the `tools` trait likewise. */
  tools: Readonly<Record<string, Settings>>;
  /** A slider is being dragged or played, so the kernel is not asked to analyse yet. */
  held: boolean;
  /** What the chart shows, after any zoom or pan. */
  window: Window;
  /** The kinds of axis that were asked for. See `kindsOf`. */
  scales: Readonly<Record<"x" | "y", ScaleKind>>;
  /** The legend entries that are switched on. */
  shown: ReadonlySet<string>;
  /** The sliders' limits by name, where they have been changed. */
  limits: Readonly<Record<string, Range>>;
  /** The sliders' values at which a ghost of the curve was kept. */
  kept: readonly Values[];
  /** Where the readout is, under the pointer or the arrow keys. */
  cursor: number | null;
}

export interface Store {
  get(): PageState;
  set(change: Partial<PageState>): void;
  subscribe(listener: () => void): () => void;
}

export function createStore(initial: PageState): Store {
  let state = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => state,
    set(change) {
      state = { ...state, ...change };
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** One part of the state. The component is drawn again only when that part changes. */
export function useSelected<Part>(store: Store, select: (state: PageState) => Part): Part {
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);
  const part = select(store.get());
  const latest = useRef({ select, part });
  latest.current = { select, part };
  useLayoutEffect(() => {
    const check = () => {
      if (!Object.is(latest.current.select(store.get()), latest.current.part)) rerender();
    };
    check();
    return store.subscribe(check);
  }, [store]);
  return part;
}

/** Whether every value that something rests on is still what it was. */
export const stillHolds = (assumed: Values, values: Values): boolean =>
  Object.entries(assumed).every(([name, value]) => values[name] === value);
