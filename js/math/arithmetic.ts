/** Read a typed number such as "3/2", "-1.5e-3" or "2sqrt(3)", in a quiz or beside a slider. */

const MAX_LENGTH = 200;

const CONSTANTS = new Map([
  ["pi", Math.PI],
  ["e", Math.E],
]);

const FUNCTIONS = new Map<string, (x: number) => number>([
  ["sqrt", Math.sqrt],
  ["cbrt", Math.cbrt],
  ["exp", Math.exp],
  ["ln", Math.log],
  ["log", Math.log],
  ["sin", Math.sin],
  ["cos", Math.cos],
  ["tan", Math.tan],
]);

const RAISED = /[⁺⁻]?[⁰¹²³⁴-⁹]+/g;

const SPELLINGS: [RegExp, string][] = [
  [/^[^=≈]*[=≈]/, ""],
  [/[−–]/g, "-"],
  [/\*\*/g, "^"],
  // As one numeral, 6.6×10^-34 is exactly 6.6e-34, which the product is not.
  [/^\s*([-+]?[\d.]+)\s*[×x*·]\s*10\^([-+]?\d+)\s*$/, "$1e$2"],
  [/^\s*([-+]?)10\^([-+]?\d+)\s*$/, "$11e$2"],
  [/[×·]/g, "*"],
  [/π|pi/gi, "pi"],
  [/√/g, "sqrt"],
];

const TOKEN = new RegExp(
  `(?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?|${[...FUNCTIONS.keys(), ...CONSTANTS.keys()].join("|")}|\\S`,
  "g",
);

const isNumeral = (token = "") => /^\.?\d/.test(token);

/** A fault anywhere turns the result into NaN, which spreads to the top. */
class Reader {
  private position = 0;

  constructor(private readonly tokens: string[]) {}

  whole(): number {
    const value = this.sum();
    return this.position === this.tokens.length ? value : Number.NaN;
  }

  private take(token: string): boolean {
    const found = this.tokens[this.position] === token;
    if (found) this.position += 1;
    return found;
  }

  private sum(): number {
    let value = this.product();
    for (;;) {
      if (this.take("+")) value += this.product();
      else if (this.take("-")) value -= this.product();
      else return value;
    }
  }

  private product(): number {
    let value = this.signed();
    let divided = false;
    for (;;) {
      if (this.take("*")) {
        value *= this.signed();
        divided = false;
      } else if (this.take("/")) {
        value /= this.signed();
        divided = true;
      } else if (this.factorFollows()) {
        // "1/2pi" has two readings, and a guess could cost the learner their one attempt.
        if (divided) return Number.NaN;
        value *= this.power();
      } else return value;
    }
  }

  private factorFollows(): boolean {
    const next = this.tokens[this.position] ?? "";
    return next === "(" || CONSTANTS.has(next) || FUNCTIONS.has(next);
  }

  private signed(): number {
    if (this.take("-")) return -this.signed();
    return this.take("+") ? this.signed() : this.power();
  }

  private power(): number {
    const base = this.atom();
    if (!this.take("^")) return base;
    const exponent = this.signed();
    return Number.isNaN(base) ? base : base ** exponent;
  }

  private atom(): number {
    const token = this.tokens[this.position++] ?? "";
    if (isNumeral(token)) return Number(token);
    if (token === "(") {
      const value = this.sum();
      return this.take(")") ? value : Number.NaN;
    }
    const apply = FUNCTIONS.get(token);
    if (!apply) return CONSTANTS.get(token) ?? Number.NaN;
    const bracketed = this.tokens[this.position] === "(";
    const argument = this.atom();
    const ambiguous = !bracketed && (this.factorFollows() || this.tokens[this.position] === "^");
    return ambiguous ? Number.NaN : apply(argument);
  }
}

/** The value of the text, or null unless it has exactly one reading as a finite number. */
export function readNumber(text: string): number | null {
  if (text.length > MAX_LENGTH) return null;
  const lowered = text.replace(RAISED, (exponent) => `^${exponent.normalize("NFKC")}`);
  const plain = SPELLINGS.reduce((spelt, [from, to]) => spelt.replace(from, to), lowered);
  const value = new Reader(plain.match(TOKEN) ?? []).whole();
  return Number.isFinite(value) ? value : null;
}
