/** Read a typed number such as "3/2", "-1.5e-3" or "2sqrt(3)", as beside a slider. */

import { compile } from "./program";
import { readProgram } from "./reader";
import { Unreadable } from "./tokens";

const RAISED = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

const SPELLINGS: [RegExp, string][] = [
  [/^[^=≈]*[=≈]/, ""],
  [/[−–]/g, "-"],
  [/\*\*/g, "^"],
  // As one numeral, 6.6×10^-34 is exactly 6.6e-34, which the product is not.
  [/^\s*([-+]?[\d.]+)\s*[×x*·]\s*10\^([-+]?\d+)\s*$/, "$1e$2"],
  [/^\s*([-+]?)10\^([-+]?\d+)\s*$/, "$11e$2"],
];

/** The value of the text, or null unless it has exactly one reading as a finite number. */
export function readNumber(text: string): number | null {
  const lowered = text.replace(RAISED, (exponent) => `^${exponent.normalize("NFKC")}`);
  const plain = SPELLINGS.reduce((spelt, [from, to]) => spelt.replace(from, to), lowered);
  try {
    const value = compile(readProgram(plain))({});
    return Number.isFinite(value) ? value : null;
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}
