/** The units of a lesson's symbols and curves, as text. Where there is none, it is empty. */

import type { Page } from "../page";
import { FIRST_DERIVATIVE, SECOND_DERIVATIVE } from "../series";

export const unitOf = ({ physics }: Page, name: string): string => physics.units[name]?.text ?? "";

export function curveUnit({ physics, variable }: Page, id: string): string {
  const order = [FIRST_DERIVATIVE, SECOND_DERIVATIVE].indexOf(id) + 1;
  return physics.curve_units[variable]?.[order] ?? "";
}

/** For the head of a column. */
export const inBrackets = (unit: string): string => unit && ` (${unit})`;
