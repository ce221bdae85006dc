"""The ends of an interval that halving cannot reach: infinities, poles and branch points."""

from typing import Literal

from flint import fmpq

from algebench_widgets.cas.algebra.balls import is_smooth_at
from algebench_widgets.cas.algebra.calculus import at
from algebench_widgets.cas.algebra.effort import attempt, remembered
from algebench_widgets.cas.algebra.signs import (
    Bound,
    approx,
    between,
    in_order,
)
from algebench_widgets.cas.algebra.terms import ZERO, Term, X
from algebench_widgets.cas.limits.envelope import Envelope, is_tame, oscillates, waves_in
from algebench_widgets.cas.limits.smooth import Approach
from algebench_widgets.cas.roots.reach import MAX_HALF_WAVES, Reach, half_waves
from algebench_widgets.cas.roots.rolle import rolle_roots
from algebench_widgets.cas.roots.subdivide import Gap
from algebench_widgets.cas.unknown import Unknown

# How many half-waves are followed towards a point where they pile up.
_PILED_HALF_WAVES = 16
# The orders of the polynomials that stand in for a sine near the end, at each try.
_TAYLOR_ORDERS = (1, 3, 5, 8)
# In ticks: see `attempt`.
_ENVELOPE_STEPS = _ROLLE_STEPS = 6_000
# After this many poles that no method could reach, the rest are not tried.
_MOST_FAILURES = 2
# Each goes a third of the way that is left.
_MOST_CREEPS = 100


def trim(
    factor: Term, lo: Bound, hi: Bound, heading: Literal[-1, 1], reach: Reach
) -> tuple[Bound, tuple[Gap, ...]]:
    """Move one end in to where the factor is smooth. What may hold a root is left as a gap."""
    end = hi if heading > 0 else lo
    if end is not None and is_smooth_at(factor, end):
        return end, ()
    # Measured from the end itself, sin x near π is the much simpler -sin x near 0.
    origin = end or ZERO
    a, b = (None if each is None else each - origin for each in (lo, hi))
    if end is None or len(_unproved_ends(factor)) < _MOST_FAILURES:
        if not is_tame(factor) and (edge := _edge_by_rolle(factor, lo, hi, heading)):
            return edge, ()
        edge = _edge_by_envelope(at(factor, X + origin), a, b, heading)
        if edge is not None:
            return edge + origin, ()
    if end is None:
        return None, ()
    _unproved_ends(factor).append(end)
    edge = _creep_towards(factor, end, between(lo, hi), reach)
    swings = oscillates(factor, Approach(end, heading))
    why = Unknown("oscillates" if swings else "unfinished", near=approx(end))
    return edge, (Gap(edge, end, why) if heading > 0 else Gap(end, edge, why),)


@remembered
def _unproved_ends(factor: Term) -> list[Term]:
    """Where every method failed. Each failure is slow, and the next pole will fare no better."""
    return []


def _edge_by_rolle(factor: Term, lo: Bound, hi: Bound, heading: Literal[-1, 1]) -> Term | None:
    """A point before the first root from a finite end at which the sines are smooth."""
    end, inner = hi if heading > 0 else lo, between(lo, hi)
    with attempt(_ROLLE_STEPS):
        if end is None or not all(is_smooth_at(wave, end) for wave in waves_in(factor)):
            return None
        while half_waves(factor, *in_order([inner, end])) > 1:
            inner = end + (inner - end) * fmpq(1, 3)
        a, b = in_order([inner, end])
        points = in_order([a, b, *rolle_roots(factor, a, b)])
        return between(*(points[-2:] if heading > 0 else points[:2]))
    return None


def _edge_by_envelope(factor: Term, lo: Bound, hi: Bound, heading: Literal[-1, 1]) -> Term | None:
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
    for _ in range(_MOST_CREEPS):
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
