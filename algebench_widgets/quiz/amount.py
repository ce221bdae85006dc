"""A number with its closed form, and how it is written for a learner."""

import math
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache

from algebench_widgets.cas import Number
from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Node,
    Operation,
    apply,
    number,
    parse_expression,
    simplified,
    symbols_of,
    to_latex,
    to_text,
)

_LONGEST_FORM = 34
_UNREADABLE = re.compile(r"lambertw|gamma\(|erf|Piecewise|abs|floor|[1-9]\d{5,}[1-9]")

_WHOLE_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})")


@lru_cache(maxsize=2048)
def parsed(text: str) -> Node:
    return number(int(text)) if _WHOLE_NUMBER.fullmatch(text) else parse_expression(text)


@dataclass(frozen=True)
class Amount:
    approx: float
    tree: Node | None = None

    @classmethod
    def found(cls, found: Number) -> "Amount":
        try:
            return _found(found.approx, found.text)
        except InputError:
            return cls(found.approx)

    @classmethod
    def exactly(cls, value: float | Fraction) -> "Amount":
        return cls(float(value), number(value))

    @cached_property
    def form(self) -> str | None:
        """The closed form as text, if it is one that a learner could reach and read."""
        text = self.text if self.tree else ""
        return text if 0 < len(text) <= _LONGEST_FORM and not _UNREADABLE.search(text) else None

    @cached_property
    def is_symbolic(self) -> bool:
        return bool(self.form and self.tree and symbols_of(self.tree))

    @cached_property
    def text(self) -> str:
        """Formula text that loses no precision."""
        return to_text(self.tree) if self.tree else repr(self.approx)

    @cached_property
    def latex(self) -> str:
        return to_latex(self.tree) if self.form and self.tree else decimal_latex(self.approx)

    def equation(self, left: str, *, roughly: bool = False) -> str:
        """LaTeX such as "x = 2" or "x \\approx 2.82"."""
        is_exact = self.form or (not roughly and float(f"{self.approx:.3g}") == self.approx)
        return f"{left} = {self.latex}" if is_exact else rf"{left} \approx {self.latex}"

    def rounded(self) -> "Amount":
        return Amount(self.approx)

    def __add__(self, other: "Amount") -> "Amount":
        return self._with("add", other, self.approx + other.approx)

    def __sub__(self, other: "Amount") -> "Amount":
        return self._with("sub", other, self.approx - other.approx)

    def __mul__(self, other: "Amount") -> "Amount":
        return self._with("mul", other, self.approx * other.approx)

    def __truediv__(self, other: "Amount") -> "Amount":
        return self._with("div", other, self.approx / other.approx if other.approx else math.nan)

    def __neg__(self) -> "Amount":
        return self * Amount.exactly(-1)

    def _with(self, operation: Operation, other: "Amount", approx: float) -> "Amount":
        if self.tree is None or other.tree is None or not math.isfinite(approx):
            return Amount(approx)
        tree = simplified(apply(operation, self.tree, other.tree))
        return Amount(0.0 if tree == number(0) else approx, tree)


@lru_cache(maxsize=2048)
def _found(approx: float, text: str | None) -> Amount:
    """Tidied as its wrong options will be, or its style would mark it out."""
    if text is None:
        return Amount(approx)
    tidied = Amount(approx, simplified(parsed(text)))
    return tidied if tidied.form else Amount(approx, parsed(text))


def _scientific(value: float, digits: int) -> str:
    if not math.isfinite(value):
        raise OverflowError("The number cannot be written down.")
    return f"{value + 0.0:.{digits - 1}e}"


def decimal_text(value: float, digits: int = 3) -> str:
    """Significant digits, with the trailing zeros that say how precise it is."""
    mantissa, exponent = _scientific(value, digits).split("e")
    if -4 <= int(exponent) < digits - 1:
        return f"{value + 0.0:.{digits - 1 - int(exponent)}f}" if value else "0"
    return f"{mantissa}e{int(exponent)}"


def decimal_latex(value: float, digits: int = 3) -> str:
    """Trailing zeros stay only where the number was rounded: 1.90, but 1.9 for 1.9 itself."""
    rounded = Decimal(_scientific(value, digits))
    if math.isclose(rounded, value, rel_tol=1e-12):
        rounded = rounded.normalize()
    if -4 <= rounded.adjusted() < 7:
        return f"{rounded:f}"
    mantissa = f"{rounded.scaleb(-rounded.adjusted()):f}"
    lead = {"1": "", "-1": "-"}.get(mantissa, rf"{mantissa} \times ")
    return f"{lead}10^{{{rounded.adjusted()}}}"


def round_step(rough: float) -> Fraction:
    """The nearest of 1, 2 and 5 times a power of ten."""
    mantissa, power = _scientific(rough, 6).split("e")
    leading, exponent = float(mantissa), int(power)
    return Fraction(10) ** exponent * (
        1 if leading < 1.5 else 2 if leading < 3.2 else 5 if leading < 7.1 else 10
    )


def typing_tolerance(value: float) -> float:
    """How far a typed number may miss: nothing if it is short, else its third figure."""
    if math.isclose(float(f"{value:.3g}"), value, rel_tol=1e-9):
        return 1e-9 * abs(value)
    return 0.501 * 10.0 ** (math.floor(math.log10(abs(value))) - 2)
