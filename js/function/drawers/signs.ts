/** The rows of the sign table: the report's three lists of signs, cut at each other's ends. */

import { numberLatex } from "../../math/format";
import { pairs } from "../../math/frame";
import type { Features, Signs } from "../../types/cas/report";

export interface Edge {
  x: number;
  latex: string;
}

export interface SignRow {
  from: Edge;
  to: Edge;
  /** Of f, f′ and f″. Undefined is unknown. */
  signs: (number | undefined)[];
}

const LONGEST_EXACT_FORM = 40;
/** With more, only those on the chart are listed. */
export const MOST_ROWS = 12;

export const signSymbol = (sign: number | undefined) =>
  sign === undefined ? "?" : "−0+"[sign + 1];

/** A closed form, if it is short enough for a cell. */
export const briefLatex = (exact: string | null | undefined) =>
  exact && exact.length <= LONGEST_EXACT_FORM ? exact : undefined;

export function signRows(
  features: Pick<Features, "sign" | "monotonicity" | "concavity">,
): SignRow[] {
  const lists = [features.sign, features.monotonicity, features.concavity];
  const edges = lists
    .flatMap(({ spans }) => spans)
    .flatMap(({ interval: { lo, hi, lo_number, hi_number } }) => [
      edge(lo ?? Number.NEGATIVE_INFINITY, lo_number?.latex),
      edge(hi ?? Number.POSITIVE_INFINITY, hi_number?.latex),
    ])
    .sort((a, b) => (a.x < b.x ? -1 : 1))
    .filter((each, index, all) => !same(each.x, all[index - 1]?.x ?? Number.NaN));
  return [...pairs(edges)]
    .map(([from, to]) => ({ from, to, signs: lists.map((list) => signOn(list, from.x, to.x)) }))
    .filter(({ signs }) => signs.some((sign) => sign !== undefined));
}

const same = (a: number, b: number) =>
  a === b || Math.abs(a - b) < 1e-13 * Math.min(Math.abs(a), Math.abs(b));

function edge(x: number, exact: string | null | undefined): Edge {
  return { x, latex: briefLatex(exact) ?? numberLatex(x) };
}

function signOn({ spans }: Signs, from: number, to: number): number | undefined {
  const atMost = (a: number, b: number) => a < b || same(a, b);
  return spans.find(
    ({ interval: { lo, hi } }) =>
      (lo === null || atMost(lo, from)) && (hi === null || atMost(to, hi)),
  )?.sign;
}
