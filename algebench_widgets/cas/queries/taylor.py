"""The Taylor coefficients of a function at a point, and so its value and derivatives there."""

from functools import partial

from algebench_widgets.cas.algebra.balls import is_smooth_at
from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.signs import compare
from algebench_widgets.cas.algebra.taylor import coefficient
from algebench_widgets.cas.algebra.terms import Term, X
from algebench_widgets.cas.features.writer import LONGEST_VALUE, writer_for
from algebench_widgets.cas.limits.envelope import oscillates
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import HEADINGS, Approach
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
        writer = writer_for(self.formula, self.values)
        f, cut = writer.function, writer.function.cut_at(self.at)
        value = f.value_on(cut)
        if value is None or cut.here.term is None:
            return Expansion(())
        centre = f.constant(self.at)
        found = [writer.number(value, lambda: f.value_at(centre))]
        sides = [(term, h) for h in HEADINGS if (term := f.beside(cut, h)) is not None]
        is_continuous = bool(sides) and all(f.joins(cut, heading) for _, heading in sides)
        for k in range(1, self.degree + 1) if is_continuous else ():
            first, *others = (
                one_sided_coefficient(numeric(term), Approach(cut.x, h), k) for term, h in sides
            )
            if first is None or any(each is None or compare(each, first) for each in others):
                break
            named = partial(one_sided_coefficient, sides[0][0], Approach(centre, sides[0][1]), k)
            found.append(writer.number(first, named, LONGEST_VALUE + _LENGTH_PER_DEGREE * k))
        return Expansion(tuple(found), one_sided=len(sides) == 1)


@remembered
def one_sided_coefficient(term: Term, approach: Approach, k: int) -> Term | None:
    """The coefficient of degree k from one side; None if that derivative does not exist."""
    x = approach.point
    assert x is not None
    if not oscillates(term, approach) and is_smooth_at(term, x):
        return coefficient(term, x, k)
    if k == 0:
        return limit(term, approach).value
    before = one_sided_coefficient(term, approach, k - 1)
    if before is None:
        return None
    for order in range(1, k):
        term = derivative(term) / order
    # The difference quotient: x² sin(1/x) has a derivative at 0, though f′ has no limit there.
    slope = limit((term - before) / (X - x), approach).value
    return None if slope is None else slope / k
