"""Arithmetic on asymptotic series: a few leading terms, and a bound on all the rest."""

from collections.abc import Callable, Iterable
from functools import cmp_to_key
from typing import NamedTuple

from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ONE, Term, total
from algebench_widgets.cas.limits.scales import UNIT, Scale, compare_scales, growth, raised, times

_BY_SCALE = cmp_to_key(compare_scales)


class Cancelled(Exception):
    """All the terms that were kept have cancelled, so more are needed."""


class Series(NamedTuple):
    """The sum of coefficient * scale, largest first, plus O(error) unless it is exact."""

    terms: tuple[tuple[Scale, Term], ...] = ()
    error: Scale | None = None

    @property
    def bound(self) -> Scale | None:
        """The scale of the whole; None for zero."""
        return self.terms[0][0] if self.terms else self.error

    def leading(self) -> tuple[Scale, Term]:
        if not self.terms:
            raise Cancelled
        return self.terms[0]

    def split(self) -> tuple["Series", Term, "Series"]:
        """The unbounded part, the constant, and the part that vanishes."""
        if self.error is not None and growth(self.error) >= 0:
            raise Cancelled
        return (
            Series(tuple(term for term in self.terms if growth(term[0]) > 0)),
            total(coefficient for scale, coefficient in self.terms if not scale),
            Series(tuple(term for term in self.terms if growth(term[0]) < 0), self.error),
        )

    def scaled(self, coefficient: Term, scale: Scale = UNIT) -> "Series":
        return Series(
            tuple((times(own, scale), value * coefficient) for own, value in self.terms),
            None if self.error is None else times(self.error, scale),
        )

    def relative_rest(self) -> "Series":
        """The ε of leading term * (1 + ε)."""
        scale, coefficient = self.leading()
        return Series(self.terms[1:], self.error).scaled(1 / coefficient, raised(scale, -ONE))


def constant(value: Term) -> Series:
    return Series(((UNIT, value),) if sign(value) else ())


def _collect(
    terms: Iterable[tuple[Scale, Term]], errors: Iterable[Scale | None], length: int
) -> Series:
    error = max((each for each in errors if each is not None), key=_BY_SCALE, default=None)
    groups: list[tuple[Scale, list[Term]]] = []
    for scale, coefficient in sorted(terms, key=lambda term: _BY_SCALE(term[0]), reverse=True):
        if groups and compare_scales(groups[-1][0], scale) == 0:
            groups[-1][1].append(coefficient)
        else:
            groups.append((scale, [coefficient]))
    kept: list[tuple[Scale, Term]] = []
    for scale, coefficients in groups:
        if error is not None and compare_scales(scale, error) <= 0:
            break
        coefficient = total(coefficients) if len(coefficients) > 1 else coefficients[0]
        if len(coefficients) == 1 or sign(coefficient):
            if len(kept) == length:
                return Series(tuple(kept), scale)
            kept.append((scale, coefficient))
    return Series(tuple(kept), error)


def sum_of(parts: list[Series], length: int) -> Series:
    terms = (term for part in parts for term in part.terms)
    return _collect(terms, (part.error for part in parts), length)


def product(a: Series, b: Series, length: int) -> Series:
    if a.bound is None or b.bound is None:
        return Series()
    errors = [
        None if a.error is None else times(a.error, b.bound),
        None if b.error is None else times(b.error, a.bound),
    ]
    terms = []
    for i, (scale, coefficient) in enumerate(a.terms):
        for j, (other_scale, other) in enumerate(b.terms):
            if i + j >= length:
                errors.append(times(scale, other_scale))
                break
            terms.append((times(scale, other_scale), coefficient * other))
    return _collect(terms, errors, length)


def compose(
    coefficient: Callable[[int], Term], small: Series, length: int, degree: int | None = None
) -> Series:
    """A power series, or a polynomial of the given degree, in something that vanishes."""
    parts, power = [constant(coefficient(0))], constant(ONE)
    if small.bound is None:
        return parts[0]
    for order in range(1, length + 1 if degree is None else min(length, degree) + 1):
        power = product(power, small, length)
        if sign(coefficient(order)):
            parts.append(power.scaled(coefficient(order)))
    if degree is None or degree > length:
        parts.append(Series(error=raised(small.bound, ONE * (length + 1))))
    return sum_of(parts, length)
