"""A Riemann sum by one of seven rules, beside the integral."""

from bisect import bisect_left
from functools import cmp_to_key
from itertools import pairwise
from typing import Literal

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import approx, compare
from algebench_widgets.cas.algebra.terms import Term, total
from algebench_widgets.cas.integrals.measure import Absent, Measure
from algebench_widgets.cas.integrals.stretch import Stretch
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.region import RegionQuery
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND, TOO_FINE
from algebench_widgets.formula import Node
from algebench_widgets.records import Record

Rule = Literal["left", "right", "midpoint", "lower", "upper", "trapezoid", "simpson"]

# How far along its strip each rule takes the height.
SHARES = {"left": 0.0, "right": 1.0, "midpoint": 0.5}
# An integral with no closed form may be out by less than this share, and so may hide the error.
_CERTAIN = 1e-10
_MOST_WRITTEN = 8


@cmp_to_key
def _by_size(a: Term, b: Term) -> int:
    return compare(numeric(a), numeric(b))


class RiemannSum(Record, frozen=True):
    """`error` is the sum less the integral."""

    sum: Measure
    integral: Measure
    error: Measure
    width: Number
    # For the lower and upper rules, from the first bound on.
    heights: tuple[float, ...]
    # What is added up and then multiplied by the width, if it is few enough to write out.
    terms: tuple[Number, ...]
    # The one sign of f′, and of f″, if each is known to have one.
    trend: int | None
    bend: int | None
    pole: Number | None


class RiemannQuery(RegionQuery[RiemannSum], frozen=True):
    """Strip i runs from a + iΔx to a + (i + 1)Δx, so "left" is the end nearer to a."""

    count: int
    rule: Rule

    def work(self, *, closed_forms: bool = True) -> RiemannSum:
        stretch = self.stretch(closed_forms)
        width = (stretch.upper - stretch.lower) / self.count
        heights: list[Term] = []

        def integral() -> Term:
            return stretch.integral(self.f) * stretch.direction

        def added() -> Term:
            if absence := whole.absence:  # the sum would pass for an estimate of nothing
                raise Absent(absence.lack, absence.place)
            if whole.unknown and (pole := stretch.pole(self.f)):
                raise Absent("unbounded", pole)
            heights[:] = heights or self._heights(stretch, width)
            return total(heights) * width

        def error() -> Term:
            gap = added() - integral()
            size = abs(approx(numeric(added())))
            if integral().has_unnamed and abs(approx(numeric(gap))) <= _CERTAIN * size:
                raise Undecided(TOO_FINE)
            return gap

        whole = stretch.measure(integral)
        return RiemannSum(
            stretch.measure(added),
            whole,
            stretch.measure(error),
            stretch.number(width),
            tuple(approx(numeric(h)) for h in heights if self.rule in ("lower", "upper")),
            tuple(map(stretch.number, heights)) if self.count <= _MOST_WRITTEN else (),
            stretch.steady_sign(self.f, 1),
            stretch.steady_sign(self.f, 2),
            stretch.pole(self.f),
        )

    def _heights(self, stretch: Stretch, width: Term) -> list[Term]:
        """Terms that add up to the sum, once each is multiplied by the width."""
        n = self.count
        if self.rule in SHARES:
            share = fmpq(*SHARES[self.rule].as_integer_ratio())
            return [stretch.height(self.f, stretch.lower + width * (share + i)) for i in range(n)]
        edges = [stretch.lower + width * i for i in range(n + 1)]
        if self.rule in ("lower", "upper"):
            order = stretch.direction or 1
            pick = min if self.rule == "lower" else max
            strips = _candidates(stretch, self.f, edges[::order])[::order]
            return [pick(strip, key=_by_size) for strip in strips]
        if self.rule == "simpson" and n % 2:
            raise Absent("odd_count")
        inner = [fmpq(2 + 2 * (i % 2), 3) if self.rule == "simpson" else 1 for i in range(1, n)]
        end = fmpq(1, 3 if self.rule == "simpson" else 2)
        weighted = zip(edges, (end, *inner, end), strict=True)
        return [stretch.height(self.f, x) * weight for x, weight in weighted]


def _candidates(stretch: Stretch, tree: Node, edges: list[Term]) -> list[list[Term]]:
    """For each closed strip, heights among which are the least and greatest that f comes near."""
    if pole := stretch.pole(tree):
        raise Absent("unbounded", pole)
    f, writer = stretch.function(tree), stretch.writer(tree)
    stretch.require_charted(f.chart(1))
    ends = pairwise(f.value_at(x) for x in edges)
    strips = [[height for height in pair if height] for pair in ends]
    for cut, heading in stretch.approaches(f.chart(1)):
        index = bisect_left(edges, _by_size(cut.x), key=_by_size)
        starts_strip = heading < 0 and compare(numeric(edges[index]), cut.x) == 0
        place, term = writer.place_of(cut), f.beside(cut, heading)
        near = term and limit(term, Approach(place, heading)).value
        if near is None:
            raise Undecided(NO_LIMIT_FOUND)
        here = [at(cut.here.term, place)] if cut.here.term else []
        strips[index if starts_strip else index - 1] += [near, *here]
    return strips
