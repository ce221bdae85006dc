"""How far a Taylor polynomial is from its function, at one point."""

from itertools import islice

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.terms import total
from algebench_widgets.cas.features.writer import writer_for
from algebench_widgets.cas.function.derivatives import coefficients_at
from algebench_widgets.cas.queries.slope import Spot, written
from algebench_widgets.cas.queries.taylor import Expansion, TaylorQuery
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record


class Remainder(Record, frozen=True):
    """`error` is `actual` less `estimate`, and loses no figures in the subtraction."""

    expansion: Expansion
    estimate: Number | None = None
    actual: Number | None = None
    error: Number | None = None


class RemainderQuery(Query[Remainder], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node
    degree: int
    near: Node

    def work(self) -> Remainder:
        expansion = TaylorQuery(self.formula, self.values, self.at, self.degree).work()
        if len(expansion.coefficients) <= self.degree:
            return Remainder(expansion)
        writer = writer_for(self.formula, self.values)
        centre, near = Spot(writer, self.at), Spot(writer, self.near)
        step, actual = numeric(near.x - centre.x), near.height(numeric)
        coefficients = islice(coefficients_at(writer.function, centre.cut), self.degree + 1)
        estimate = total(each * step**k if k else each for k, each in enumerate(coefficients))
        return Remainder(
            expansion,
            writer.constant(estimate),
            written(writer, near.height),
            None if actual is None else writer.constant(actual - estimate),
        )
