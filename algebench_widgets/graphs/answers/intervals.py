"""Sets of real numbers, in interval notation."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from algebench_widgets.graphs.numerals import write_number


class Interval(NamedTuple):
    low: float
    high: float
    has_low: bool = False
    has_high: bool = False

    @classmethod
    def point(cls, value: float) -> "Interval":
        return cls(value, value, True, True)

    @classmethod
    def between(cls, first: tuple[float, bool], second: tuple[float, bool]) -> "Interval":
        """From two (value, is it included) ends, in either order."""
        (low, has_low), (high, has_high) = sorted([first, second])
        if low == high:
            has_low = has_high
        return cls(low, high, has_low and math.isfinite(low), has_high and math.isfinite(high))


def union(intervals: Iterable[Interval]) -> list[Interval]:
    """The same set as few intervals as possible, from left to right."""
    merged: list[Interval] = []
    for part in sorted(intervals, key=lambda part: (part.low, not part.has_low)):
        if part.low == part.high and not (part.has_low and part.has_high):
            continue
        last = merged[-1] if merged else None
        if last and (part.low, not (last.has_high or part.has_low)) < (last.high, True):
            high, has_high = max((last.high, last.has_high), (part.high, part.has_high))
            merged[-1] = last._replace(high=high, has_high=has_high)
        else:
            merged.append(part)
    return merged


def write_set(intervals: Iterable[Interval]) -> str:
    """Such as "(-∞, 2) ∪ [3, 4] ∪ {5, 6}"."""
    return " ∪ ".join(map(_write, union(intervals))).replace("} ∪ {", ", ") or "none"


def _write(part: Interval) -> str:
    low, high = write_number(part.low), write_number(part.high)
    if part.low == part.high:
        return f"{{{low}}}"
    return f"{'[' if part.has_low else '('}{low}, {high}{']' if part.has_high else ')'}"
