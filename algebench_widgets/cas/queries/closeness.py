"""The limit at a point beside the value there, and the largest δ that answers an ε."""

from collections.abc import Iterator
from functools import cmp_to_key, partial
from typing import Literal, NamedTuple

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import approx, compare, sign
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.forms.printing import to_tree
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.smooth import HEADINGS
from algebench_widgets.cas.queries.limit import Limits, limits_at
from algebench_widgets.cas.queries.slope import LONGEST_RESULT, Spot, written
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND, Unknown
from algebench_widgets.formula import Formula, Node, apply
from algebench_widgets.records import Record


class Closeness(Record, frozen=True):
    """`heights` are at the places `nearby`. None is outside the domain."""

    limits: Limits
    value: Number | None
    is_continuous: bool
    heights: tuple[Number | None, ...]


class ClosenessQuery(Query[Closeness], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node
    nearby: tuple[Node, ...]

    def work(self) -> Closeness:
        writer = writer_for(self.formula, self.values)
        bare = writer_for(self.formula, self.values, closed_forms=False)
        spot = Spot(writer, self.at)
        limits = limits_at(writer, spot.cut)
        heights = tuple(written(bare, Spot(bare, place).height) for place in self.nearby)
        is_continuous = limits.both.kind == "finite" and spot.is_continuous()
        return Closeness(limits, written(writer, spot.height), is_continuous, heights)


class Delta(Record, frozen=True):
    """How far from the point the curve first leaves the band, and where. None if it never does."""

    size: Number | None = None
    place: Number | None = None


class DeltaQuery(Query[Delta], frozen=True):
    """The largest δ for which |f(x) - L| < ε at every x of the domain with 0 < |x - a| < δ."""

    formula: Formula
    values: dict[str, float]
    at: Node
    epsilon: Node

    def work(self) -> Delta:
        writer = writer_for(self.formula, self.values)
        f, spot = writer.function, Spot(writer, self.at)
        value = next((v for h in HEADINGS if (v := f.limit_at(spot.cut, h).value)), None)
        if value is None:
            raise Undecided(NO_LIMIT_FOUND)
        named = limits_at(writer, spot.cut).both.value
        offset = apply("sub", self.formula.tree, (named and named.tree) or to_tree(value))
        a = numeric(spot.x)
        window = approx(a) - 1, approx(a) + 1
        edges = (apply("sub", each, self.epsilon) for each in (offset, apply("neg", offset)))
        writers = [writer_for(replace(self.formula, tree=e), self.values, window) for e in edges]
        exits = [way for each in writers for h in HEADINGS if (way := _first_exit(each, a, h))]
        if not exits:
            return Delta()
        nearest = min(exits, key=cmp_to_key(_by_distance))
        if nearest.doubt:
            raise Undecided(nearest.doubt)
        size = nearest.writer.number(
            nearest.distance, partial(nearest.named_distance, spot.x), LONGEST_RESULT
        )
        return Delta(size, nearest.writer.location(nearest.cut))


class _Exit(NamedTuple):
    """Where the curve leaves the band. With a `doubt`, it is only known to stay in until here."""

    writer: Writer
    cut: Cut
    heading: Literal[-1, 1]
    distance: Term
    doubt: Unknown | None = None

    def named_distance(self, a: Term) -> Term | None:
        name = self.writer.name(self.cut)
        return name and (name - a) * self.heading


def _by_distance(p: _Exit, q: _Exit) -> int:
    return compare(p.distance, q.distance)


def _first_exit(excess: Writer, a: Term, heading: Literal[-1, 1]) -> _Exit | None:
    """`excess` is how far the curve is beyond one edge of the band, which is negative near a."""
    for cut, doubt in _failures(excess.function, a, heading):
        return _Exit(excess, cut, heading, (cut.x - a) * heading, doubt)
    return None


def _failures(
    excess: Function, a: Term, heading: Literal[-1, 1]
) -> Iterator[tuple[Cut, Unknown | None]]:
    def is_beyond(cut: Cut) -> bool:
        return compare(cut.x, a) == heading

    for lo, segment, hi in list(excess.chart(0).spans())[::heading]:
        near, far = (lo, hi)[::heading]
        if far and not is_beyond(far):
            continue
        if segment.doubt or (segment.sign is not None and segment.sign >= 0):
            yield near if near and is_beyond(near) else Cut(a), segment.doubt
        if far and far.source:
            value = excess.value_on(far) if far.is_break else None
            if not far.is_break or (value is not None and sign(value) >= 0):
                yield far, None
