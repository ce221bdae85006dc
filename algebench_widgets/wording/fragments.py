"""Fragments of a sentence, each written both with $...$ maths and as plain text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from algebench_widgets.cas.in_symbols import between_quantities
from algebench_widgets.cas.notation import central, number_latex, span_latex, spelling
from algebench_widgets.cas.report import (
    Assumed,
    Family,
    Interval,
    LimitKind,
    Line,
    Number,
    Report,
)
from algebench_widgets.formula import (
    exact_value,
    parse_expression,
    substitute,
    symbol_latex,
    symbols_of,
)
from algebench_widgets.notation.decimals import DIGITS, decimal
from algebench_widgets.notation.intervals import set_text
from algebench_widgets.notation.units import PURE
from algebench_widgets.wording.outline import Row

_LONGEST_END = 16
_LIMIT_WORDS = {"none": "no limit", "outside_domain": "outside the domain", "unresolved": "unknown"}


@dataclass(frozen=True)
class Fragment:
    prose: str = ""
    # Where it differs from the prose.
    in_plain: str | None = None
    numbers: tuple[tuple[str, Number], ...] = ()

    @property
    def plain(self) -> str:
        return self.prose if self.in_plain is None else self.in_plain

    def __add__(self, other: "Fragment") -> "Fragment":
        return Fragment(
            self.prose + other.prose, self.plain + other.plain, self.numbers + other.numbers
        )

    def row(self, label: str, x: float | None = None, assumed: Assumed | None = None) -> Row:
        return Row(label, self.prose, self.plain, self.numbers, x, assumed=assumed or {})


def _is_own_decimal(number: Number) -> bool:
    """Whether the closed form is a plain numeral, to which decimals would add nothing."""
    program = number.program
    is_negated = isinstance(program, list | tuple) and program[0] == "neg"
    return isinstance(program[1] if is_negated else program, int | float)


def _short(number: Number, digits: int = DIGITS) -> str:
    return _for_people(number.text) if number.text else decimal(number.approx, digits)


def _for_people(text: str) -> str:
    return text.replace("lambertw_lower(", "W₋₁(").replace("lambertw(", "W(")


def is_its_decimal(number: Number, values: Mapping[str, float]) -> bool:
    """Whether the few digits that are shown are the closed form's whole value."""
    shown = f"{number.approx:.{DIGITS}g}"
    if number.text is None or float(shown) != number.approx:
        return False
    return exact_value(substitute(parse_expression(number.text), values)) == Fraction(shown)


class Wording:
    """Fragments in one report's own letters."""

    def __init__(self, report: Report) -> None:
        self.window = report.window
        self._values = report.values
        self.x = report.variable
        self.y = report.formula.height_name
        self._formula = report.formula
        self._units = {self.x: report.formula.x_unit, self.y: report.formula.y_unit}

    def _without_factors(self, number: Number, axis: str) -> Number:
        """Its text holds the factors between units, which only its LaTeX is rid of."""
        formula, tree = self._formula, number.tree
        if not (formula.converts_units and tree and symbols_of(tree)):
            return number
        form = between_quantities(tree, self._units[axis], dict(formula.units))
        return Number.of(form, number.approx) if form else number

    def _plain(self, number: Number, axis: str) -> str:
        if number.text is None or _is_own_decimal(number):
            return _short(number)
        sign = "=" if is_its_decimal(number, self._values) else "≈"
        number = self._without_factors(number, axis)
        return f"{_short(number)} {sign} {decimal(number.approx)}"

    def _relation(self, name: str, latex_sign: str, plain_sign: str, number: Number) -> Fragment:
        symbol = symbol_latex(name)
        live = () if number.latex is None or _is_own_decimal(number) else ((symbol, number),)
        unit = self._units[name] if live or number.approx or self._units[name].zero else PURE
        # Symbols bring their own units. The decimal that follows a closed form gets this one.
        side = number_latex(number) if live else unit.after_latex(number_latex(number))
        plain = f"{name} {plain_sign} {unit.after(self._plain(number, name))}"
        return Fragment(f"${symbol} {latex_sign} {side}$", plain, live)

    def unit_after(self, intervals: Sequence[Interval], name: str) -> Fragment:
        """For intervals with an end that is a number, and not just symbols, zero or infinity."""
        ends = (end for each in map(_brief, intervals) for end in (each.ends.lo, each.ends.hi))
        has_number = any(end and end.approx and not end.is_symbolic for end in ends)
        return Fragment(self._units[name].after("") if has_number else "")

    def equation(self, name: str, number: Number) -> Fragment:
        signs = ("=", "=") if number.latex else (r"\approx", "≈")
        return self._relation(name, *signs, number)

    def amount(self, number: Number) -> Fragment:
        """A length along x."""
        unit = self._units[self.x]
        latex, plain = (
            unit.after_latex(number_latex(number)),
            unit.after(self._plain(number, self.x)),
        )
        if number.latex is None:
            return Fragment(f"about ${latex}$", f"about {plain}")
        if _is_own_decimal(number):
            return Fragment(f"${latex}$", plain)
        return Fragment(f"${number.latex}$", plain, ((number.latex, number),))

    def tends(self, kind: LimitKind, value: Number | None) -> Fragment:
        if value is not None:
            signs = (r"\to", "→") if value.latex else (r"\to \text{about }", "→ about")
            return self._relation(self.y, *signs, value)
        if kind in _LIMIT_WORDS:
            return Fragment(_LIMIT_WORDS[kind])
        return Fragment(rf"${symbol_latex(self.y)} \to {kind[0]}\infty$", f"{self.y} → {kind[0]}∞")

    def family(self, family: Family) -> Fragment:
        symbol, n = symbol_latex(self.x), family.index
        return Fragment(
            f"${symbol} = {family.latex}$ for each integer ${n}$",
            f"{self.x} = {_for_people(family.text)} for each integer {n}",
        )

    def line(self, line: Line) -> Fragment:
        def write(x: str, slope: str, intercept: str, times: str, brackets: str) -> str:
            if any(sign in slope for sign in (" + ", " - ")):
                slope = brackets.format(slope)
            start = {"1": x, "-1": f"-{x}"}.get(slope, f"{slope}{times}{x}")
            if intercept.startswith(("-", "−")):
                return f"{start} - {intercept[1:].lstrip()}"
            return start if intercept == "0" else f"{start} + {intercept}"

        slope, intercept = line.slope, line.intercept
        latex = write(
            symbol_latex(self.x),
            number_latex(slope),
            number_latex(intercept),
            " ",
            r"\left({}\right)",
        )
        plain = write(self.x, _short(slope), _short(intercept), "*", "({})")
        signs = ("=", "=") if slope.latex and intercept.latex else (r"\approx", "≈")
        return Fragment(
            f"${symbol_latex(self.y)} {signs[0]} {latex}$", f"{self.y} {signs[1]} {plain}"
        )

    def _interval_text(self, interval: Interval, axis: str) -> str:
        def end(number: Number, digits: int = DIGITS) -> str:
            return _short(self._without_factors(number, axis), digits)

        return set_text([interval.ends], spelling(interval, end, "…"))

    def intervals(self, intervals: Sequence[Interval], axis: str = "") -> Fragment:
        """A union, along x unless another axis is named."""
        shown = [_brief(interval) for interval in central(intervals)]
        latex = r" \cup ".join(map(span_latex, shown))
        text = " ∪ ".join(self._interval_text(each, axis or self.x) for each in shown)
        return Fragment(f"${latex}$", text) + _and_more(len(intervals) - len(shown))

    def listing(self, intervals: Sequence[Interval], most: int) -> Fragment:
        """Intervals that must not be read as one set: 1/x falls on each side, not across."""
        shown = [_brief(interval) for interval in central(intervals, most)]
        latex = ", ".join(f"${span_latex(interval)}$" for interval in shown)
        text = ", ".join(self._interval_text(each, self.x) for each in shown)
        return (
            Fragment(latex, text)
            + self.unit_after(shown, self.x)
            + _and_more(len(intervals) - len(shown))
        )


def _and_more(count: int) -> Fragment:
    return Fragment(f", and {count} more" if count else "")


def _brief(interval: Interval) -> Interval:
    """With decimals for long closed forms, which the rows on the points give in full."""
    if interval.lo == interval.hi and not interval.ends.is_point:
        return interval  # no decimals tell its ends apart
    lo, hi = (
        Number(number.approx) if number and len(number.text or "") > _LONGEST_END else number
        for number in (interval.lo_number, interval.hi_number)
    )
    return replace(interval, lo_number=lo, hi_number=hi)
