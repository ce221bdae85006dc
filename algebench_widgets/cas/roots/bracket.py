"""One root, known to lie alone between two points, and narrowed on demand."""

from collections.abc import Iterator
from contextlib import suppress

from flint import arb, ctx

from algebench_widgets.cas.algebra.balls import binary_size, enclose, taylor, values_of
from algebench_widgets.cas.algebra.cycles import nearby_fraction
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import (
    PRECISIONS,
    Bound,
    ball_sign,
    between,
    exact,
    inside,
    rough,
    sign,
)
from algebench_widgets.cas.algebra.terms import ZERO, Term, make, num
from algebench_widgets.cas.unknown import TOO_FINE

# A root is sought this many binary places towards a finite end, and towards 0 or an infinity.
_MAX_HALVINGS = 20_000
_MAX_DOUBLINGS = 1_000_000


def root_between(term: Term, lo: Bound, hi: Bound, left: int) -> Term:
    """The only root in an open interval, left of which the term has the sign `left`."""
    if inside(ZERO, lo, hi):
        if sign(term, ZERO) == 0:
            return ZERO
        lo, hi = (ZERO, hi) if sign(term, ZERO) == left else (lo, ZERO)
    start = between(lo, hi)
    here = sign(term, start)
    if here == 0:
        return start
    heading, end = (1, hi) if here == left else (-1, lo)
    previous = None
    for probe in _probes(start, end, heading):
        there = sign(term, exact(probe))
        if there == 0:
            return exact(probe)
        if there == here:
            previous = probe
        elif previous is None:
            break
        else:
            a, b = (previous, probe) if heading > 0 else (probe, previous)
            return _root(term, a, b, left)
    raise Undecided(TOO_FINE)


def _probes(start: Term, end: Bound, heading: int) -> Iterator[arb]:
    """Exact numbers that go from `start` towards `end` ever faster, and never reach it."""
    is_far = end is None or sign(end) == 0
    shared_bits = 0
    if end is not None:
        shared_bits = max(0, binary_size(rough(end)) - binary_size(rough(end - start)))
    doublings = 0
    while doublings < (_MAX_DOUBLINGS if is_far else _MAX_HALVINGS):
        needed = 64 + (0 if is_far else shared_bits + doublings)
        with ctx.workprec(next((bits for bits in PRECISIONS if bits >= needed), needed)):
            origin, stretch = enclose(start), arb(2) ** doublings
            if end is None or doublings == 0:
                probe = (origin + heading * (stretch - 1) * abs(origin)).mid()
            else:
                probe = (enclose(end) + (origin - enclose(end)) / stretch).mid()
        yield probe
        doublings += 1 + doublings // 2


def root_within(term: Term, a: arb, b: arb, left: int) -> Term:
    """The same between two exact numbers, at which the term is defined and not zero."""
    return _root(term, a, b, left) if a * b > 0 else root_between(term, exact(a), exact(b), left)


def _root(term: Term, a: arb, b: arb, left: int) -> Term:
    root = make("unnamed", data=_Bracket(term, a, b, left))
    fraction = nearby_fraction(root, 64)
    with suppress(Undecided):
        if fraction is not None and a < fraction < b and sign(term, num(fraction)) == 0:
            return num(fraction)
    return root


class _Bracket:
    """Two exact numbers of one sign, between which a term changes sign once."""

    def __init__(self, term: Term, lo: arb, hi: arb, left: int) -> None:
        self._term, self._lo, self._hi, self._left = term, lo, hi, left
        self._bits = 0

    def enclose(self) -> arb:
        if self._bits < ctx.prec:
            self._narrow(ctx.prec)
            self._bits = ctx.prec
        return self._lo.union(self._hi)

    def parts(self) -> dict[Term, arb]:
        return values_of(self._term, self.enclose())

    def _narrow(self, bits: int) -> None:
        precision = next((each for each in (160, 512) if each > bits), bits + 64)
        while precision <= 3 * PRECISIONS[-1]:
            with ctx.workprec(precision):
                if self._converge(arb(2) ** -bits):
                    return
            precision *= 2
        raise Undecided(TOO_FINE)

    def _converge(self, tolerance: arb) -> bool:
        """Newton's method, kept inside the bracket. False if the precision is too low."""
        x, last_step = self._middle(), self._hi - self._lo
        while not self._hi - self._lo < 4 * tolerance * abs(x):
            value, slope = taylor(self._term, x, 2)
            step = value.mid() / slope.mid()
            if not self._learn(x, value):
                return self._pinch(x, tolerance)
            guess = (x - step).mid()
            if abs(step) < tolerance * abs(x):
                return self._pinch(guess, tolerance)
            if not (self._lo < guess < self._hi and 2 * abs(step) < abs(last_step)):
                guess = self._middle()
            x, last_step = guess, guess - x
        return True

    def _middle(self) -> arb:
        ratio = self._hi / self._lo
        if ratio > 4 or ratio < 0.25:
            return (self._lo * ratio.sqrt()).mid()
        return ((self._lo + self._hi) / 2).mid()

    def _learn(self, x: arb, value: arb) -> bool:
        side = ball_sign(value)
        if side == self._left:
            self._lo = x
        elif side:
            self._hi = x
        return side != 0

    def _pinch(self, centre: arb, tolerance: arb) -> bool:
        for side in (-1, 1):
            x = (centre + side * tolerance * abs(centre)).mid()
            if self._lo < x < self._hi:
                self._learn(x, enclose(self._term, x))
        return bool(self._hi - self._lo < 4 * tolerance * abs(centre))
