"""The roots of a term in an interval: each factor goes to the method that can prove the most."""

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import at, rate_of
from algebench_widgets.cas.algebra.cycles import plain_period
from algebench_widgets.cas.algebra.effort import Undecided, attempt, remembered
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.rings import vanishing_factors
from algebench_widgets.cas.algebra.signs import (
    Bound,
    compare,
    in_order,
    inside,
    rough,
    sign,
)
from algebench_widgets.cas.algebra.terms import PI, ZERO, Term
from algebench_widgets.cas.limits.envelope import is_tame
from algebench_widgets.cas.roots.reach import MAX_HALF_WAVES, Reach, clip, half_waves
from algebench_widgets.cas.roots.rolle import rolle_roots, vanishes
from algebench_widgets.cas.roots.subdivide import Gap, Roots, subdivide
from algebench_widgets.cas.roots.trim import trim

# In ticks: see `attempt`.
_ROLLE_STEPS = 40_000
# Where the one period that is searched begins, as a share of it: at no likely root.
_CYCLE_START = fmpq(-43, 1009)


def roots(term: Term, lo: Bound, hi: Bound, reach: Reach) -> Roots:
    """The roots of a term in an open interval on which it is smooth; none if it is zero there."""
    found = [factor_roots(factor, lo, hi, reach) for factor in vanishing_factors(term)]
    points = in_order(point for each in found for point in each.points)
    return Roots(tuple(points), tuple(gap for each in found for gap in each.gaps))


@remembered
def factor_roots(factor: Term, lo: Bound, hi: Bound, reach: Reach) -> Roots:
    try:
        if is_tame(factor):
            with attempt(_ROLLE_STEPS):
                return Roots(tuple(rolle_roots(factor, lo, hi)))
        if vanishes(factor, lo, hi):
            return Roots()
        cycle = _one_cycle(factor, lo, hi)
        if cycle is not None:
            return _repeat(factor, *cycle, lo, hi, reach)
        return _search(factor, lo, hi, reach)
    except Undecided as error:
        return Roots(gaps=(Gap(lo, hi, error.unknown),))


def _one_cycle(factor: Term, lo: Bound, hi: Bound) -> tuple[tuple[Term, ...], Term] | None:
    """The roots of a periodic factor in one period, and that period."""
    if factor.op in WAVES and (rate := rate_of(factor.args[0])) is not None:
        angle = ZERO if factor.op == "sin" else PI / 2
        return ((angle - at(factor.args[0], ZERO)) / rate,), PI / rate * sign(rate)
    period = plain_period(factor)
    if period is None or (lo is not None and hi is not None and compare(hi - lo, period) <= 0):
        return None
    waves = half_waves(factor, ZERO, period)
    if waves > MAX_HALF_WAVES:
        return None
    start = period * _CYCLE_START
    found = subdivide(factor, start, start + period, waves)
    return None if found.gaps else (found.points, period)


def _repeat(
    factor: Term, cycle: tuple[Term, ...], period: Term, lo: Bound, hi: Bound, reach: Reach
) -> Roots:
    if not cycle:
        return Roots()
    a, b, gaps = clip(factor, lo, hi, reach)
    points = []
    for root in cycle if compare(a, b) < 0 else ():
        first, last = (int(rough((end - root) / period).mid().floor().fmpz()) for end in (a, b))
        points += [root + period * n for n in range(first, last + 2)]
    return Roots(tuple(point for point in points if inside(point, a, b)), gaps)


def _search(factor: Term, lo: Bound, hi: Bound, reach: Reach) -> Roots:
    a, low_gaps = trim(factor, lo, hi, -1, reach)
    b, high_gaps = trim(factor, lo, hi, 1, reach)
    if a is not None and b is not None and compare(a, b) >= 0:
        return Roots(gaps=low_gaps + high_gaps)
    start, stop, gaps = clip(factor, a, b, reach)
    found = (
        Roots()
        if start is stop
        else subdivide(factor, start, stop, half_waves(factor, start, stop))
    )
    return Roots(found.points, low_gaps + high_gaps + gaps + found.gaps)
