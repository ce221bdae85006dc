/** A program as a function of one variable, which knows the places where it may break. */

import { pairs, type RealFunction, triples } from "./frame";
import { exactlyAt, type Guard, guardsOf } from "./guards";
import { type Compiled, compile, compileOverflowCheck, type Program } from "./program";
import type { Scale } from "./scale";
import { lowestPoint, signChange, touchesZero, unevenGrid } from "./search";

export type Values = Readonly<Record<string, number>>;

/** A place where the curve may break, turn sharply or spike, and its true value there. */
export interface Suspect {
  x: number;
  value: number;
}

export interface Curve {
  /** NaN where the function is undefined, and perhaps where it overflows. */
  f: RealFunction;
  overflows(x: number): boolean;
  suspects(scale: Scale): Suspect[];
}

const GAUGE_CELLS = 240;
/** Past this many in view, breaks are a few pixels apart and their dots would be a smear. */
const MAX_SUSPECTS = 150;

/** Compile once, then call the result with each new set of parameter values. */
export function curveFamily(program: Program, variable: string): (values: Values) => Curve {
  const run = compile(program);
  // Found on first use: a second derivative can be huge, and is seldom drawn.
  let gauges: Gauge[] | undefined;
  let check: ReturnType<typeof compileOverflowCheck> | undefined;
  return (values) => {
    const scope = { ...values, [variable]: 0 };
    const along = (compiled: Compiled) => (x: number) => {
      scope[variable] = x;
      return compiled(scope);
    };
    const f = along(run);
    const suspects = (scale: Scale) => {
      gauges ??= gaugesOf(program, variable);
      const places = gauges.flatMap(({ run: gauge, guards }) =>
        zerosAndDips(along(gauge), scale).map(({ x, zero }) => ({ x, guards: zero ? guards : [] })),
      );
      return merged(places, scale).map(({ x, guards }) => ({
        x,
        value: guards.length ? along(compile(exactlyAt(program, guards)))(x) : f(x),
      }));
    };
    const overflows = (x: number) => {
      check ??= compileOverflowCheck(program);
      return check({ ...values, [variable]: x });
    };
    return { f, overflows, suspects };
  };
}

interface Gauge {
  run: Compiled;
  guards: Guard[];
}

function gaugesOf(program: Program, variable: string): Gauge[] {
  const gauges = new Map<string, Gauge>();
  for (const guard of guardsOf(program, variable)) {
    const key = JSON.stringify(guard.gauge);
    const gauge = gauges.get(key) ?? { run: compile(guard.gauge), guards: [] };
    gauge.guards.push(guard);
    gauges.set(key, gauge);
  }
  return [...gauges.values()];
}

function zerosAndDips(gauge: RealFunction, scale: Scale): { x: number; zero: boolean }[] {
  // The overhang finds a place that lies exactly on the edge of the range.
  const overhang = (2 * scale.length) / GAUGE_CELLS;
  const samples = unevenGrid([-overhang, scale.length + overhang], GAUGE_CELLS)
    .map((place) => scale.value(place))
    .map((x) => ({ x, y: gauge(x) }));
  const found: { x: number; zero: boolean }[] = [];
  const cross = (from: number, to: number) => {
    const x = signChange(gauge, [from, to]);
    const size = Math.max(Math.abs(gauge(from)), Math.abs(gauge(to)));
    // A gauge can also change sign at a pole or a jump of its own, which has its own guard.
    if (Math.abs(gauge(x)) <= size * 1e-4) found.push({ x, zero: true });
  };

  const crossings = [...pairs(samples)].filter(([a, b]) => Math.sign(a.y) * Math.sign(b.y) < 0);
  if (crossings.length > MAX_SUSPECTS / 1.5) return [];
  for (const [a, b] of crossings) cross(a.x, b.x);

  for (const [a, b, c] of triples(samples)) {
    const sign = Math.sign(a.y);
    if (b.y === 0 && a.y !== 0 && c.y !== 0) found.push({ x: b.x, zero: true });
    const height = sign * b.y;
    const isDip = height > 0 && height < sign * a.y * (1 - 1e-9) && height <= sign * c.y;
    if (!isDip) continue;
    const upright = (x: number) => sign * gauge(x);
    const bottom = lowestPoint(upright, [a.x, c.x]);
    if (touchesZero(upright, bottom)) found.push({ x: bottom.x, zero: true });
    else if (bottom.y > 0) found.push({ x: bottom.x, zero: false });
    else if (bottom.y < 0) {
      cross(a.x, bottom.x);
      cross(bottom.x, c.x);
    }
  }
  const [lo, hi] = scale.range;
  return found.filter(({ x }) => (lo <= x && x <= hi) || same(x, lo, scale) || same(x, hi, scale));
}

/** Whether two places are one, found in two ways. */
export const same = (a: number, b: number, { pixel, length }: Scale): boolean =>
  Math.abs(a - b) <= pixel(a) * length * 1e-9;

interface Place {
  x: number;
  guards: readonly Guard[];
}

function merged(places: Place[], scale: Scale): Place[] {
  const distinct: Place[] = [];
  for (const place of places.sort((a, b) => a.x - b.x)) {
    const last = distinct.at(-1);
    if (last && same(place.x, last.x, scale)) last.guards = [...last.guards, ...place.guards];
    else distinct.push(place);
  }
  return distinct.length > MAX_SUSPECTS ? [] : distinct;
}
