"""Sequences along which an oscillating term stops oscillating.

Along x = θ + 2πn, `x sin x` is `x sin θ`. Two such sequences with different limits prove
that there is no limit.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.cycles import common_period
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.functions import WAVES, rebuild
from algebench_widgets.cas.algebra.signs import approx, sign
from algebench_widgets.cas.algebra.terms import ONE, PI, ZERO, Term, X, exp, num
from algebench_widgets.cas.limits.envelope import oscillates
from algebench_widgets.cas.limits.smooth import ONWARDS, Tendency, eventual_sign, smooth_limit
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND

# Phases, as shares of a turn. With a prime below the bar, none is a zero or a peak of a wave.
_ORDINARY_TURNS = [fmpq(n, 1009) for n in (71, 577, 313, 839, 191, 701, 1451, 2711, 3917)]
# The multiples of 30°, where zeros and poles lie.
_SPECIAL_TURNS = [fmpq(n, 12) for n in (0, 3, 6, 9, 1, 2, 4, 5, 7, 8, 10, 11)]


def subsequences(term: Term, *, special: bool = True) -> Iterator[tuple[Term, Tendency]]:
    """The term along various sequences that tend to +∞, and its limit along each."""
    first = next(
        (p for p in subterms(term) if p.op in (*WAVES, "floor") and oscillates(p, ONWARDS)), None
    )
    if first is None:
        return
    freezer = _Freezer(first.args[0])
    for phase in _phases(_full_turn(first), freezer, special):
        with suppress(Undecided, ZeroDivisionError):
            frozen = freezer.freeze(term, phase)
            yield frozen, smooth_limit(frozen)


def _full_turn(part: Term) -> Term:
    return ONE if part.op == "floor" else 2 * PI


def _phases(turn: Term, freezer: "_Freezer", special: bool) -> Iterator[Term]:
    yield from (turn * share for share in _ORDINARY_TURNS)
    # Unrelated waves only come close to a chosen phase, which will not do at a zero or a pole.
    if special and freezer.periods and common_period(freezer.periods) is not None:
        for share in _SPECIAL_TURNS:
            yield from (turn * share + near for near in (ZERO, exp(-(X**2)), -exp(-(X**2))))


class _Freezer:
    """Holds one unbounded angle at a fixed phase, and with it every multiple of that angle."""

    def __init__(self, angle: Term) -> None:
        self._angle = angle
        self.periods: list[Term] = []

    def freeze(self, term: Term, phase: Term) -> Term:
        if not oscillates(term, ONWARDS):
            return term
        args = [self.freeze(arg, phase) for arg in term.args]
        if term.op == "abs":
            return args[0] * eventual_sign(args[0])
        if term.op == "floor":
            held = self._hold(args[0], phase, ONE)
            return args[0] - held + _floor(held)
        if term.op in WAVES:
            return rebuild(term, [self._hold(args[0], phase, 2 * PI)])
        _require_defined(term, args)
        return rebuild(term, args)

    def _hold(self, angle: Term, phase: Term, turn: Term) -> Term:
        if not smooth_limit(angle).infinite:
            return angle
        ratio = smooth_limit(angle / self._angle).value
        if ratio is None or smooth_limit(angle - ratio * self._angle).infinite:
            raise Undecided(NO_LIMIT_FOUND)
        if (period := turn / ratio * sign(ratio)) not in self.periods:
            self.periods.append(period)
        return angle - ratio * self._angle + ratio * phase


def _require_defined(part: Term, args: list[Term]) -> None:
    """Checked before the parts are put together, when a zero factor could hide a zero divisor."""
    positive, non_zero = [], []
    if part.op == "mul":
        positive = [arg for arg, w in zip(args, part.weights, strict=True) if w.q != 1]
        non_zero = [arg for arg, w in zip(args, part.weights, strict=True) if w < 0]
    elif part.op == "ln":
        positive = non_zero = args
    if any(eventual_sign(arg) < 0 for arg in positive) or 0 in map(eventual_sign, non_zero):
        raise Undecided(NO_LIMIT_FOUND)


def _floor(bounded: Term) -> Term:
    level = smooth_limit(bounded).value
    if level is None:
        raise Undecided(NO_LIMIT_FOUND)
    nearest = math.floor(approx(level) + 0.5)
    return num(nearest - (eventual_sign(bounded - nearest) < 0))
