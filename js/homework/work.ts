/** A student's work on one homework, which the browser keeps. */

import { useEffect, useState } from "preact/hooks";
import { canKeep, keep, recall } from "../handin/storage";
import { studentKey } from "../handin/students";
import { LETTERS } from "../quiz/Choices";

export interface Entry {
  /** As it is handed in. An option is its letter in brackets. */
  text: string;
  /** In practice: it has been marked, and how many other variants were tried before it. */
  checked?: boolean;
  turn?: number;
}

export const textOfOption = (option: number) => `(${LETTERS[option]})`;
export const optionOf = ({ text }: Entry): number | null =>
  /^\([A-D]\)$/.test(text) ? LETTERS.indexOf(text.charAt(1)) : null;

/** Each answer is kept apart, so that a second tab never writes over the others. */
export function useWork(homework: string, student: string, count: number) {
  const keyOf = (item: number) => `${homework}:${item}:${studentKey(student)}`;
  const recalled = () =>
    Array.from({ length: count }, (_, item) => recall<Entry>(keyOf(item)) ?? { text: "" });
  const [entries, setEntries] = useState(recalled);
  const [isKept, setKept] = useState(canKeep);
  useEffect(() => {
    if (!isKept) return;
    const follow = () => setEntries(recalled());
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, [isKept]);
  return {
    entries,
    isKept,
    enter(item: number, entry: Entry) {
      setEntries((now) => now.with(item, entry));
      if (!keep(keyOf(item), entry)) setKept(false);
    },
    erase() {
      for (const item of entries.keys()) keep(keyOf(item), null);
    },
  };
}
