"""Limits and eventual signs of terms that do not oscillate."""

from typing import Literal, NamedTuple

from flint import ctx

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import at, subterms
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.functions import ln, rebuild
from algebench_widgets.cas.algebra.signs import PRECISIONS, Bound, Sign, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term, X, exp, multiplicands
from algebench_widgets.cas.limits.expansion import from_series
from algebench_widgets.cas.limits.scales import growth
from algebench_widgets.cas.limits.series import Series
from algebench_widgets.cas.report import LimitKind
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND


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
HEADINGS: tuple[Literal[-1, 1], ...] = (1, -1)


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
    if value is not None:
        return finite(value)
    straight = approach.straighten(term)
    try:
        return from_series(straight, _limit)
    except Undecided:
        return _limit_from_parts(straight)


def _limit_from_parts(term: Term) -> Tendency:
    """The limit laws, for towers such as e^(x^x / (x + 1)) whose series never get started."""
    exponentials = [base for base, _ in multiplicands(term) if base.op == "exp"]
    if exponentials:
        rest = term / exponentials[0]
        side = eventual_sign(rest)
        log = smooth_limit(exponentials[0].args[0] + ln(rest * side)) if side else Tendency("-inf")
        if log.value is not None:
            return finite(exp(log.value) * side)
        return finite(ZERO) if log.kind == "-inf" else Tendency("+inf" if side > 0 else "-inf")
    parts = [smooth_limit(arg) for arg in term.args] if term.op in ("add", "mul") else []
    values = [part.value for part in parts if part.value is not None]
    if term.op == "add" and len(values) < len(parts):
        signs = {
            (p.kind == "+inf") == (w > 0)
            for p, w in zip(parts, term.weights, strict=True)
            if p.infinite
        }
        if len(signs) == 1:
            return Tendency("+inf" if signs.pop() else "-inf")
    elif term.op == "add":
        return finite(rebuild(term, values))
    elif len(parts) == 1 and parts[0].infinite and term.weights[0] < 0:
        return finite(ZERO)
    raise Undecided(NO_LIMIT_FOUND)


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
    if term.op == "exp":
        return 1
    try:
        return from_series(approach.straighten(term), _sign)
    except Undecided:
        height = smooth_limit(term, approach)
        if height.infinite or (height.value is not None and sign(height.value)):
            return sign(height.value) if height.value else 1 if height.kind == "+inf" else -1
        raise


def _sign(series: Series) -> Sign:
    return sign(ZERO if series.bound is None else series.leading()[1])
