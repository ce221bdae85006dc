/** Short ways for the tests to write programs and draw them. */

import { curveFamily, type Values } from "./curve";
import type { Range } from "./frame";
import type { Program } from "./program";
import { traceCurve } from "./sample";

const operation =
  (name: string) =>
  (...operands: Program[]): Program => [name, ...operands];

export const add = operation("add");
export const sub = operation("sub");
export const mul = operation("mul");
export const div = operation("div");
export const pow = operation("pow");
export const call = (name: string, ...operands: Program[]) => operation(name)(...operands);

export function draw(
  program: Program,
  x: Range = [-5, 5],
  y: Range = [-5, 5],
  values: Values = {},
) {
  return traceCurve(curveFamily(program, "x")(values), { x, y, width: 700, height: 400 });
}

/** Six figures, which is what the tests compare. */
export const rounded = (value: number) => Number(value.toPrecision(6)) + 0;
