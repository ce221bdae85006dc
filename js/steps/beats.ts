/** The order in which a calculation comes onto the page. One click shows one beat. */

import type { Calculation, WordedStep } from "../types/wording/worked";

export interface Timed {
  start: string;
  entries: Entry[];
}

/** One step, or a run of routine ones that fold into their last line. */
export interface Entry {
  steps: [WordedStep, ...WordedStep[]];
  /** The beats at which its words and its line appear. Its asides come between. */
  opens: number;
  closes: number;
  asides: Timed[];
}

export interface Plan {
  timed: Timed;
  /** For each beat, from the first, the step that it opens. */
  beats: (WordedStep | undefined)[];
}

const folds = (step: WordedStep) => step.routine && step.asides.length === 0;

export function plan(calculation: Calculation): Plan {
  const beats: Plan["beats"] = [];
  const time = ({ start, steps }: Calculation): Timed => {
    const entries: Entry[] = [];
    for (const step of steps) {
      const last = entries.at(-1);
      if (last && folds(step) && folds(last.steps[0])) {
        last.steps.push(step);
        continue;
      }
      const opens = beats.push(step);
      const asides = step.asides.map(time);
      const closes = beats.length > opens && step.line ? beats.push(undefined) : opens;
      entries.push({ steps: [step], opens, closes, asides });
    }
    return { start, entries };
  };
  return { timed: time(calculation), beats };
}
