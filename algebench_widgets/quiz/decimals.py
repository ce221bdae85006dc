"""Round numbers for questions, and the decimals that options and typed answers are held to."""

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


def typing_tolerance(value: float) -> float:
    """How far a typed number may miss: nothing if it is short, else its third figure."""
    if math.isclose(float(f"{value:.3g}"), value, rel_tol=1e-9):
        return 1e-9 * abs(value)
    return 0.501 * 10.0 ** (math.floor(math.log10(abs(value))) - 2)
