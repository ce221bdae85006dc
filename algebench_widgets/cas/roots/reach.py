"""How far a search goes where the roots may never end."""

import math
from typing import NamedTuple

from flint import ctx

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.signs import (
    PRECISIONS,
    Bound,
    between,
    compare,
    exact,
    in_order,
)
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.limits.envelope import waves_in
from algebench_widgets.cas.roots.subdivide import Gap
from algebench_widgets.cas.unknown import BEYOND_REACH, TOO_MANY


class Reach(NamedTuple):
    """How far to search where the roots may go on for ever, and the window asked for."""

    lo: float
    hi: float
    window: tuple[float, float] | None = None


# The most that one search by halving follows.
MAX_HALF_WAVES = 1200
# A search that can be finished by going this many half-waves beyond its reach is finished.
_EXTRA_HALF_WAVES = 100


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


def clip(factor: Term, lo: Bound, hi: Bound, reach: Reach) -> tuple[Term, Term, tuple[Gap, ...]]:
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
