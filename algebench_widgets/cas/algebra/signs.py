"""The sign of a constant, and the order of points.

A non-zero sign is proved by a ball that excludes zero. No method can prove every zero, so a
constant counts as zero when it vanishes to 77 digits beyond the reach of every number in it.
"""

import math
from collections.abc import Iterable
from functools import cmp_to_key
from typing import Literal

from flint import arb, ctx, fmpq

from algebench_widgets.cas.algebra.balls import binary_size, enclose, values_of
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term, make, num
from algebench_widgets.cas.unknown import TOO_FINE

Sign = Literal[-1, 0, 1]
# One end of an interval. None is infinite.
Bound = Term | None

# In bits, each tried in turn.
PRECISIONS = (96, 448, 1024, 4096, 32768)
# Not a simple fraction, so that a point chosen by it is special to no formula.
_ODD_SHARE = fmpq(1_878_302_093, 2**32)
# 77 decimal digits.
_ZERO_BITS = 256
# A binary number further than this from 1 is not written out as a fraction.
_MOST_FRACTION_BITS = 4000


def as_sign(value: int) -> Sign:
    return 1 if value > 0 else -1 if value < 0 else 0


def ball_sign(value: arb) -> Sign:
    """The sign of all of a ball; 0 if it has none."""
    return 1 if value > 0 else -1 if value < 0 else 0


@remembered
def sign(term: Term, x: Term = ZERO) -> Sign:
    """The sign of a term at the point x."""
    if term.op in ("num", "param"):
        return as_sign(int(term.number.p))
    if term.op == "exp":
        return 1
    if term.op == "mul":
        return as_sign(
            as_sign(int(term.number.p))
            * math.prod(sign(arg, x) ** (2 - int(w.p % 2)) for arg, w in term.pairs())
        )
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            values = values_of(term, enclose(x))
            value = values[term]
            if not value.is_finite():
                continue
            if value.is_zero() or not value.contains(0):
                return ball_sign(value)
            if precision > PRECISIONS[0]:
                reach = max(_reach(values), _reach(values_of(x, arb(0))))
                # Powers of a small number can hide a difference, so allow for up to the eighth.
                if -binary_size(value.rad()) > _ZERO_BITS + min(8 * reach, 2 * reach + 1500):
                    return 0
    raise Undecided(TOO_FINE)


def _reach(values: dict[Term, arb]) -> int:
    """How many binary places from 1 the parts of a calculation stray."""
    reach = 0
    for part, value in values.items():
        if part.op in ("num", "param", "add", "mul"):
            reach = max(reach, *(int(q.height_bits()) for q in (part.number, *part.weights)))
        if value.is_finite() and not value.contains(0):
            reach = max(reach, abs(binary_size(value.mid())))
        if part.op == "erf":  # 1 - erf(u) is about 2^(-1.44 u²)
            reach = max(reach, int(1.5 * min(abs(float(values[part.args[0]])), 1e6) ** 2))
        if part.op == "unnamed":
            reach = max(reach, _reach(part.data.parts()))
    return reach


@remembered
def rough(constant: Term) -> arb:
    """A constant to at least 60 bits, or an exact zero."""
    for precision in PRECISIONS:
        with ctx.workprec(precision):
            value = enclose(constant)
        if value.is_finite() and value.rel_accuracy_bits() >= 60:
            return value
        if value.is_finite() and sign(constant) == 0:
            return arb(0)
    raise Undecided(TOO_FINE)


def approx(constant: Term) -> float:
    return float(rough(constant).mid())


def underflows(constant: Term) -> bool:
    """Whether it is not zero, though its float is."""
    return approx(constant) == 0 and sign(constant) != 0


def compare(a: Term, b: Term) -> Sign:
    if a is b:
        return 0
    left, right = rough(a), rough(b)
    return -1 if left < right else 1 if left > right else sign(a - b)


def inside(x: Term, lo: Bound, hi: Bound) -> bool:
    return (lo is None or compare(lo, x) < 0) and (hi is None or compare(x, hi) < 0)


def in_order(points: Iterable[Term]) -> list[Term]:
    """From left to right, each point once, and as a fraction where it is known as one."""
    result: list[Term] = []
    for point in sorted(points, key=cmp_to_key(compare)):
        if not result or compare(result[-1], point):
            result.append(point)
        elif point.op == "num":
            result[-1] = point
    return result


def exact(value: arb | float) -> Term:
    """A float, or the middle of a ball, as a term."""
    middle = arb(value).mid()
    if middle.is_zero() or abs(binary_size(middle)) < _MOST_FRACTION_BITS:
        return num(middle.fmpq())
    return make("unnamed", data=_Extreme(middle))


class _Extreme:
    """A binary number too large or too small to write out as a fraction."""

    def __init__(self, value: arb) -> None:
        self.value = value

    def enclose(self) -> arb:
        return self.value

    def parts(self) -> dict[Term, arb]:
        return {}


@remembered
def between(lo: Bound, hi: Bound) -> Term:
    """A point of an open interval that is no simple fraction, and of moderate size if possible."""
    if lo is None and hi is None:
        return num(_ODD_SHARE)
    if lo is None or (hi is not None and sign(hi) <= 0):
        return -between(None if hi is None else -hi, None if lo is None else -lo)
    if sign(lo) < 0:
        return between(ZERO, hi)
    scale = ONE if sign(lo) == 0 else lo
    step = scale if hi is None or compare(lo + scale, hi) < 0 else hi - lo
    target = lo + step * _ODD_SHARE
    with ctx.workprec(64):
        short = exact(+rough(target))
    return short if inside(short, lo, hi) else target


@remembered
def unnamed(constant: Term) -> Term:
    """The same number, marked so that nothing built on it passes for a closed form."""
    return make("unnamed", data=_Hidden(constant))


class _Hidden:
    def __init__(self, constant: Term) -> None:
        self.constant = constant

    def enclose(self) -> arb:
        return enclose(self.constant)

    def parts(self) -> dict[Term, arb]:
        return values_of(self.constant, arb(0))
