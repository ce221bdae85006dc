"""A definite integral as a certified number, improper or not, or a proof that it diverges.

Near a bad end, at distance d from it (1/|x| at an infinity), put g = f·d (f·|x| at an infinity),
so that ∫ f dx = ∫ g d(ln d). If g does not tend to 0, the integral diverges, as that of 1/d does.
If |g| ≤ M·d^q, the part within δ of the end is at most M·δ^q/q, and quadrature does the rest.
"""

from contextlib import suppress
from typing import NamedTuple

from flint import arb, ctx, fmpq

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.functions import ln
from algebench_widgets.cas.algebra.signs import Bound, between, exact, rough, sign
from algebench_widgets.cas.algebra.terms import ONE, Term, X, exp
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.integrals.pieces import Span, spans
from algebench_widgets.cas.integrals.quadrature import is_bounded_at, quadrature, rough_size
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.roots.solve import roots
from algebench_widgets.cas.unknown import Unknown

UNCERTIFIED = Unknown("integral_uncertified")
# A result is kept if this many of its bits are certain: twelve digits.
_GOOD_BITS = 40
_POWERS = (fmpq(8), fmpq(1), fmpq(1, 2), fmpq(1, 4), fmpq(1, 8), fmpq(1, 32))
# ln(1/δ^q), for a first and a second try.
_DEPTHS = (40, 160)


class Divergence(NamedTuple):
    """The integrand is no smaller than a multiple of 1/d on the way to this end."""

    approach: Approach


def integral(f: Function, lo: Bound, hi: Bound) -> arb | Divergence:
    """For numbers lo < hi, where None is infinite. Raises Undecided if neither is shown."""
    parts = spans(f, lo, hi)
    for span in parts:
        if divergence := diverges(span):
            return divergence
    with ctx.workprec(128):
        ball = sum((_over_span(f, span) for span in parts), arb(0))
        # Parts that cancel leave a ball around 0, which is judged by the size of those parts.
        size = sum(map(_size, parts), arb(0)) if ball.contains(0) else abs(ball.mid())
        if not ball.is_finite() or not ball.rad() <= size * 2.0**-_GOOD_BITS:
            raise Undecided(UNCERTIFIED)
    return ball


def _size(span: Span) -> arb:
    assert span.segment.term is not None
    middle = between(span.lo, span.hi)
    return rough_size(numeric(span.segment.term), span.lo or middle - 1, span.hi or middle + 1)


def _approaches(span: Span) -> tuple[Approach, Approach]:
    return Approach(span.lo, -1), Approach(span.hi, 1)


def _distance(approach: Approach) -> Term:
    point, heading = approach
    return heading / X if point is None else (point - X) * heading


def _weighted(term: Term, approach: Approach) -> Term:
    return term * _distance(approach) ** (1 if approach.point is not None else -1)


def diverges(span: Span) -> Divergence | None:
    if span.segment.term is None or span.segment.doubt:
        return None
    term = numeric(span.segment.term)
    for approach in _approaches(span):
        with suppress(Undecided):
            if approach.value_of(term) is None:
                size = limit(_weighted(term, approach), approach)
                if size.infinite or (size.value is not None and sign(size.value)):
                    return Divergence(approach)
    return None


def _over_span(f: Function, span: Span) -> arb:
    if span.segment.doubt or span.segment.term is None:
        raise Undecided(span.segment.doubt or UNCERTIFIED)
    term, ends = numeric(span.segment.term), _approaches(span)
    is_tame = [end.point is not None and is_bounded_at(term, end.point) for end in ends]
    if span.lo is not None and span.hi is not None and all(is_tame):
        return quadrature(term, span.lo, span.hi)
    middle = between(span.lo, span.hi)
    if span.hi is None and sign(middle - 1) < 0:
        middle = ONE
    if span.lo is None and span.hi is not None and sign(middle + 1) > 0:
        middle = -ONE
    if span.lo is None and span.hi is None:
        return quadrature(term, -ONE, ONE) + sum(_tail(f, term, e, ONE * e.heading) for e in ends)
    total = arb(0)
    for end, tame in zip(ends, is_tame, strict=True):
        if tame and end.point is not None:
            total += quadrature(term, middle, end.point) * end.heading
        else:
            total += _tail(f, term, end, middle)
    return total


def _tail(f: Function, term: Term, approach: Approach, start: Term) -> arb:
    """The integral between `start` and the end that is approached, taken from left to right."""
    point, heading = approach
    weighted = _weighted(term, approach)
    # x, as a function of the logarithm of its distance from the end.
    place = exp(-X) * heading if point is None else point - exp(X) * heading
    nearest, ball = ln(at(_distance(approach), start)), arb.nan()
    for depth in _DEPTHS:
        for q in _POWERS:
            edge = exact(rough(nearest).mid().floor() - int(depth / q))
            if most := _bound(f, weighted, approach, q, at(place, edge)):
                break
        else:
            break
        with ctx.workprec(128):
            ball = quadrature(at(weighted, place), edge, nearest, 128 + 3 * int(depth / q))
            ball += arb(0, enclose(most * exp(edge * q) / q).upper())
        if ball.rel_accuracy_bits() > _GOOD_BITS or not ball.is_finite():
            break
    return ball


def _bound(f: Function, weighted: Term, approach: Approach, q: fmpq, last: Term) -> Term | None:
    """An M for which |g| < M·d^q is proved, from `last` to the end."""
    scale = _distance(approach) ** q
    with suppress(Undecided):
        if (size := limit(weighted / scale, approach).value) is not None:
            most = exact(2 * abs(rough(size))) if sign(size) else ONE
            lo, hi = (last, approach.point)[:: approach.heading]
            found = (roots(most * scale - weighted * side, lo, hi, f.reach) for side in (1, -1))
            return None if any(each.points or each.gaps for each in found) else most
    return None
