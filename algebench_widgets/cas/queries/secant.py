"""Difference quotients at a point, beside the derivative."""

from functools import partial

from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.writer import writer_for
from algebench_widgets.cas.queries.slope import Reading, Slopes, Spot, written
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula, Node, apply
from algebench_widgets.records import Record


class Secants(Record, frozen=True):
    """A quotient for each step, and the height after the first. None is outside the domain."""

    slopes: Slopes
    other_height: Number | None
    quotients: tuple[Number | None, ...]


class SecantQuery(Query[Secants], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node
    steps: tuple[Node, ...]

    def work(self) -> Secants:
        writer = writer_for(self.formula, self.values)
        spot = Spot(writer, self.at)
        others = [Spot(writer, apply("add", self.at, step)) for step in self.steps]
        quotients = (written(writer, partial(chord_slope, spot, other)) for other in others)
        return Secants(spot.slopes(), written(writer, others[0].height), tuple(quotients))


def chord_slope(start: Spot, end: Spot, read: Reading) -> Term | None:
    first, last = start.height(read), end.height(read)
    return first and last and (last - first) / read(end.x - start.x)
