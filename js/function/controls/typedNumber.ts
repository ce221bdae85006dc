import { readNumber } from "../../math/arithmetic";
import { converted, measuresAlike, type Sized, unitEndings } from "../../math/units";

/** The number in a box, or what is wrong with it. A comma is a decimal one where it must be. */
export function readTyped(text: string): number | string {
  const [, whole, figures] = /^\s*([-+−]?[1-9]\d{0,2}),(\d{3})\s*$/.exec(text) ?? [];
  if (whole) return `Type ${whole}${figures} or ${whole}.${figures}: the comma could mean either.`;
  const pointed = text.replace(/^([^.,()]*\d),(\d[^.,()]*)$/, "$1.$2");
  return readNumber(pointed) ?? "Type a number, such as 2.5, 1/3 or 6.6e-34.";
}

/** As `readTyped`, for a number of `unit` that may be typed with any unit that fits. */
export function readAmount(text: string, unit: Sized): number | string {
  for (const { amount, unit: typed } of unitEndings(text)) {
    const value = readTyped(amount);
    if (typeof value === "string") continue;
    if (measuresAlike(typed, unit)) return converted(value, typed, unit);
    return `This is in ${unit.text}, so it cannot be given in ${typed.text}.`;
  }
  return readTyped(text);
}
