"""Numbers and sets as LaTeX."""

import math
from collections.abc import Sequence
from itertools import pairwise

from algebench_widgets.cas.report import Interval, Number

REALS = r"\mathbb{R}"
MOST_LISTED = 8
DIGITS = 5


def decimal(value: float, digits: int = DIGITS) -> str:
    """Plain text such as 2.8214, −0.5 or 6.6e−34."""
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    if exponent and 0 < int(exponent) < 7:
        return f"{value:.0f}".replace("-", "−")
    return (f"{mantissa}e{int(exponent)}" if exponent else mantissa).replace("-", "−")


def decimal_latex(value: float, digits: int = DIGITS) -> str:
    mantissa, _, exponent = decimal(value, digits).replace("−", "-").partition("e")
    return rf"{mantissa} \times 10^{{{exponent}}}" if exponent else mantissa


def number_latex(number: Number, digits: int = DIGITS) -> str:
    return number.latex or decimal_latex(number.approx, digits)


def is_point(interval: Interval) -> bool:
    """Ends that are one float may still be two numbers, as their closed forms show."""
    return interval.lo_closed and interval.hi_closed and interval.lo_number == interval.hi_number


def digits_for(interval: Interval) -> int:
    """Enough digits to tell the ends of a narrow interval apart."""
    lo, hi = interval.lo, interval.hi
    if lo is None or hi is None or not 0 < hi - lo < abs(hi):
        return DIGITS
    return min(max(DIGITS, 2 + math.ceil(math.log10(abs(hi) / (hi - lo)))), 17)


def interval_latex(lo: str, hi: str, closed: tuple[bool, bool]) -> str:
    if lo == hi and all(closed):
        return rf"\left\{{{lo}\right\}}"
    return rf"\left{'[' if closed[0] else '('}{lo},\ {hi}\right{']' if closed[1] else ')'}"


def _end_latex(value: float | None, number: Number | None, infinity: str, digits: int) -> str:
    if value is None:
        return infinity
    return number_latex(number, digits) if number else r"\ldots"


def span_latex(interval: Interval) -> str:
    """One interval, with dots for an end at which the search stopped."""
    digits = digits_for(interval)
    lo = _end_latex(interval.lo, interval.lo_number, r"-\infty", digits)
    hi = _end_latex(interval.hi, interval.hi_number, r"\infty", digits)
    return interval_latex(lo, hi, (interval.lo_closed, interval.hi_closed))


def set_latex(intervals: Sequence[Interval], *, complete: bool = True) -> str:
    """A union of intervals, or the real line less some points where that is shorter."""
    if not intervals:
        return r"\varnothing" if complete else r"\ldots"
    holes = [
        a.hi_number
        for a, b in pairwise(intervals)
        if a.hi_number and a.hi_number == b.lo_number and not (a.hi_closed or b.lo_closed)
    ]
    unbounded = intervals[0].lo is None and intervals[-1].hi is None
    if complete and unbounded and len(holes) == len(intervals) - 1 <= MOST_LISTED:
        listed = r",\ ".join(map(number_latex, holes))
        return rf"{REALS} \setminus \left\{{{listed}\right\}}" if holes else REALS
    points = [each.lo_number for each in intervals if each.lo_number and is_point(each)]
    if complete and len(points) == len(intervals) <= MOST_LISTED:
        return r"\left\{" + r",\ ".join(map(number_latex, points)) + r"\right\}"
    shown = central(intervals, MOST_LISTED if complete else MOST_LISTED // 2)
    before, after = ([r"\cdots"] * (shown[end] is not intervals[end]) for end in (0, -1))
    return r" \cup ".join([*before, *map(span_latex, shown), *after])


def central(intervals: Sequence[Interval], most: int = MOST_LISTED) -> Sequence[Interval]:
    """The few neighbouring intervals that lie around zero."""
    before_zero = sum(each.hi is not None and each.hi <= 0 for each in intervals)
    start = max(0, min(before_zero - most // 2, len(intervals) - most))
    return intervals[start : start + most]
