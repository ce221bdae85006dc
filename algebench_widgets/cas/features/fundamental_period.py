"""The shortest period of a function that is known to repeat."""

import math
from itertools import count

from flint import fmpz

from algebench_widgets.cas.algebra.calculus import derivative, numeric, rate_of
from algebench_widgets.cas.algebra.cycles import common_period, wave_periods
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.signs import approx, between, compare, exact, in_order, sign
from algebench_widgets.cas.algebra.terms import ZERO, Term, multiplicands, summands
from algebench_widgets.cas.features.symmetry import agrees
from algebench_widgets.cas.function.chart import bound, partition
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.roots.solve import roots
from algebench_widgets.cas.unknown import Unknown

_UNPROVED = Unknown("shortest_period_unproved")
# Trying every prime up to more than this would take seconds.
_LARGEST_BOUND = 20_000
# These are tried even so, since each one that divides lowers the bound.
_LARGEST_SMALL_PRIME = 199
_HALF_WAVES_SEARCHED = 4.0


def fundamental_period(f: Function, period: Term) -> Term:
    """Divide a period by each prime for as long as it stays a period.

    No period is shorter than a stretch on which f only rises, only falls, is level or is
    undefined. That bounds the primes: frac(17 frac x) rises for 1/17, so they go up to 17.
    """
    whole = numeric(period)
    if (plain := _of_a_sum_of_waves(f)) and compare(plain, whole) == 0:
        return period
    stretch, prime = _long_stretch(f, whole), 2
    while prime <= (most := approx(period) / stretch + 1):
        if _is_period(f, numeric(period) / prime, whole):
            period /= prime
        elif most > _LARGEST_BOUND and prime >= _LARGEST_SMALL_PRIME:
            raise Undecided(_UNPROVED)
        else:
            prime = next(n for n in count(prime + 1) if fmpz(n).is_prime())
    return period


def _of_a_sum_of_waves(f: Function) -> Term | None:
    """Waves of different lengths cannot cancel, so their sum has just their common periods."""
    if f.searched_cells.cuts or (term := f.searched_cells.segments[0].term) is None:
        return None
    periods = []
    for part in (part for part, _ in summands(numeric(term)) if part.has_x):
        (wave, power), *others = (pair for pair in multiplicands(part) if pair[0].has_x)
        own = wave_periods(wave)
        is_plain = wave.op in WAVES and power == 1 and not others and len(own) == 1
        if not is_plain or rate_of(wave.args[0]) is None or not sign(part / wave):
            return None
        periods += own
    return common_period(periods) if 0 < len(periods) == len(in_order(periods)) else None


def _long_stretch(f: Function, period: Term) -> float:
    """The longest such stretch within a few waves of the start of the widest cell."""
    cells = [
        (lo.x if lo else ZERO if hi is None else hi.x - period, cell, bound(hi))
        for lo, cell, hi in f.searched_cells.spans()
        if not cell.doubt
    ]
    waves = f.waves.half_waves(0, approx(period))
    if not cells or not math.isfinite(waves):
        raise Undecided(_UNPROVED)
    lo, cell, hi = max(cells, key=lambda each: approx(each[2] - each[0] if each[2] else period))
    stop = lo + period * exact(min(_HALF_WAVES_SEARCHED / max(waves, 1), 1))
    hi = stop if hi is None or compare(stop, hi) < 0 else hi
    turns = roots(derivative(numeric(cell.term or ZERO)), lo, hi, f.reach)
    lengths = [approx(b - a) for a, b, doubt in partition(turns, lo, hi) if a and b and not doubt]
    if not max(lengths, default=0) > 0:
        raise Undecided(_UNPROVED)
    return max(lengths)


def _is_period(f: Function, shift: Term, period: Term) -> bool:
    if not agrees(f, f, shift.__add__, between(ZERO, shift), shift, []):
        return False
    cuts = f.searched_cells.cuts
    breaks = [c.x + period * n - back for c in cuts for n in (0, 1, 2) for back in (ZERO, shift)]
    if not agrees(f, f, shift.__add__, ZERO, period, breaks):
        return False
    if not f.is_charted:
        raise Undecided(_UNPROVED)
    return True
