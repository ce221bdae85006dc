"""The derivatives of a function at one point, which may be a corner, a join or an end."""

from collections.abc import Iterator
from itertools import count

from algebench_widgets.cas.algebra.balls import is_smooth_at
from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.signs import compare
from algebench_widgets.cas.algebra.taylor import coefficient
from algebench_widgets.cas.algebra.terms import Term, X
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.envelope import oscillates
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import HEADINGS, Approach


def sides_of(f: Function, cut: Cut) -> list[tuple[Term, Approach]]:
    """What f equals on each side that is in the domain."""
    terms = ((f.beside(cut, heading), heading) for heading in HEADINGS)
    return [(term, Approach(cut.original.x, heading)) for term, heading in terms if term]


def coefficients_at(f: Function, cut: Cut) -> Iterator[Term]:
    """f⁽ᵏ⁾/k! from k = 0, for as long as the derivative exists from within the domain."""
    if (value := f.value_on(cut)) is None:
        return
    yield value
    sides = sides_of(f, cut)
    if not (sides and all(f.joins(cut, approach.heading) for _, approach in sides)):
        return
    for k in count(1):
        first, *others = (one_sided_coefficient(numeric(term), way, k) for term, way in sides)
        if first is None or any(each is None or compare(each, first) for each in others):
            return
        yield first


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
