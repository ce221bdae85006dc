/** Cut typed maths into tokens. The letters that may appear are known, so `v0t` is v₀ times t. */

export interface Token {
  kind: "number" | "name" | "constant" | "function" | "mark";
  text: string;
  /** White space stands before it. */
  spaced: boolean;
  /** It was written as a LaTeX command. */
  command: boolean;
}

/** Its message says, to the person typing, why the text has no reading. */
export class Unreadable extends Error {}

const GREEK_NAMES = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho
  sigma tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega
  hbar ell`.split(/\s+/);
const GREEK = new Map(
  [..."αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩħℓ"].map((letter, n) => [GREEK_NAMES[n], letter]),
);

export const INVERTIBLE = "sinh cosh tanh sin cos tan cot sec csc".split(" ");
const OTHER_FUNCTIONS = "coth sech csch sqrt cbrt exp ln log abs erfc erf floor ceil".split(" ");
const ALIASES = new Map([
  ["cosec", "csc"],
  ["sgn", "sign"],
  ...INVERTIBLE.map((name) => [`arc${name}`, `a${name}`] as const),
]);
const longestFirst = (names: string[]) => names.sort((a, b) => b.length - a.length).join("|");
const FUNCTION = new RegExp(
  `^\\\\?(${longestFirst([...INVERTIBLE, ...OTHER_FUNCTIONS, ...ALIASES.keys()])})`,
  "i",
);
// These are names only before a bracket, and at the start of a word: asinx is a·sin x.
const CALLED = new RegExp(`^(a(?:${INVERTIBLE.join("|")})|sign|max|min)(?=\\s*\\()`);
const UNCLEAR = new RegExp(`^a(?:${INVERTIBLE.join("|")})\\s+[\\w\\\\]`);
const NUMBER = /^(?:\d+(?:\.\d+|\.(?![.A-Za-df-z\\(]))?|\.\d+)(?:[eE]\d+|[eE][+-]\d+(?![\d.]*\^))?/;
const MARK = /^(?:\\frac|\\left\||\\right\||[-+*/^_()[\]{}|,°√∛])/;

const plain = (text: string) => text.normalize("NFKC").replace("−", "-");
const SPELLINGS: [RegExp, string | ((found: string) => string)][] = [
  [/[⁰¹²³⁴-⁹⁺⁻⁽⁾ⁿˣᵗ]+/g, (raised) => `^{${plain(raised).replace(/(?<=[a-z)])\d+/g, "^{$&}")}}`],
  [/[₀-₉]+/g, (lowered) => `_{${plain(lowered)}}`],
  [/(?<![\w.])\d+ *[¼-¾⅐-⅞]/g, (mixed) => `(${mixed.slice(0, -1)}+${mixed.slice(-1)})`],
  [/(?<![\d.] *)[¼-¾⅐-⅞]/g, (fraction) => `\\frac{${plain(fraction).replace("⁄", "}{")}}`],
  [/[−–—]/g, "-"],
  [/\*\*/g, "^"],
  [/[×·⋅]|\\(?:cdot|times)(?![a-z])/g, "*"],
  [/÷/g, "/"],
  [/[′’]/g, "'"],
  [/\\[dt]frac/g, "\\frac"],
  [/\\(?:left|right)(?=[()[\]])/g, ""],
  [/\\[,;! ]/g, " "],
];

// In a2^x the digit is a base, and no subscript.
const NO_POWER = "(?!\\d+\\s*\\^\\s*[{(]?-?[a-z])";

/** A pattern for each way to type a symbol: omega_0 as ω0, \omega_{0} and so on. */
function spellingsOf(name: string): RegExp {
  const spelt = (part: string) =>
    GREEK.has(part) ? `(?:\\\\?${part}|${GREEK.get(part)})` : part.replace(/\W/g, "");
  const [base = "", ...rest] = name.split("_");
  const tail = rest.map((part, position) => {
    if (part === "prime") return "'";
    const lowered = `_\\{${spelt(part)}\\}|_${spelt(part)}`;
    if (/^\d+$/.test(part)) return `(?:_\\{${part}\\}|(?:_|${NO_POWER})${part}(?![\\d.]))`;
    return base === "Delta" && !position ? `(?:${lowered}| ?${spelt(part)})` : `(?:${lowered})`;
  });
  return new RegExp(`^${spelt(base)}${tail.join("")}${rest.length ? "" : "(?![\\d_])"}`);
}

export function tokenize(typed: string, names: readonly string[]): Token[] {
  const text = SPELLINGS.reduce(
    (spelt, [from, to]) => spelt.replace(from, typeof to === "string" ? () => to : to),
    typed,
  );
  const symbols = names.map((name) => [name, spellingsOf(name)] as const);
  const tokens: Token[] = [];
  for (let position = 0; ; ) {
    const rest = text.slice(position).trimStart();
    if (!rest) return tokens;
    const start = text.length - rest.length;
    const startsWord = !/[A-Za-z]$/.test(text.slice(0, start));
    if (startsWord && UNCLEAR.test(rest)) throw new Unreadable("Write arcsin x, or a*sin x.");
    const found: [Token["kind"], string | undefined, string?][] = [
      ["number", NUMBER.exec(rest)?.[0]],
      ["mark", MARK.exec(rest)?.[0]],
      ["function", startsWord ? CALLED.exec(rest)?.[0] : undefined],
      ["function", FUNCTION.exec(rest)?.[0], functionIn(rest)],
      ["constant", /^(?:\\?pi|Pi\b|PI\b|π)/.exec(rest)?.[0], "pi"],
      ["constant", /^e(?!_)/.exec(rest)?.[0]],
      ...symbols.map(([name, pattern]): (typeof found)[0] => [
        "name",
        pattern.exec(rest)?.[0],
        name,
      ]),
    ];
    const [kind, source, meaning] = found.reduce((a, b) =>
      (b[1]?.length ?? 0) > (a[1]?.length ?? 0) ? b : a,
    );
    if (!source) throw new Unreadable(unknown(rest, names));
    const command = source.startsWith("\\");
    tokens.push({ kind, text: meaning ?? source, spaced: start > position, command });
    position = start + source.length;
  }
}

function functionIn(text: string): string {
  const name = FUNCTION.exec(text)?.[1]?.toLowerCase() ?? "";
  return ALIASES.get(name) ?? name;
}

function unknown(rest: string, names: readonly string[]): string {
  const word = /^\\?\p{L}[\p{L}\d_]*/u.exec(rest)?.[0];
  if (!word) return `The character ${[...rest][0]} has no meaning here.`;
  if (!names.length) return "The answer is a number, such as 1.25, 5/4 or sqrt(2)/3.";
  const advice = /^\p{L}\d+$/u.test(word) ? " For a power, write ^." : "";
  return `Unknown symbol '${word}'. The answer may use ${names.join(", ")}.${advice}`;
}
