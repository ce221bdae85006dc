"""Ranges that end on round numbers."""

import math
from decimal import Decimal

from algebench_widgets.lesson.proposal import Range

# Twice this still fits a float.
_LARGEST = 1e307


def rounded_out(lo: float, hi: float) -> Range:
    """The range, with each end moved out by at most a twenty-fifth of its width."""
    lo, hi = (min(max(end, -_LARGEST), _LARGEST) for end in (lo, hi))
    # Floats must be able to tell the ends apart.
    slack = max(abs(lo), abs(hi), 1e-290) * 1e-13
    if hi - lo < slack:
        lo, hi = lo - slack, hi + slack
    most = (hi - lo) / 25
    decade = Decimal(10) ** math.floor(math.log10(most))
    step = max((decade * m for m in (1, 2, 5) if decade * m <= most), default=decade)
    below, above = math.floor(lo / float(step) + 1e-9), math.ceil(hi / float(step) - 1e-9)
    return float(below * step), float(above * step)
