/** Typed amounts such as "72 km/h". A test holds the table to Pint, which reads them in Python. */

import type { Measure } from "../types/notation/units";
import table from "./units.json";

/** As much of a unit as converts. */
export type Sized = Pick<Measure, "text" | "dimension" | "size" | "zero">;

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NAME = String.raw`[\p{L}°%][\p{L}_]*`;
const TOKEN = new RegExp(
  String.raw`\s*(?:(${NAME}|\))(?:(?:\^|\*\*)\s*(-?\d(?:\.\d+)?|\(-?\d\)))?|([*·⋅/(]))`,
  "uy",
);
/** Where a unit may begin: after a space, a digit or a bracket. */
const START = /(?<=[\s\d)}.⁰¹²³⁴-⁹π])(?=[\p{L}°%/])/gu;

function named(name: string): Omit<Sized, "text"> | undefined {
  const spelt = name.replace(/(?<=...)s$/, "");
  const choices = [
    ["symbols", name, { "": 1 }],
    ["names", name, { "": 1, ...table.spelt_prefixes }],
    ["symbols", name, table.prefixes],
    ["names", spelt, { "": 1, ...table.spelt_prefixes }],
  ] as const;
  for (const [column, text, prefixes] of choices) {
    for (const [prefix, factor] of Object.entries(prefixes)) {
      const stem = text.startsWith(prefix) ? text.slice(prefix.length) : "";
      const unit = stem && table.units.find((each) => each[column].split(" ").includes(stem));
      if (!unit || (prefix && unit.zero)) continue;
      const dimension = Object.fromEntries(unit.powers.map((n, i) => [table.bases[i], n]));
      return { dimension, size: factor * unit.size, zero: unit.zero };
    }
  }
  return undefined;
}

/** Undefined for what is not a unit, and for J/kg K, which could be read in two ways. */
export function readUnit(text: string): Sized | undefined {
  const plain = text
    .replaceAll("−", "-")
    .replace(/(⁻?)([¹²³⁴-⁹])/g, (_, minus, n) => `^${minus && "-"}${RAISED.indexOf(n)}`);
  type Factor = [Omit<Sized, "text">, number];
  const groups = [{ factors: [] as Factor[], sign: 1, divided: false }];
  for (TOKEN.lastIndex = 0; TOKEN.lastIndex < plain.length; ) {
    const [found, name, raised = "1", operator] = TOKEN.exec(plain) ?? [];
    if (!found) return undefined;
    const closed = name === ")" ? groups.pop()?.factors : undefined;
    const group = groups.at(-1);
    if (!group) return undefined;
    if (operator === "(") groups.push({ factors: [], sign: 1, divided: false });
    if (operator === "/") group.sign = -1;
    if (!name) continue;
    const unit = closed ? undefined : named(name);
    const factors = closed ?? (unit && [[unit, 1] as Factor]);
    if (!factors || (group.divided && group.sign > 0)) return undefined;
    const power = group.sign * Number(raised.replace(/[()]/g, ""));
    group.factors.push(...factors.map(([each, n]): Factor => [each, n * power]));
    Object.assign(group, { sign: 1, divided: group.sign < 0 });
  }
  const [{ factors = [], sign = 1 } = {}] = groups;
  if (groups.length > 1 || sign < 0 || factors.length === 0) return undefined;
  const dimension: Record<string, number> = {};
  for (const [unit, power] of factors)
    for (const [base, n] of Object.entries(unit.dimension))
      dimension[base] = (dimension[base] ?? 0) + n * power;
  const size = factors.reduce((product, [unit, power]) => product * unit.size ** power, 1);
  // Within a product, °C is only a size of step.
  const zero = factors.length === 1 && factors[0]?.[1] === 1 ? factors[0][0].zero : 0;
  return { text, dimension, size, zero };
}

export const measuresAlike = (a: Sized, b: Sized): boolean =>
  Object.keys({ ...a.dimension, ...b.dimension }).every(
    (base) => (a.dimension[base] ?? 0) === (b.dimension[base] ?? 0),
  );

export const converted = (value: number, from: Sized, to: Sized): number =>
  Number(((value * from.size + (from.zero - to.zero)) / to.size).toPrecision(14));

/** Each way to read the text as something and then a unit, the longest unit first. */
export function* unitEndings(typed: string): Generator<{ amount: string; unit: Sized }> {
  const text = typed.replace(/\\(?:mathrm|text)\{([^{}]*)\}/g, " $1").replaceAll("\\,", " ");
  for (const { index } of text.matchAll(START)) {
    const ending = text.slice(index).trim();
    const unit = readUnit(ending);
    const amount = text.slice(0, index).replace(ending.startsWith("/") ? /\s1\s*$/ : /$/, "");
    if (unit && amount.trim()) yield { amount: amount.trim(), unit };
  }
}

/** "9.8 m/s²", or "30°". */
export const withUnit = (amount: string, unit = ""): string =>
  unit && unit !== "°" ? `${amount}\u00a0${unit}` : amount + unit;

export const withUnitLatex = (amount: string, unit?: Measure | null): string =>
  unit ? `${amount}${unit.text === "°" ? "" : "\\,"}${unit.latex}` : amount;
