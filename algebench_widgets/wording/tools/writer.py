"""A tool's numbers and sentences, in the letters of the formula that it is applied to."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from algebench_widgets.cas import Number, OneSidedLimit, Report
from algebench_widgets.formula import Apply, Node, Numeral, fold, symbol_latex, to_latex
from algebench_widgets.notation.decimals import decimal_latex, rounded
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.wording.lesson.writer import printed_length, write
from algebench_widgets.wording.phrase import Phrase, Template
from algebench_widgets.wording.tools.common import Common

DIGITS = 6
# In printed symbols.
_LONGEST_FORM = 24
_MOST_TERMS = 7
# What stands in for a letter that the formula itself uses.
_SPARE = {
    "F": r"\Phi",
    "a": r"\alpha",
    "b": r"\beta",
    "c": r"\xi",
    "h": r"\eta",
    "L": r"\ell",
    "n": "N",
}
_SPARE |= {"P": "T"}


@dataclass(frozen=True)
class Notation:
    report: Report

    @property
    def f(self) -> str:
        """The function's name, ready to take primes."""
        name = symbol_latex(self.report.formula.function_name)
        return rf"\left({name}\right)" if any(s in name for s in ("'", "^", r"\frac")) else name

    @property
    def x(self) -> str:
        return symbol_latex(self.report.variable)

    @property
    def y(self) -> str:
        return symbol_latex(self.report.formula.height_name)

    def letter(self, usual: str) -> str:
        """The textbook's letter, unless the formula has taken it."""
        formula = self.report.formula
        is_taken = usual in (*formula.variables, formula.function_name)
        return _SPARE.get(usual, usual) if is_taken else usual

    def lettered(self, latex: str) -> str:
        r"""With this formula's letters in slots such as "[{a}, {b}]" or "\Delta {x}"."""
        letters = {"x": self.x, "y": self.y, "f": self.f} | {k: self.letter(k) for k in _SPARE}
        return re.sub(r"\{(\w)\}", lambda slot: f"{{{letters.get(slot[1], slot[1])}}}", latex)

    def say(self, phrase: Phrase | Template) -> str:
        """Slots are written as in a lesson. `{f}`, `{a}`, `{b}`, `{c}`, `{h}`… need no filling."""
        filled = self._filled(phrase() if isinstance(phrase, Template) else phrase)
        places = [slot.approx for slot in filled.slots.values() if isinstance(slot, Number)]
        text = write(filled, self.report, places).text
        return text[:1].upper() + text[1:]

    def of(self, at: Number, primes: str = "") -> str:
        """LaTeX such as f'(2)."""
        return rf"{self.f}{primes}\left({shown(at)}\right)"

    def _filled(self, phrase: Phrase) -> Phrase:
        def ready(slot: object) -> object:
            if isinstance(slot, list):
                return [ready(part) for part in slot]
            if isinstance(slot, Phrase):
                return self._filled(slot)
            return readable(slot) if isinstance(slot, Number) else slot

        letters = {"f": self.f} | {usual: self.letter(usual) for usual in _SPARE}
        return Phrase(phrase.template, letters | {k: ready(v) for k, v in phrase.slots.items()})


def readable(amount: Number) -> Number:
    """With 137/100 written as 1.37, and with no closed form if that is too long to read."""
    if amount.tree is None:
        return amount.rounded()
    tidy = Number.of(in_decimals(amount.tree), amount.approx)
    return tidy if printed_length(tidy.latex or "") <= _LONGEST_FORM else amount.rounded()


def in_decimals(tree: Node) -> Node:
    def rewritten(part: Node, arguments: list[Node]) -> Node:
        if not isinstance(part, Apply):
            return part
        match part.operation, arguments:
            case "div", [Numeral(top), Numeral(bottom)] if Fraction(bottom) >= 10:
                share = Fraction(top) / Fraction(bottom)
                if 10**12 % share.denominator == 0 and abs(share.numerator) < 10**12:
                    return Numeral(f"{Decimal(share.numerator) / share.denominator:f}")
        return Apply(part.operation, tuple(arguments))

    return fold(tree, rewritten)


def shown(amount: Number, digits: int = DIGITS) -> str:
    """LaTeX: the closed form, or else a decimal."""
    tidy = readable(amount)
    return tidy.shown if tidy.form else tidy.latex or decimal_latex(amount.approx, digits)


def value_of(amount: Number, digits: int = DIGITS) -> str:
    r"""LaTeX that follows a label: "= 2", "= \pi \approx 3.14159" or "\approx 2.82144"."""
    tidy, decimal = readable(amount), decimal_latex(amount.approx, digits)
    if tidy.latex is None:
        return rf"\approx {decimal}"
    if re.fullmatch(r"-?[\d.]+(e-?\d+)?", tidy.spelling):
        return f"= {tidy.latex}"
    is_exact = rounded(amount.approx, digits) == rounded(amount.approx, 15)
    return f"= {tidy.latex} = {decimal}" if is_exact else rf"= {tidy.latex} \approx {decimal}"


def equals(
    label: str, amount: Number | None, missing: Template = Common.DOES_NOT_EXIST, unit: Unit = PURE
) -> str:
    """A line of a card."""
    if amount is None:
        return str(missing.value).format(label=label)
    return f"${label} {unit.after_latex(value_of(amount))}$"


def tends_to(label: str, limit: OneSidedLimit, unit: Unit = PURE) -> str:
    """A line of a card, for a limit."""
    if limit.kind in ("+inf", "-inf"):
        return f"${label} = {infinity(limit)}$"
    is_unknown = limit.kind == "unresolved"
    return equals(
        label, limit.value, Common.IS_UNKNOWN if is_unknown else Common.DOES_NOT_EXIST, unit
    )


def infinity(limit: OneSidedLimit) -> str:
    return r"\infty" if limit.kind == "+inf" else r"-\infty"


def cell(amount: Number | float | None, digits: int = DIGITS) -> str:
    """A decimal in a table."""
    if amount is None:
        return "undefined"
    return f"${decimal_latex(amount.approx if isinstance(amount, Number) else amount, digits)}$"


def interval_latex(lo: Number, hi: Number, brackets: str = "[]") -> str:
    return rf"\left{brackets[0]}{shown(lo)},\ {shown(hi)}\right{brackets[1]}"


def sum_of(label: str, terms: list[tuple[Number, str]]) -> str:
    """The line "label = 2x − 1", from coefficients and the LaTeX that each multiplies.

    The middle of a long sum is left out.
    """
    tidy = [(_coefficient(c), times) for c, times in terms if c.approx or c.is_symbolic]
    parts = [_term(coefficient, times) for coefficient, times in tidy]
    if len(parts) > _MOST_TERMS:
        parts[_MOST_TERMS - 2 : -1] = [r"+ \cdots"]
    written = " ".join(parts)
    relation = "=" if all(coefficient.latex for coefficient, _ in tidy) else r"\approx"
    return f"${label} {relation} {written.removeprefix('+ ') or 0}$"


def _coefficient(amount: Number) -> Number:
    """A unit fraction stays one, as the 1/10 in the series of ln(1 + x)."""
    return amount if re.fullmatch(r"-?1/\d{1,20}", amount.text or "") else readable(amount)


def _term(coefficient: Number, times: str) -> str:
    tree = coefficient.tree
    latex = to_latex(tree) if tree else decimal_latex(coefficient.approx, DIGITS)
    if times and isinstance(tree, Apply) and tree.operation in ("add", "sub"):
        return rf"+ \left({latex}\right) {times}"
    sign, size = ("-", latex[1:].strip()) if latex.startswith("-") else ("+", latex)
    return f"{sign} {times}" if times and size == "1" else rf"{sign} {size}\,{times}"
