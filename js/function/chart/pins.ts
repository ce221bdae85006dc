/** The pinned readouts, which live in the `pinned` trait. */

import { useRef, useState } from "preact/hooks";
import { useTrait } from "../../host/model";
import { formatNumber } from "../../math/format";
import { middle, type Range } from "../../math/frame";
import { solveFor } from "../../math/solve";
import { usePage } from "../page";
import { isEmpty, whyEmpty } from "./reading";
import type { Scene } from "./scene";

/** MAX_PINS in widgets/function/arguments.py. */
const MAX_PINS = 12;

export interface Pins {
  all: readonly number[];
  /** Why the last click pinned nothing. It lasts until the chart or the pins change. */
  message: string | undefined;
  add(x: number): void;
  move(index: number, x: number): void;
  remove(index: number): void;
  /** The current pin is the one last added or moved. With none, this adds one. */
  moveCurrent(x: number): void;
  solve(height: number): void;
}

export function usePins(scene: Scene): Pins {
  const [all, setAll] = useTrait(usePage().model, "pinned");
  const touched = useRef(Number.POSITIVE_INFINITY);
  // By value: an analysis that arrives just after a click makes a new scene of the same chart.
  const chart = JSON.stringify([scene.frame.x, scene.values, scene.main?.series.text, all]);
  const [said, setSaid] = useState<{ text: string; chart: string }>();
  const say = (text: string) => setSaid({ text, chart });
  const current = () => Math.max(0, Math.min(touched.current, all.length - 1));

  const move = (index: number, x: number) => {
    touched.current = index;
    setSaid(undefined);
    setAll(all.toSpliced(index, 1, x));
  };
  return {
    all,
    message: said?.chart === chart ? said.text : undefined,
    move,
    moveCurrent: (x) => move(current(), x),
    remove: (index) => setAll(all.toSpliced(index, 1)),
    add(x) {
      if (all.length >= MAX_PINS) say(`The chart holds ${MAX_PINS} pins. Remove one first.`);
      else if (!all.includes(x)) move(all.length, x);
    },
    solve(height) {
      if (!scene.main) return say("Show the main curve to solve for a height.");
      if (isEmpty(scene.main.trace)) return say(whyEmpty(scene.main.trace));
      const solution = solveFor(scene.main.trace, height, all[current()] ?? middle(scene.frame.x));
      if (solution.found) move(current(), solution.x);
      else
        say(
          `In this window the curve never reaches ${formatNumber(height)}. ${coverage(solution.covered)}`,
        );
    },
  };
}

function coverage(covered: Range[]): string {
  if (covered.length === 0) return "";
  const stretches = covered.map((range) =>
    [...new Set(range.map((y) => formatNumber(y, 4)))].join(" to "),
  );
  const listed =
    stretches.length > 4 ? [...stretches.slice(0, 3), "…", stretches.at(-1)] : stretches;
  return `It covers ${listed.join(covered.length === 2 ? " and " : ", ")}.`;
}
