"""Rounded numbers as people write them. js/math/format.ts does the same for the page."""

import math
from decimal import Decimal

DIGITS = 5
MOST_DIGITS = 17  # enough to tell any two floats apart
_WRITTEN_OUT = range(-4, 7)  # the powers of ten from 0.0001 to 9999999
RAISED = str.maketrans("0123456789-/", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᐟ")


def rounded(value: float, digits: int) -> float:
    """To so many significant digits, and with no sign on zero."""
    return float(f"{value:.{digits}g}") + 0.0


def decimal_ascii(value: float, digits: int = DIGITS, *, strict: bool = False) -> str:
    """Text that can be typed back in, such as 2.8214, -0.5 or 6.6e-34.

    A whole part is written in full, and trailing zeros are dropped. If `strict`, a number that
    had to be rounded shows just `digits` figures instead: 1.90 and 12300, not 1.9 and 12346.
    """
    if not math.isfinite(value):
        return str(value)
    shown = Decimal(f"{value + 0.0:.{digits - 1}e}")
    if not strict or math.isclose(shown, value, rel_tol=1e-12):
        shown = shown.normalize()
    power = shown.adjusted()
    if power not in _WRITTEN_OUT and not 0 <= power < len(shown.as_tuple().digits):
        return f"{shown.scaleb(-power):f}e{power}"
    return f"{value:.0f}" if power >= digits and not strict else f"{shown:f}"


def decimal(value: float, digits: int = DIGITS, *, strict: bool = False) -> str:
    """Plain text for people, with true minus signs.

    >>> decimal(-2.82143937), decimal(6.62607e-34, 2), decimal(1.8996, 3, strict=True)
    ('−2.8214', '6.6e−34', '1.90')
    """
    text = decimal_ascii(value, digits, strict=strict)
    return text.replace("-", "−").replace("inf", "∞").replace("nan", "undefined")


def decimal_latex(value: float, digits: int = DIGITS, *, strict: bool = False) -> str:
    mantissa, _, power = decimal_ascii(value, digits, strict=strict).partition("e")
    if not power:
        return mantissa.replace("inf", r"\infty").replace("nan", r"\text{undefined}")
    lead = {"1": "", "-1": "-"}.get(mantissa, rf"{mantissa} \times ")
    return f"{lead}10^{{{power}}}"


def with_uncertainty(value: float, uncertainty: float) -> str:
    """Such as "18.24 ± 0.41" or "(6.63 ± 0.12)×10⁻³⁴": both end at the uncertainty's 2nd figure."""
    size = max(abs(value), uncertainty)
    if not size:
        return "0 ± 0"
    power = math.floor(math.log10(size))
    last = math.floor(math.log10(max(uncertainty, size * 1e-9))) - 1
    power = 0 if -4 < power < 6 else power
    places = power - last
    # Adding 0 turns a rounded −0.0 into 0.0.
    pair = (round(each / 10.0**power, places) + 0.0 for each in (value, uncertainty))
    text = " ± ".join(f"{each:.{max(places, 0)}f}" for each in pair).replace("-", "−")
    return f"({text})×10{str(power).translate(RAISED)}" if power else text
