"""The Taylor coefficients of a function at a point, and so its value and derivatives there."""

from functools import partial
from itertools import islice

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record

# A closed form may be this much longer for each degree, as its factorial grows.
_LENGTH_PER_DEGREE = 3


class Expansion(Record, frozen=True):
    # f⁽ᵏ⁾/k! from k = 0. They stop short where a derivative is proved not to exist: at a corner
    # there is one, and outside the domain none.
    coefficients: tuple[Number, ...]
    # The domain ends at the point, and the derivatives are taken from within it.
    one_sided: bool = False


class TaylorQuery(Query[Expansion], frozen=True):
    formula: Formula
    values: dict[str, float]
    at: Node
    degree: int

    def work(self) -> Expansion:
        from algebench_widgets.cas.algebra.terms import Term
        from algebench_widgets.cas.features.writer import LONGEST_VALUE, writer_for
        from algebench_widgets.cas.function.derivatives import (
            coefficients_at,
            one_sided_coefficient,
            sides_of,
        )

        writer = writer_for(self.formula, self.values)
        f, cut = writer.function, writer.function.cut_at(self.at)
        if not (values := list(islice(coefficients_at(f, cut), self.degree + 1))):
            return Expansion(())
        centre, sides = f.constant(self.at), sides_of(f, cut)

        def named(k: int) -> Term | None:
            if k == 0:
                return f.value_at(centre)
            term, approach = sides[0]
            return one_sided_coefficient(term, approach._replace(point=centre), k)

        numbers = (
            writer.number(value, partial(named, k), LONGEST_VALUE + _LENGTH_PER_DEGREE * k)
            for k, value in enumerate(values)
        )
        return Expansion(tuple(numbers), one_sided=len(sides) == 1)
