"""The first term of a series as x falls to 0, where that is a power of x."""

from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.limits.expansion import from_series
from algebench_widgets.cas.limits.series import Series
from algebench_widgets.cas.limits.smooth import Approach

FROM_THE_RIGHT = Approach(ZERO, -1)


def leading_power(term: Term) -> tuple[Term, Term] | None:
    """The coefficient and the power. The series is in 1/x, so its powers are negated."""
    return from_series(FROM_THE_RIGHT.straighten(term), _first_power)


def _first_power(series: Series) -> tuple[Term, Term] | None:
    if series.bound is None:
        return None
    match series.leading():
        case (), coefficient:
            return coefficient, ZERO
        case ((0, power),), coefficient:
            return coefficient, -power
    return None
