"""Sets of real numbers as unions of intervals: their algebra, and how they are read and written.

An end is a float, or any number that knows its float as `approx`. The caller says how to spell one.
"""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Generic, Protocol, TypeVar

from algebench_widgets.errors import InputError

REALS_LATEX = r"\mathbb{R}"
EMPTY_LATEX = r"\varnothing"

_ALL_REALS = re.compile(r"(all )?(the )?reals?( numbers)?|\\mathbb\s*\{?r\}?|ℝ|r", re.IGNORECASE)
_UNION = re.compile(r"(?<=[)\]])\s*(?:U|u|∪|\\cup|or)\s*(?=[(\[])")
_INFINITY = re.compile(r"([-−+]?)\s*(?:inf|infinity|oo|∞|\\infty)")


class Approximate(Protocol):
    @property
    def approx(self) -> float: ...


End = TypeVar("End", bound=float | Approximate)


@dataclass(frozen=True)
class Interval(Generic[End]):
    """An infinite end is None or an infinite float. `low` and `high` are the ends as floats."""

    lo: End | None = None
    hi: End | None = None
    lo_closed: bool = False
    hi_closed: bool = False

    @classmethod
    def point(cls, value: End) -> "Interval[End]":
        return cls(value, value, True, True)

    @staticmethod
    def between(first: tuple[float, bool], second: tuple[float, bool]) -> "Interval[float]":
        """From two (value, is it included) ends, in either order."""
        (lo, lo_closed), (hi, hi_closed) = sorted([first, second])
        if lo == hi:
            lo_closed = hi_closed
        return Interval(lo, hi, lo_closed and math.isfinite(lo), hi_closed and math.isfinite(hi))

    @property
    def low(self) -> float:
        return _position(self.lo, -math.inf)

    @property
    def high(self) -> float:
        return _position(self.hi, math.inf)

    @property
    def bounds(self) -> tuple[float, float]:
        return self.low, self.high

    @property
    def is_point(self) -> bool:
        """Ends that are one float may still be two numbers, as their closed forms show."""
        return self.lo_closed and self.hi_closed and self.lo == self.hi

    @property
    def is_empty(self) -> bool:
        is_closed = self.lo_closed and self.hi_closed
        return self.low > self.high or (self.low == self.high and not is_closed)

    def __contains__(self, x: float) -> bool:
        at_an_end = (self.lo_closed and x == self.low) or (self.hi_closed and x == self.high)
        return (at_an_end and not self.is_empty) or self.low < x < self.high

    def text(self, spell: Callable[[End], str], infinity: str = "∞") -> str:
        """Such as "(-∞, 2]". A point is "[2, 2]" here, and "{2}" in `set_text`."""
        lo, hi = self._spelt(spell, infinity)
        return f"{'[' if self.lo_closed else '('}{lo}, {hi}{']' if self.hi_closed else ')'}"

    def latex(self, spell: Callable[[End], str]) -> str:
        return interval_latex(*self._spelt(spell, r"\infty"), (self.lo_closed, self.hi_closed))

    def _spelt(self, spell: Callable[[End], str], infinity: str) -> tuple[str, str]:
        lo = f"-{infinity}" if self.lo is None or self.lo == -math.inf else spell(self.lo)
        return lo, infinity if self.hi is None or self.hi == math.inf else spell(self.hi)


def _position(end: float | Approximate | None, infinity: float) -> float:
    if end is None:
        return infinity
    return end.approx if hasattr(end, "approx") else end


def union(intervals: Iterable[Interval[End]]) -> tuple[Interval[End], ...]:
    """The same set as few intervals as possible, from left to right."""
    merged: list[Interval[End]] = []
    for part in sorted(intervals, key=lambda part: (part.low, not part.lo_closed)):
        if part.is_empty:
            continue
        last = merged[-1] if merged else None
        if last is None or _leave_a_gap(last, part):
            merged.append(part)
        elif (part.high, part.hi_closed) > (last.high, last.hi_closed):
            merged[-1] = replace(last, hi=part.hi, hi_closed=part.hi_closed)
    return tuple(merged)


def _leave_a_gap(left: Interval[End], right: Interval[End]) -> bool:
    is_filled = left.hi_closed or right.lo_closed
    return left.high < right.low or (left.high == right.low and not is_filled)


def complement(intervals: Iterable[Interval[End]]) -> tuple[Interval[End], ...]:
    parts = union(intervals)
    if not parts:
        return (Interval(),)
    gaps = [Interval(a.hi, b.lo, not a.hi_closed, not b.lo_closed) for a, b in pairwise(parts)]
    if (first := parts[0]).low > -math.inf:
        gaps.insert(0, Interval(None, first.lo, False, not first.lo_closed))
    if (last := parts[-1]).high < math.inf:
        gaps.append(Interval(last.hi, None, not last.hi_closed, False))
    return tuple(gaps)


def intersection(
    first: Iterable[Interval[End]], second: Iterable[Interval[End]]
) -> tuple[Interval[End], ...]:
    return complement([*complement(first), *complement(second)])


def set_text(intervals: Iterable[Interval[End]], spell: Callable[[End], str]) -> str:
    """For people: "(-∞, 2) ∪ [3, 4] ∪ {5, 6}", or "" for the empty set."""
    parts = (
        f"{{{spell(part.lo)}}}" if part.lo is not None and part.is_point else part.text(spell)
        for part in intervals
    )
    return " ∪ ".join(parts).replace("} ∪ {", ", ")


def set_ascii(intervals: Iterable[Interval[End]], spell: Callable[[End], str]) -> str:
    """For `read_set`: "(-inf, 2) U [3, 3]"."""
    return " U ".join(part.text(spell, "inf") for part in intervals)


def set_latex(intervals: Iterable[Interval[End]], spell: Callable[[End], str]) -> str:
    return r" \cup ".join(part.latex(spell) for part in intervals) or EMPTY_LATEX


def interval_latex(lo: str, hi: str, closed: tuple[bool, bool]) -> str:
    if lo == hi and all(closed):
        return listing_latex([lo])
    return rf"\left{'[' if closed[0] else '('}{lo},\ {hi}\right{']' if closed[1] else ')'}"


def listing_latex(members: Sequence[str]) -> str:
    return r"\left\{" + r",\ ".join(members) + r"\right\}"


def read_set(text: str, read_end: Callable[[str], End]) -> tuple[Interval[End], ...]:
    """A set in interval notation, or "all reals". Raises InputError for anything else."""
    plain = re.sub(r"\\(left|right|[,; ])", "", text).strip()
    if _ALL_REALS.fullmatch(plain):
        return (Interval(),)
    parts = []
    for part in _UNION.split(plain):
        match = re.fullmatch(r"([(\[])([^,]+),([^,]+)([)\]])", part.strip())
        if not match:
            raise InputError("Write a set in interval notation, such as (-inf, 0) U [1, 2].")
        lo = None if _is_infinite(match[2], negative=True) else read_end(match[2].strip())
        hi = None if _is_infinite(match[3], negative=False) else read_end(match[3].strip())
        closed = (lo is not None and match[1] == "[", hi is not None and match[4] == "]")
        parts.append(Interval(lo, hi, *closed))
    return union(parts)


def _is_infinite(end: str, *, negative: bool) -> bool:
    match = _INFINITY.fullmatch(end.strip())
    if match and (match[1] in ("-", "−")) != negative:
        raise InputError("An interval runs from its lower end to its upper end.")
    return match is not None
