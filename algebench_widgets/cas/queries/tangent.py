"""The tangent at a point, and how well it approximates the function at another."""

from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.writer import writer_for
from algebench_widgets.cas.queries.slope import Reading, Slopes, Spot, written
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record


class TangentLine(Record, frozen=True):
    """`error` is the function's `actual` value at the other point, less the line's `estimate`."""

    slopes: Slopes
    intercept: Number | None
    estimate: Number | None
    actual: Number | None
    error: Number | None


class TangentQuery(Query[TangentLine], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node
    near: Node

    def work(self) -> TangentLine:
        writer = writer_for(self.formula, self.values)
        spot, near = Spot(writer, self.at), Spot(writer, self.near)

        def line(x: Term, read: Reading) -> Term | None:
            height, slope = spot.height(read), spot.slope(read)
            return height and slope and height + slope * read(x - spot.x)

        def error(read: Reading) -> Term | None:
            actual, estimate = near.height(read), line(near.x, read)
            return actual and estimate and actual - estimate

        return TangentLine(
            spot.slopes(),
            written(writer, lambda read: line(ZERO, read)),
            written(writer, lambda read: line(near.x, read)),
            written(writer, near.height),
            written(writer, error),
        )
