"""The intervals of values that f takes on each segment, and their union."""

from collections.abc import Iterable, Iterator
from functools import cmp_to_key
from itertools import pairwise
from typing import Literal, NamedTuple

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.signs import as_sign, between, compare
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.function.chart import Cut, bound
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, Tendency, finite
from algebench_widgets.cas.limits.subsequences import subsequences


class Level(NamedTuple):
    """A height that f reaches, or only approaches, at one end of a segment."""

    height: Tendency
    reached: bool
    term: Term
    cut: Cut | None
    heading: Literal[-1, 1]
    # How many equal steps it has been raised by, from its height at `cut`.
    turns: int = 0

    @property
    def value(self) -> Term:
        assert self.height.value is not None
        return self.height.value

    def raised(self, step: Term, turns: int) -> "Level":
        return self._replace(height=finite(self.value + step * turns), turns=self.turns + turns)


Image = tuple[Level, Level]


def _order(a: Level, b: Level) -> int:
    if a.height.value is None or b.height.value is None:
        ranks = {"-inf": -1, "+inf": 1}
        return as_sign(ranks.get(a.height.kind, 0) - ranks.get(b.height.kind, 0))
    return compare(a.height.value, b.height.value)


def _bottom_first(a: Level, b: Level) -> int:
    return _order(a, b) or b.reached - a.reached


def _top_last(a: Level, b: Level) -> int:
    return _order(a, b) or a.reached - b.reached


def joined(images: Iterable[Image]) -> list[Image]:
    """Their union, from the bottom up."""
    union: list[Image] = []
    for low, high in sorted(images, key=lambda image: cmp_to_key(_bottom_first)(image[0])):
        gap = _order(low, union[-1][1]) if union else 1
        if gap < 0 or (gap == 0 and (low.reached or union[-1][1].reached)):
            low, top = union.pop()
            high = max(top, high, key=cmp_to_key(_top_last))
        union.append((low, high))
    return union


def overlap(images: Iterable[Image], *, touching: bool) -> bool:
    """Whether two share a height. With `touching`, an end that both reach counts."""
    ordered = sorted(images, key=lambda image: cmp_to_key(_bottom_first)(image[0]))
    for (_, high), (low, _) in pairwise(ordered):
        gap = _order(low, high)
        if gap < 0 or (gap == 0 and touching and low.reached and high.reached):
            return True
    return False


def images_of(f: Function) -> Iterator[Image]:
    """Intervals of values that f certainly takes."""
    chart = f.chart(1)
    spans = list(chart.spans())
    if f.repeats and chart.cuts:
        # One whole copy of each segment; the listing's own ends cut the outermost ones short.
        spans = list({lo.original: (lo, p, hi) for lo, p, hi in spans[2:-2] if lo}.values())
    for lo, segment, hi in spans:
        if segment.term is None:
            continue
        if segment.sign == 0:
            inner = Cut(between(bound(lo), bound(hi)))
            yield (_levels(f, segment.term, inner, 1)[0],) * 2
            continue
        ends = [*_levels(f, segment.term, lo, -1), *_levels(f, segment.term, hi, 1)]
        low, high = (pick(ends, key=cmp_to_key(_order)) for pick in (min, max))
        if _order(low, high):
            yield low, high
    for cut in dict.fromkeys(cut.original for _, cut, _ in chart.joints()):
        if cut.here.term and (value := f.value_on(cut)):
            yield (Level(finite(value), True, cut.here.term, cut, 1),) * 2


def _levels(f: Function, term: Term, cut: Cut | None, heading: Literal[-1, 1]) -> list[Level]:
    if cut is not None and cut.source is None:
        return [Level(finite(at(numeric(term), cut.x)), True, term, cut, heading)]
    approach = Approach(None, heading)
    heights = [limit(numeric(term), approach) if cut is None else f.limit_at(cut, heading)]
    if heights[0].kind == "none":
        straightened = Approach(bound(cut and cut.original), heading).straighten(numeric(term))
        heights = [height for _, height in subsequences(straightened, special=False)]
    return [Level(height, False, term, cut, heading) for height in heights]
