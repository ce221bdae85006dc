"""The power of x that a function imitates near 0, such as x² for x³/(eˣ - 1)."""

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.writer import writer_for
from algebench_widgets.cas.function.places import OnApproach
from algebench_widgets.cas.limits.expansion import from_series
from algebench_widgets.cas.limits.series import Series
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula
from algebench_widgets.records import Record

_FROM_THE_RIGHT = Approach(ZERO, -1)


class Monomial(Record, frozen=True):
    """coefficient × x^power, where the coefficient is not zero."""

    coefficient: Number
    power: Number


class LeadingTermQuery(Query[Monomial | None], frozen=True):
    """As x falls to 0. None if f is undefined there, or is like no power, as x ln x is."""

    formula: Formula
    values: dict[str, float]

    def work(self) -> Monomial | None:
        writer = writer_for(self.formula, self.values)
        term = writer.function.branch(OnApproach(_FROM_THE_RIGHT))
        if term is None or (leading := _leading(numeric(term))) is None:
            return None
        named = _leading(term) or leading
        return Monomial(
            writer.number(leading[0], lambda: named[0]), writer.number(leading[1], lambda: named[1])
        )


def _leading(term: Term) -> tuple[Term, Term] | None:
    """The coefficient and the power. The series is in 1/x, so its powers are negated."""
    return from_series(_FROM_THE_RIGHT.straighten(term), _first_power)


def _first_power(series: Series) -> tuple[Term, Term] | None:
    if series.bound is None:
        return None
    match series.leading():
        case (), coefficient:
            return coefficient, ZERO
        case ((0, power),), coefficient:
            return coefficient, -power
    return None
