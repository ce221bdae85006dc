"""Numbers as they are written on and about graphs: decimals, fractions and multiples of π."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction

from algebench_widgets.notation.decimals import decimal_ascii, rounded
from algebench_widgets.notation.intervals import Interval, set_text, union

_DECIMAL = r"(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?"
NUMBER = rf"[-+−]?\s?(?:(?:{_DECIMAL}\s?\*?\s?)?(?:pi|π)|{_DECIMAL})(?:\s?/\s?{_DECIMAL})?"
_PI_DENOMINATORS = (1, 2, 3, 4, 6, 8, 12)


def parse_number(text: str) -> float | None:
    """The value of "-2.5", "3/4" or "3pi/2", or None if the text is not one finite number."""
    text = text.strip().lower()
    if len(text) > 60 or not re.fullmatch(NUMBER, text):
        return None
    top, _, bottom = re.sub(r"[\s*]", "", text).replace("−", "-").replace("π", "pi").partition("/")
    factor = top.removesuffix("pi")
    divisor = float(bottom or 1)
    if divisor == 0:
        return None
    value = float(factor if factor.strip("+-") else factor + "1") / divisor
    if factor != top:
        value = tidy(value * math.pi)
    return value + 0.0 if math.isfinite(value) else None


def tidy(value: float) -> float:
    """The value without the noise in its last digits, and without a sign on zero."""
    return rounded(value, 12)


def write_exactly(value: float) -> str:
    """The shortest text from which `parse_number` gives this very value."""
    multiple = multiple_of_pi(value, "pi")
    if multiple and parse_number(multiple) == value:
        return multiple
    return repr(float(value) + 0.0).removesuffix(".0")


def write_number(value: float) -> str:
    """The value for people to read."""
    if 1e6 <= abs(value) < 1e12:  # a count, such as a population, is written in full
        return f"{value:.0f}"
    return multiple_of_pi(value) or decimal_ascii(value, 6).replace("inf", "∞")


def write_set(intervals: Iterable[Interval[float]]) -> str:
    return set_text(union(intervals), write_number) or "none"


def write_point(x: float, y: float) -> str:
    return f"({write_number(x)}, {write_number(y)})"


def multiple_of_pi(value: float, symbol: str = "π") -> str | None:
    """Such as "-3π/2", or None if the value is not a simple multiple of π."""
    turns = value / math.pi
    if not 0.01 < abs(turns) < 1000:
        return None
    for denominator in _PI_DENOMINATORS:
        ratio = Fraction(round(turns * denominator), denominator)
        if math.isclose(ratio, turns, rel_tol=1e-9):
            top = {1: "", -1: "-"}.get(ratio.numerator, str(ratio.numerator)) + symbol
            return top if ratio.denominator == 1 else f"{top}/{ratio.denominator}"
    return None
