"""The real line cut into segments, on each of which f is one term and a derivative has one sign."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from algebench_widgets.cas.algebra.signs import (
    Bound,
    Sign,
    approx,
    compare,
    exact,
    in_order,
    inside,
)
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.roots.subdivide import Gap, Roots
from algebench_widgets.cas.unknown import BEYOND_REACH, Unknown


class Segment(NamedTuple):
    """An open interval. With neither a term nor a doubt, it is outside the domain."""

    term: Term | None = None  # what f equals here, with its parameters by name
    sign: Sign | None = None  # of the derivative that was charted
    doubt: Unknown | None = None  # why nothing is known


OUTSIDE = Segment()


@dataclass(frozen=True, eq=False)
class Cut:
    """A point between two segments."""

    x: Term
    # The term that is zero here. None where a search stopped, and nothing is known.
    source: Term | None = None
    # What f equals at the point, and on either side of it.
    here: Segment = OUTSIDE
    left: Segment = OUTSIDE
    right: Segment = OUTSIDE
    # Whether the formula changes branch here, and so may not be smooth.
    is_break: bool = False
    # Set for a copy, `turns` periods along from its original.
    copy_of: "Cut | None" = None
    turns: int = 0

    @property
    def original(self) -> "Cut":
        return self.copy_of or self

    @property
    def position(self) -> float:
        return approx(self.x)


class Chart(NamedTuple):
    """Segment i lies between cuts i - 1 and i."""

    cuts: list[Cut]
    segments: list[Segment]

    def spans(self) -> Iterator[tuple[Cut | None, Segment, Cut | None]]:
        return zip([None, *self.cuts], self.segments, [*self.cuts, None], strict=True)

    def joints(self) -> Iterator[tuple[Segment, Cut, Segment]]:
        """Each cut between its two segments, but for those where a search merely stopped."""
        triples = zip(self.segments, self.cuts, self.segments[1:], strict=False)
        return (triple for triple in triples if triple[1].source is not None)


def bound(cut: Cut | None) -> Bound:
    return None if cut is None else cut.x


def partition(found: Roots, lo: Bound, hi: Bound) -> list[tuple[Bound, Bound, Unknown | None]]:
    """The intervals between roots, each with the reason why it is unknown if it is in a gap."""
    edges = [end for gap in found.gaps for end in gap[:2] if end and inside(end, lo, hi)]
    points = in_order([*found.points, *edges]) if edges else found.points
    parts: list[tuple[Bound, Bound, Unknown | None]] = []
    for a, b in pairwise([lo, *points, hi]):
        doubt = next((gap.why for gap in found.gaps if _covers(gap, a, b)), None)
        if doubt and parts and parts[-1][2]:
            a, _, earlier = parts.pop()
            doubt = earlier if doubt == BEYOND_REACH else doubt
        parts.append((a, b, doubt))
    return parts


def _covers(gap: Gap, a: Bound, b: Bound) -> bool:
    from_start = gap.lo is None or (a is not None and compare(gap.lo, a) <= 0)
    return from_start and (gap.hi is None or (b is not None and compare(b, gap.hi) <= 0))


def tile(chart: Chart, start: Term, period: Term, extent: tuple[float, float]) -> Chart:
    """Copies of the one period that begins at `start`, side by side over `extent`."""
    cycle = [
        (cut, after)
        for cut, after in zip(chart.cuts, chart.segments[1:], strict=True)
        if inside(cut.x, start, start + period)
    ]
    if not cycle:
        return Chart([], [chart.segments[sum(compare(cut.x, start) < 0 for cut in chart.cuts)]])
    lo, hi = (exact(end) for end in extent)
    first, last = (math.floor(approx((end - start) / period)) for end in (lo, hi))
    beyond = Segment(doubt=BEYOND_REACH)
    cuts, segments = [Cut(lo)], [beyond, cycle[-1][1]]
    for turns in range(first - 1, last + 2):
        for cut, after in cycle:
            x = cut.x + period * turns
            if compare(x, lo) <= 0:
                segments[-1] = after
            elif compare(x, hi) < 0:
                cuts.append(replace(cut, x=x, copy_of=cut, turns=turns))
                segments.append(after)
    return Chart([*cuts, Cut(hi)], [*segments, beyond])
