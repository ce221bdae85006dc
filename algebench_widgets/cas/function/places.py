"""The sign and the floor of a term at a point, on an interval, or on the approach to a limit."""

from contextlib import suppress

from flint import ctx

from algebench_widgets.cas.algebra.balls import binary_size, enclose
from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.functions import sin
from algebench_widgets.cas.algebra.signs import Bound, Sign, between, rough, sign
from algebench_widgets.cas.algebra.terms import HALF, PI, Term
from algebench_widgets.cas.limits.envelope import Envelope, oscillates
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, eventual_sign
from algebench_widgets.cas.roots.reach import Reach
from algebench_widgets.cas.roots.solve import roots
from algebench_widgets.cas.roots.subdivide import Roots
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND, TOO_FINE

# Rounding is done at 1024 bits, which must leave some after the point.
_MOST_BITS = 900


def nearest_integer(constant: Term) -> int:
    size = rough(constant).abs_upper()
    bits = 0 if size < 1 else binary_size(size)
    if bits > _MOST_BITS:
        raise Undecided(TOO_FINE)
    with ctx.workprec(1024):
        value = enclose(constant) if bits > 40 else rough(constant)
        return int((value.mid().fmpq() + HALF).floor()) if size > 0.25 else 0


class AtPoint:
    def __init__(self, x: Term) -> None:
        self._x = x

    def sign(self, term: Term) -> Sign:
        return sign(numeric(term), self._x)

    def floor(self, term: Term) -> int:
        term = numeric(term)
        nearest = nearest_integer(at(term, self._x))
        return nearest - (sign(term - nearest, self._x) < 0)

    def never_negative(self, term: Term) -> bool:
        return self.sign(term) >= 0


class Changes(Exception):
    """The term `guard` has roots in the interval, which must be cut there."""

    def __init__(self, guard: Term, found: Roots) -> None:
        self.guard, self.found = guard, found


class OnInterval(AtPoint):
    def __init__(self, lo: Bound, hi: Bound, reach: Reach, root_free: frozenset[Term]) -> None:
        super().__init__(between(lo, hi))
        self._where, self._root_free = (lo, hi, reach), root_free

    def sign(self, term: Term) -> Sign:
        self._require_no_roots(term)
        return super().sign(term)

    def floor(self, term: Term) -> int:
        self._require_no_roots(sin(PI * term))
        return super().floor(term)

    def _require_no_roots(self, guard: Term) -> None:
        if guard.has_x and guard not in self._root_free:
            found = roots(numeric(guard), *self._where)
            if found.points or found.gaps:
                raise Changes(guard, found)


class OnApproach:
    def __init__(self, approach: Approach) -> None:
        self._approach = approach

    def sign(self, term: Term) -> Sign | None:
        term = numeric(term)
        if not oscillates(term, self._approach):
            return eventual_sign(term, self._approach)
        with suppress(Undecided):
            return Envelope(self._approach).sign(term)
        return None

    def floor(self, term: Term) -> int | None:
        level = limit(numeric(term), self._approach).value
        if level is None:
            return None
        nearest = nearest_integer(level)
        side = self.sign(term - nearest)
        if side is None:
            raise Undecided(NO_LIMIT_FOUND)
        return nearest - (side < 0)

    def never_negative(self, term: Term) -> bool:
        lower, _ = Envelope(self._approach).bounds(numeric(term))
        return eventual_sign(lower, self._approach) >= 0


class Anywhere(AtPoint):
    """Takes every sign as positive. The result shows a formula's scale, and proves nothing."""

    def __init__(self) -> None:
        super().__init__(PI)

    def sign(self, term: Term) -> Sign:
        return 1

    def floor(self, term: Term) -> int:
        return 0 if term.has_x else super().floor(term)
