"""Where a function is one-to-one, and the slope of its inverse at a point."""

from typing import Literal

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import approx, compare, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.images import images_of, overlap
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.queries.slope import Reading, Slopes, Spot, written
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Interval, Number
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record

# In ticks: see `attempt`.
_IMAGE_STEPS = 30_000


class Inversion(Record, frozen=True):
    """`branch` holds the point, and f is continuous and rises, or falls, all along it.

    `slope` is that of the branch's inverse, at f of the point. `is_one_to_one` is said of the
    whole function, and is None if unknown.
    """

    slopes: Slopes
    slope: Number | None = None
    branch: Interval | None = None
    is_one_to_one: bool | None = None


class InverseQuery(Query[Inversion], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node

    def work(self) -> Inversion:
        spot = Spot(writer_for(self.formula, self.values), self.at)
        slopes, x = spot.slopes(), numeric(spot.x)
        writer = writer_for(self.formula, self.values, (approx(x) - 1, approx(x) + 1))

        def slope(read: Reading) -> Term | None:
            if slopes.is_upright:
                return ZERO
            forwards = spot.slope(read)
            return 1 / forwards if forwards and sign(numeric(forwards)) else None

        branch = _branch(writer, x) if slopes.height else None
        inverse_slope = written(spot.writer, slope) if branch else None
        return Inversion(slopes, inverse_slope, branch, _is_one_to_one(writer.function))


def _branch(writer: Writer, x: Term) -> Interval | None:
    """At a turning point, or a jump, it is the one on the right if that will do."""
    f = writer.function
    cuts, segments = f.chart(1)
    index = sum(compare(cut.x, x) <= 0 for cut in cuts)
    if index and compare(cuts[index - 1].x, x) == 0:
        sides: list[tuple[int, Literal[-1, 1]]] = [(index, -1), (index - 1, 1)]
        usable = (n for n, way in sides if segments[n].sign != 0 and f.joins(cuts[index - 1], way))
        index = next((n for n in usable if segments[n].term), -1)
    if index >= 0 and (doubt := segments[index].doubt):
        raise Undecided(doubt)
    if index < 0 or not (rise := segments[index].sign):
        return None
    first = last = index
    while first and segments[first - 1].sign == rise and f.is_continuous(cuts[first - 1]):
        first -= 1
    while last < len(cuts) and segments[last + 1].sign == rise and f.is_continuous(cuts[last]):
        last += 1
    # Where the search merely stopped, an end that has a name is better.
    first += first < index and first > 0 and cuts[first - 1].source is None
    last -= index < last < len(cuts) and cuts[last].source is None
    lo, hi = cuts[first - 1] if first else None, cuts[last] if last < len(cuts) else None
    closed = bool(lo and lo.source and f.joins(lo, -1)), bool(hi and hi.source and f.joins(hi, 1))
    return writer.interval(lo, hi, closed)


def _is_one_to_one(f: Function) -> bool | None:
    segments = f.chart(1).segments
    if f.repeats or any(segment.sign == 0 for segment in segments):
        return False
    is_charted = not any(segment.doubt for segment in segments)
    with attempt(_IMAGE_STEPS):
        if overlap(images_of(f), touching=is_charted):
            return False
        return True if is_charted else None
    return None
