"""The power of x that a function imitates near 0, such as x² for x³/(eˣ - 1)."""

from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Number
from algebench_widgets.formula import Formula
from algebench_widgets.records import Record


class Monomial(Record, frozen=True):
    """coefficient × x^power, where the coefficient is not zero."""

    coefficient: Number
    power: Number


class LeadingTermQuery(Query[Monomial | None], frozen=True):
    """As x falls to 0. None if f is undefined there, or is like no power, as x ln x is."""

    formula: Formula
    values: dict[str, float]

    def work(self) -> Monomial | None:
        from algebench_widgets.cas.algebra.calculus import numeric
        from algebench_widgets.cas.features.writer import writer_for
        from algebench_widgets.cas.function.places import OnApproach
        from algebench_widgets.cas.limits.leading_power import FROM_THE_RIGHT, leading_power

        writer = writer_for(self.formula, self.values)
        term = writer.function.branch(OnApproach(FROM_THE_RIGHT))
        if term is None or (leading := leading_power(numeric(term))) is None:
            return None
        named = leading_power(term) or leading
        return Monomial(
            writer.number(leading[0], lambda: named[0]), writer.number(leading[1], lambda: named[1])
        )
