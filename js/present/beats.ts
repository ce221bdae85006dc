/** What a key reveals next while a page is presented. */

import { createContext, type RefObject } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

/** Each says whether it had anything left to show, or to take back. */
export interface Moves {
  next(): boolean;
  back(): boolean;
}

/** The parts of the page that answer to the keys, by their elements. */
export type Beats = Map<Element, RefObject<Moves>>;

export interface Presentation {
  beats: Beats;
  isOn: boolean;
  start(): void;
  stop(): void;
}

export const PresentationContext = createContext<Presentation | null>(null);

export const useIsPresenting = (): boolean => useContext(PresentationContext)?.isOn ?? false;

export function useBeat(element: RefObject<Element | null>, moves: Moves): void {
  const beats = useContext(PresentationContext)?.beats;
  const latest = useRef(moves);
  latest.current = moves;
  useLayoutEffect(() => {
    const own = element.current;
    if (own) beats?.set(own, latest);
    return () => void (own && beats?.delete(own));
  });
}

/** Parts go forward in reading order, and back in the reverse. Returns the one that moved. */
export function move(beats: Beats, way: keyof Moves): Element | undefined {
  const follows = Node.DOCUMENT_POSITION_FOLLOWING;
  const order = [...beats.keys()].sort((a, b) => (a.compareDocumentPosition(b) & follows ? -1 : 1));
  if (way === "back") order.reverse();
  return order.find((element) => beats.get(element)?.current?.[way]());
}
