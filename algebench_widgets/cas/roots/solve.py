"""The roots of a term in an interval: each factor goes to the method that can prove the most."""

import math
from typing import Literal, NamedTuple

from flint import ctx, fmpq

from algebench_widgets.cas.algebra.balls import enclose, taylor
from algebench_widgets.cas.algebra.calculus import at, rate_of
from algebench_widgets.cas.algebra.cycles import plain_period
from algebench_widgets.cas.algebra.effort import Undecided, attempt, remembered
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.rings import vanishing_factors
from algebench_widgets.cas.algebra.signs import (
    PRECISIONS,
    Bound,
    approx,
    between,
    compare,
    exact,
    in_order,
    inside,
    rough,
    sign,
)
from algebench_widgets.cas.algebra.terms import PI, ZERO, Term, X
from algebench_widgets.cas.limits.envelope import Envelope, is_tame, oscillates, waves_in
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.roots.rolle import rolle_roots, vanishes
from algebench_widgets.cas.roots.subdivide import TOO_MANY, Gap, Roots, subdivide


class Reach(NamedTuple):
    """How far to search where the roots may go on for ever, and the window asked for."""

    lo: float
    hi: float
    window: tuple[float, float] | None = None


BEYOND_REACH = "There may be more beyond the range that was searched."
MAX_HALF_WAVES = 1200
# A search that can be finished by going this many half-waves beyond its reach is finished.
_EXTRA_HALF_WAVES = 100
# How many half-waves are followed towards a point where they pile up.
_PILED_HALF_WAVES = 16
_TAYLOR_ORDERS = (1, 3, 5, 8)
_ROLLE_STEPS = 40_000
_ENVELOPE_STEPS = 6_000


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
        return Roots(gaps=(Gap(lo, hi, str(error)),))


def half_waves(term: Term, a: Term, b: Term) -> float:
    """About how often the term's fastest sine changes sign between two points."""
    counts = [0.0]
    with ctx.workprec(PRECISIONS[0]):
        points = enclose(a), enclose(between(a, b)), enclose(b)
        for wave in waves_in(term):
            start, middle, end = (enclose(wave.args[0], x) for x in points)
            turned = abs(middle - start) + abs(end - middle)
            counts.append(float(turned) / math.pi if turned.is_finite() else math.inf)
    return max(counts)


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
    start = period * fmpq(-43, 1009)
    found = subdivide(factor, start, start + period, waves)
    return None if found.gaps else (found.points, period)


def _repeat(
    factor: Term, cycle: tuple[Term, ...], period: Term, lo: Bound, hi: Bound, reach: Reach
) -> Roots:
    if not cycle:
        return Roots()
    a, b, gaps = _clip(factor, lo, hi, reach)
    points = []
    for root in cycle if compare(a, b) < 0 else ():
        first, last = (int(rough((end - root) / period).mid().floor().fmpz()) for end in (a, b))
        points += [root + period * n for n in range(first, last + 2)]
    return Roots(tuple(point for point in points if inside(point, a, b)), gaps)


def _clip(factor: Term, lo: Bound, hi: Bound, reach: Reach) -> tuple[Term, Term, tuple[Gap, ...]]:
    """The part of an interval that is worth searching, and the gaps that are left."""
    if lo is not None and hi is not None and half_waves(factor, lo, hi) <= _EXTRA_HALF_WAVES:
        return lo, hi, ()
    ends: list[Term] = []
    for end, edge, heading in ((lo, exact(reach.lo), -1), (hi, exact(reach.hi), 1)):
        beyond = end is not None and compare(end, edge) == heading
        if end is None or (
            beyond and half_waves(factor, *in_order([end, edge])) > _EXTRA_HALF_WAVES
        ):
            end = edge
        ends.append(end)
    a, b = ends
    if compare(a, b) >= 0:
        return a, a, (Gap(lo, hi, BEYOND_REACH),)
    gaps = [Gap(lo, a, BEYOND_REACH)] * (a is not lo) + [Gap(b, hi, BEYOND_REACH)] * (b is not hi)
    if half_waves(factor, a, b) > 2 * MAX_HALF_WAVES:
        return a, a, (Gap(lo, hi, TOO_MANY),)
    return a, b, tuple(gaps)


def _search(factor: Term, lo: Bound, hi: Bound, reach: Reach) -> Roots:
    a, low_gaps = _trim(factor, lo, hi, -1, reach)
    b, high_gaps = _trim(factor, lo, hi, 1, reach)
    if a is not None and b is not None and compare(a, b) >= 0:
        return Roots(gaps=low_gaps + high_gaps)
    start, stop, gaps = _clip(factor, a, b, reach)
    found = (
        Roots()
        if start is stop
        else subdivide(factor, start, stop, half_waves(factor, start, stop))
    )
    return Roots(found.points, low_gaps + high_gaps + gaps + found.gaps)


def _trim(
    factor: Term, lo: Bound, hi: Bound, heading: Literal[-1, 1], reach: Reach
) -> tuple[Bound, tuple[Gap, ...]]:
    """Move one end in to a point where the factor is smooth, past no root or leaving a gap."""
    end = hi if heading > 0 else lo
    if end is not None and _is_smooth_at(factor, end):
        return end, ()
    # Measured from the end itself, sin x near π is the much simpler -sin x near 0.
    origin = end or ZERO
    a, b = (None if each is None else each - origin for each in (lo, hi))
    edge = _root_free_edge(at(factor, X + origin), a, b, heading)
    if edge is not None:
        return edge + origin, ()
    if end is None:
        return None, ()
    edge = _creep_towards(factor, end, between(lo, hi), reach)
    reason = f"The search could not be finished near {approx(end):.6g}."
    if oscillates(factor, Approach(end, heading)):
        reason = f"The curve oscillates without end near {approx(end):.6g}."
    return edge, (Gap(edge, end, reason) if heading > 0 else Gap(end, edge, reason),)


def _is_smooth_at(term: Term, x: Term) -> bool:
    with ctx.workprec(PRECISIONS[0]):
        return all(each.is_finite() for each in taylor(term, enclose(x), 3))


def _root_free_edge(factor: Term, lo: Bound, hi: Bound, heading: Literal[-1, 1]) -> Term | None:
    """A point from which an envelope keeps the factor from zero, all the way to one end."""
    approach = Approach(hi if heading > 0 else lo, heading)
    for order in _TAYLOR_ORDERS:
        with attempt(_ENVELOPE_STEPS):
            envelope = Envelope(approach, order)
            if envelope.sign(factor):
                for term in envelope.relied_on:
                    if found := rolle_roots(term, lo, hi):
                        lo, hi = (found[-1], hi) if heading > 0 else (lo, found[0])
                return between(lo, hi)
        if all(oscillates(wave, approach) for wave in waves_in(factor)):
            break
    return None


def _creep_towards(factor: Term, end: Term, start: Term, reach: Reach) -> Term:
    """Follow a few waves towards a point where they pile up, and more to finish the window."""
    point, window = start, reach.window
    for _ in range(100):
        nearer = end + (point - end) * fmpq(2, 3)
        allowed = _PILED_HALF_WAVES
        if window and not window[0] <= approx(end) <= window[1]:
            still_ahead = sorted((approx(point), approx(end)))
            if still_ahead[0] <= window[1] and window[0] <= still_ahead[1]:
                allowed = MAX_HALF_WAVES // 2
        if half_waves(factor, *in_order([start, nearer])) > allowed:
            break
        point = nearer
    return point
