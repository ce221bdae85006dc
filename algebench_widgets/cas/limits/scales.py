"""Scales of growth as x → +∞: products of powers of x, its iterated logarithms and exponentials."""

from functools import cmp_to_key

from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.signs import Sign, as_sign, sign
from algebench_widgets.cas.algebra.terms import ONE, Term

# Powers of bases, fastest-growing base first. The base k is ln applied k times to x, and a base
# that is itself a scale stands for the exponential of that scale.
Scale = tuple[tuple["int | Scale", Term], ...]
Base = int | Scale

UNIT: Scale = ()
OF_X: Scale = ((0, ONE),)


def log_of(base: Base) -> Scale:
    return ((base + 1, ONE),) if isinstance(base, int) else base


def exp_of(scale: Scale) -> Base:
    """The base whose logarithm is this unbounded scale."""
    base, exponent = scale[0]
    if len(scale) == 1 and isinstance(base, int) and base > 0 and sign(exponent - 1) == 0:
        return base - 1
    return scale


def _compare_bases(a: Base, b: Base) -> Sign:
    if isinstance(a, int) and isinstance(b, int):
        return as_sign(b - a)
    return compare_scales(log_of(a), log_of(b))


_BY_BASE = cmp_to_key(_compare_bases)


@remembered
def times(a: Scale, b: Scale) -> Scale:
    if not a or not b:
        return a or b
    merged: list[tuple[Base, Term]] = []
    for base, exponent in sorted(a + b, key=lambda power: _BY_BASE(power[0]), reverse=True):
        if merged and _compare_bases(merged[-1][0], base) == 0:
            exponent += merged.pop()[1]
        if sign(exponent):
            merged.append((base, exponent))
    return tuple(merged)


@remembered
def raised(scale: Scale, power: Term) -> Scale:
    return tuple((base, exponent * power) for base, exponent in scale)


def growth(scale: Scale) -> Sign:
    """1 if the scale tends to infinity, -1 if to zero, and 0 if it is constant."""
    return sign(scale[0][1]) if scale else 0


@remembered
def compare_scales(a: Scale, b: Scale) -> Sign:
    return 0 if a == b else growth(times(a, raised(b, -ONE)))
