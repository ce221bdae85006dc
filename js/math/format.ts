/** Numbers as people write them, from 6.6e-34 to 2e30. */

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const DIGITS = 5;

/** The digits to show, and the power of ten if the number is too large or small to write out. */
function split(value: number, digits: number): [mantissa: string, exponent: number | null] {
  const [mantissa = "", power = ""] = value.toExponential(Math.min(digits, 17) - 1).split("e");
  const exponent = Number(power);
  if (exponent < -4 || exponent >= Math.max(6, digits)) return [String(Number(mantissa)), exponent];
  return [String(Number(value.toPrecision(Math.min(17, Math.max(digits, exponent + 1))))), null];
}

/** "−2.8214" or "6.6×10⁻³⁴". */
export function formatNumber(value: number, digits = DIGITS): string {
  if (Number.isNaN(value)) return "undefined";
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const [mantissa, exponent] = split(value, digits);
  if (exponent === null) return mantissa.replace("-", "−");
  const raised = String(exponent)
    .replace("-", "⁻")
    .replace(/\d/g, (digit) => SUPERSCRIPTS.charAt(Number(digit)));
  return `${mantissa}×10${raised}`.replace(/^(-?)1×/, "$1").replace("-", "−");
}

export function numberLatex(value: number, digits = DIGITS): string {
  if (Number.isNaN(value)) return "\\text{undefined}";
  if (!Number.isFinite(value)) return value > 0 ? "\\infty" : "-\\infty";
  const [mantissa, exponent] = split(value, digits);
  if (exponent === null) return mantissa;
  return `${mantissa}\\times 10^{${exponent}}`.replace(/^(-?)1\\times /, "$1");
}

/** The form to type in a box: "6.6e-34". */
export function editableNumber(value: number, digits = 10): string {
  const [mantissa, exponent] = split(value, Math.abs(value) >= 1e7 ? 17 : digits);
  if (exponent === null && Math.abs(value) < 1e7) return mantissa;
  return Number(value.toPrecision(digits)).toExponential().replace("e+", "e");
}

/** "=" if the number as shown is the number, else "≈". */
export function relation(value: number, digits = DIGITS): "=" | "≈" {
  const [mantissa, exponent] = split(value, digits);
  const error = Math.abs(Number(`${mantissa}e${exponent ?? 0}`) - value);
  return error > Math.abs(value) * 1e-13 ? "≈" : "=";
}
