"""Round numbers for questions, and decimals as the fillers of options."""

import math
from fractions import Fraction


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


def round_step(rough: float) -> Fraction:
    """The nearest of 1, 2 and 5 times a power of ten."""
    mantissa, power = _scientific(rough, 6).split("e")
    leading, exponent = float(mantissa), int(power)
    return Fraction(10) ** exponent * (
        1 if leading < 1.5 else 2 if leading < 3.2 else 5 if leading < 7.1 else 10
    )
