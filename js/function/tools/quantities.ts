/** Work out a tool's quantities in decimals. lesson/tools/quantities.py says what each means. */

import { alongCurve } from "../../math/arc";
import { type Curve, curveFamily, type Values } from "../../math/curve";
import type { Frame, Range } from "../../math/frame";
import { type Program, run } from "../../math/program";
import { integralOf } from "../../math/quadrature";
import { seriesOf } from "../../math/series";
import { highestOnStrips, runningIntegral } from "../../math/strips";
import {
  breaksOver,
  heightAt,
  reachOf,
  rootsOver,
  slopeAt,
  summitsOver,
  unbrokenAt,
} from "../../math/survey";
import type { Sketch } from "../../types/lesson/tools/tool";

export type Quantity = Sketch["quantities"][number];
export type Lists = Readonly<Record<string, readonly number[]>>;

export interface Found {
  values: Values;
  lists: Lists;
}

export interface Setup {
  variable: string;
  /** The chart's, which says how small a break is still a break. */
  frame: Frame;
  /** What the kernel found at these very settings, which stands in for the page's own. */
  exact?: Found | undefined;
}

const INDEX = "#";
const MOST_TERMS = 10_000;
/** Every repeat of a layer copies the named values, so a long list names only its first rows. */
const MOST_NAMED = 64;

export function workOut(quantities: readonly Quantity[], given: Values, setup: Setup): Found {
  const values = { ...given, ...setup.exact?.values };
  const lists: Record<string, readonly number[]> = {};
  for (const quantity of quantities) {
    const { name } = quantity;
    const found =
      setup.exact?.lists[name] ??
      setup.exact?.values[name] ??
      workedOut(quantity, { values, lists }, setup);
    if (typeof found === "number") values[name] = found;
    else {
      lists[name] = found;
      for (const [index, item] of found.slice(0, MOST_NAMED).entries())
        values[`${name}.${index}`] = item;
    }
  }
  return { values, lists };
}

function workedOut(
  q: Quantity,
  { values, lists }: Found,
  { variable, frame }: Setup,
): number | number[] {
  const number = (program: Program) => run(program, values);
  const curve = (program: Program) => curveOf(program, variable, values);
  const stretch = ([a, b]: readonly [Program, Program]): Range => [number(a), number(b)];
  switch (q.kind) {
    case "value":
      return number(q.program);
    case "height":
      return heightAt(curve(q.y), number(q.at), q.side, frame);
    case "slope":
      return slopeAt(curve(q.y), curve(q.dy), number(q.at), frame);
    case "integral":
      return integralOf(curve(q.y), stretch(q.over));
    case "sum": {
      const scope: Record<string, number> = { ...values };
      const count = number(q.count);
      if (!(count <= MOST_TERMS)) return Number.NaN;
      let total = 0;
      for (let index = 0; index < count; index++) {
        scope[INDEX] = index;
        if (q.each) scope[q.each] = lists[q.each]?.[index] ?? Number.NaN;
        total += run(q.term, scope);
      }
      return total;
    }
    case "highest":
      return highestOnStrips(curve(q.y), stretch(q.over), number(q.count));
    case "running":
      return runningIntegral(curve(q.y).f, stretch(q.over), number(q.count));
    case "rest":
      return lists[q.of]?.slice(1) ?? [];
    case "along":
      return alongCurve(curve(q.y), curve(q.weight).f, stretch(q.over));
    case "roots":
      return rootsOver(curve(q.y), stretch(q.over));
    case "breaks":
      return breaksOver(curve(q.y), stretch(q.over));
    case "summits":
      return summitsOver(curve(q.y), stretch(q.over));
    case "reach":
      return reachOf(curve(q.y), number(q.at), q.side, q.leaps, frame);
    case "iterates": {
      const map = curve(q.y);
      const iterates: number[] = [];
      for (let x = number(q.start); Number.isFinite(x); x = unbrokenAt(map, x, frame))
        if (iterates.push(x) > number(q.count)) break;
      return iterates;
    }
    case "series":
      return seriesOf(q.y, variable, values, number(q.at), number(q.degree));
  }
}

const families = new WeakMap<object, ReturnType<typeof curveFamily>>();

function curveOf(program: Program, variable: string, values: Values): Curve {
  if (typeof program !== "object") return curveFamily(program, variable)(values);
  try {
    const family = families.get(program) ?? curveFamily(program, variable);
    families.set(program, family);
    return family(values);
  } catch {
    return { f: () => Number.NaN, overflows: () => false, suspects: () => [] };
  }
}
