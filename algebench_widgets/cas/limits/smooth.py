"""Limits and eventual signs of terms that do not oscillate."""

from typing import Literal, NamedTuple

from flint import ctx

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import at, subterms
from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.signs import PRECISIONS, Bound, Sign, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term, X
from algebench_widgets.cas.limits.expansion import from_series
from algebench_widgets.cas.limits.scales import growth
from algebench_widgets.cas.limits.series import Series
from algebench_widgets.cas.report import LimitKind


class Approach(NamedTuple):
    """x running towards `point`, or an infinity if that is None, rightwards if `heading` is 1."""

    point: Bound
    heading: Literal[-1, 1]

    def straighten(self, term: Term) -> Term:
        """The term in a new x, which tends to +∞ along this approach."""
        if self.point is None:
            return at(term, X * self.heading)
        return at(term, self.point - self.heading / X)

    def value_of(self, term: Term) -> Term | None:
        """The term at the point itself, if it is plainly continuous there."""
        if self.point is None or any(part.op in ("abs", "floor") for part in subterms(term)):
            return None
        with ctx.workprec(PRECISIONS[0]):
            finite = enclose(term, enclose(self.point)).is_finite()
        return at(term, self.point) if finite else None


ONWARDS = Approach(None, 1)


class Tendency(NamedTuple):
    """A limit, with its value if it is finite."""

    kind: LimitKind
    value: Term | None = None

    @property
    def infinite(self) -> bool:
        return self.kind in ("+inf", "-inf")

    def agrees(self, other: "Tendency") -> bool:
        if self.value is None or other.value is None:
            return self.kind == other.kind
        return sign(self.value - other.value) == 0


def finite(value: Term) -> Tendency:
    return Tendency("finite", value)


@remembered
def smooth_limit(term: Term, approach: Approach = ONWARDS) -> Tendency:
    value = approach.value_of(term)
    return from_series(approach.straighten(term), _limit) if value is None else finite(value)


def _limit(series: Series) -> Tendency:
    if series.terms and growth(series.terms[0][0]) > 0:
        return Tendency("+inf" if sign(series.terms[0][1]) > 0 else "-inf")
    return finite(series.split()[1])


@remembered
def eventual_sign(term: Term, approach: Approach = ONWARDS) -> Sign:
    """The sign that the term keeps once x is far enough along the approach."""
    if approach.point is not None:
        with ctx.workprec(PRECISIONS[0]):
            value = enclose(term, enclose(approach.point))
        if value > 0 or value < 0:
            return 1 if value > 0 else -1
    return from_series(approach.straighten(term), _sign)


def _sign(series: Series) -> Sign:
    return sign(ZERO if series.bound is None else series.leading()[1])
