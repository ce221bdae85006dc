"""The LaTeX that a report carries for its numbers and sets."""

import math
from collections.abc import Callable, Sequence

from algebench_widgets import notation
from algebench_widgets.cas.report import Interval, Number
from algebench_widgets.notation.decimals import DIGITS, MOST_DIGITS, decimal_latex
from algebench_widgets.notation.intervals import (
    EMPTY_LATEX,
    REALS_LATEX,
    complement,
    listing_latex,
)

MOST_LISTED = 8


def number_latex(number: Number, digits: int = DIGITS) -> str:
    return number.latex or decimal_latex(number.approx, digits)


def spelling(
    interval: Interval, spell: Callable[[Number, int], str], dots: str
) -> Callable[[Number], str]:
    """How to write its ends: in digits that tell them apart, or dots where the search stopped."""
    lo, hi = interval.ends.bounds
    digits = DIGITS
    if 0 < hi - lo < abs(hi):
        digits = min(max(DIGITS, 2 + math.ceil(math.log10(abs(hi) / (hi - lo)))), MOST_DIGITS)
    found = (interval.lo_number, interval.hi_number)
    return lambda end: spell(end, digits) if end in found else dots


def span_latex(interval: Interval) -> str:
    return interval.ends.latex(spelling(interval, number_latex, r"\ldots"))


def set_latex(intervals: Sequence[Interval], *, complete: bool = True) -> str:
    """A union of intervals, or the real line less some points where that is shorter."""
    if not intervals:
        return EMPTY_LATEX if complete else r"\ldots"
    parts = [each.ends for each in intervals]
    if complete and (points := _few_points(parts)):
        return listing_latex(points)
    gaps = complement(parts)
    if complete and len(gaps) == len(parts) - 1 and (holes := _few_points(gaps)) is not None:
        return rf"{REALS_LATEX} \setminus {listing_latex(holes)}" if holes else REALS_LATEX
    shown = central(intervals, MOST_LISTED if complete else MOST_LISTED // 2)
    before, after = ([r"\cdots"] * (shown[end] is not intervals[end]) for end in (0, -1))
    return r" \cup ".join([*before, *map(span_latex, shown), *after])


def endless_union_latex(index: str, parts: Sequence[str]) -> str:
    union = r" \cup ".join(parts)
    return rf"\bigcup_{{{index}}} " + (rf"\left({union}\right)" if len(parts) > 1 else union)


def _few_points(parts: Sequence[notation.Interval[Number]]) -> list[str] | None:
    points = [number_latex(part.lo) for part in parts if part.lo and part.is_point]
    return points if len(points) == len(parts) <= MOST_LISTED else None


def central(intervals: Sequence[Interval], most: int = MOST_LISTED) -> Sequence[Interval]:
    """The few neighbouring intervals that lie around zero."""
    before_zero = sum(each.ends.high <= 0 for each in intervals)
    start = max(0, min(before_zero - most // 2, len(intervals) - most))
    return intervals[start : start + most]
