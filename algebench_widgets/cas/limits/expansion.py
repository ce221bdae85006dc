"""The asymptotic series of a term as x → +∞."""

from collections.abc import Callable
from math import factorial, prod
from typing import TypeVar

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import at, derivative
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.functions import asin, atan, gamma, ln, rebuild, sin
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import HALF, ONE, PI, E, Term, X, exp, make, num, total
from algebench_widgets.cas.limits.scales import OF_X, Scale, exp_of, log_of, raised
from algebench_widgets.cas.limits.series import (
    Cancelled,
    Series,
    compose,
    constant,
    product,
    sum_of,
)
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND

# How many terms of a series are kept, at each try.
_LENGTHS = (1, 2, 4, 8, 14)
_Result = TypeVar("_Result")


def from_series(term: Term, read: Callable[[Series], _Result]) -> _Result:
    """Read something off the term's series, lengthening it until enough survives."""
    for length in _LENGTHS:
        try:
            return read(_expand(term, length))
        except Cancelled:
            continue
    raise Undecided(NO_LIMIT_FOUND)


@remembered
def _expand(term: Term, length: int) -> Series:
    if not term.has_x:
        return constant(term)
    if term is X:
        return Series(((OF_X, ONE),))
    parts = [_expand(arg, length) for arg in term.args]
    match term.op:
        case "add":
            scaled = [part.scaled(num(w)) for part, w in zip(parts, term.weights, strict=True)]
            return sum_of([*scaled, constant(num(term.number))], length)
        case "mul":
            result = constant(num(term.number))
            for part, exponent in zip(parts, term.weights, strict=True):
                result = product(result, _power(part, exponent, length), length)
            return result
        case "exp":
            return _exp(parts[0], length)
        case "ln":
            return _ln(parts[0], length)
        case "order":
            return Series(error=parts[0].bound)
    return _special(term, parts[0], length)


def _power(base: Series, exponent: fmpq, length: int) -> Series:
    if exponent == 1:
        return base
    if not base.terms and exponent > 0:
        return Series(error=None if base.error is None else raised(base.error, num(exponent)))
    scale, coefficient = base.leading()
    if exponent.q != 1 and sign(coefficient) < 0:
        raise Undecided(NO_LIMIT_FOUND)

    def binomial(k: int) -> Term:
        return num(prod((exponent - i for i in range(k)), start=fmpq(1)) / factorial(k))

    degree = int(exponent.p) if exponent.q == 1 and exponent > 0 else None
    unit = compose(binomial, base.relative_rest(), length, degree)
    return unit.scaled(coefficient**exponent, raised(scale, num(exponent)))


def _exp(argument: Series, length: int) -> Series:
    large, level, small = argument.split()
    scale: Scale = tuple((exp_of(each), coefficient) for each, coefficient in large.terms)
    return compose(lambda k: num(fmpq(1, factorial(k))), small, length).scaled(exp(level), scale)


def _ln(argument: Series, length: int) -> Series:
    scale, coefficient = argument.leading()
    if sign(coefficient) < 0:
        raise Undecided(NO_LIMIT_FOUND)
    large = Series(tuple((log_of(base), exponent) for base, exponent in scale))
    rest = compose(
        lambda k: num(fmpq(-((-1) ** k), k)) if k else ln(coefficient),
        argument.relative_rest(),
        length,
    )
    return sum_of([large, rest], length)


def _special(term: Term, argument: Series, length: int) -> Series:
    u = term.args[0]
    if term.op in ("abs", "floor"):
        raise Undecided(NO_LIMIT_FOUND)
    if argument.terms and argument.terms[0][0] and sign(argument.terms[0][0][0][1]) > 0:
        return _expand(_at_infinity(term, u, sign(argument.terms[0][1]), length), length)
    _, level, small = argument.split()
    regular = _at_singular_point(term, u, level)
    if regular is not None:
        return _expand(regular, length)
    generic = rebuild(term, [X])
    return compose(lambda k: at(_nth_derivative(generic, k), level) / factorial(k), small, length)


def _nth_derivative(term: Term, order: int) -> Term:
    return derivative(_nth_derivative(term, order - 1)) if order else term


def _order(size: Term) -> Term:
    """O(size). It is expanded at once, so two of them never get the chance to cancel."""
    return make("order", (size,))


def _at_infinity(term: Term, u: Term, side: int, length: int) -> Term:
    """The function rewritten for an argument that tends to side * ∞."""
    if term.op == "atan":
        return PI * fmpq(side, 2) - atan(1 / u)
    if term.op == "erf":
        odd_products = [prod(range(1, 2 * k, 2)) for k in range(length)]
        tail = total(n * (-2 * u**2) ** -k for k, n in enumerate(odd_products))
        return side - exp(-(u**2)) / (u * PI**HALF) * (tail + _order(u ** (-2 * length)))
    if side > 0 and term.op == "gamma":
        return exp(_stirling(u) + _order(u**-5))
    if side > 0 and term.op == "polygamma":
        known = at(_nth_derivative(_stirling(X), term.data + 1), u)
        return known + _order(u ** (-6 - term.data))
    if side > 0 and term.op == "lambertw":
        return _lambert_tail(ln(u), ln(ln(u)))
    raise Undecided(NO_LIMIT_FOUND)


def _stirling(u: Term) -> Term:
    return (u - HALF) * ln(u) - u + ln(2 * PI) / 2 + 1 / (12 * u) - 1 / (360 * u**3)


def _lambert_tail(log: Term, log_log: Term) -> Term:
    return log - log_log + log_log / log + _order((log_log / log) ** 2)


def _at_singular_point(term: Term, u: Term, level: Term) -> Term | None:
    """The function rewritten, if its argument tends to a point where it has no Taylor series."""
    if term.op in ("asin", "acos") and sign(level**2 - 1) == 0:
        side = sign(level)
        arcsine = side * (PI / 2 - 2 * asin(((1 - side * u) / 2) ** HALF))
        return arcsine if term.op == "asin" else PI / 2 - arcsine
    if term.op == "lambertw" and sign(level * E + 1) == 0:
        p = (2 * (E * u + 1)) ** HALF * (-1 if term.data else 1)
        return p - 1 - p**2 / 3 + p**3 * fmpq(11, 72) + _order(p**4)
    if term.op == "lambertw" and term.data and sign(level) == 0:
        return _lambert_tail(ln(-u), ln(-ln(-u)))
    if term.op == "gamma" and sign(level) <= 0:
        return reflected_gamma(u)
    if term.op == "polygamma" and sign(level) <= 0:
        raise Undecided(NO_LIMIT_FOUND)
    return None


def reflected_gamma(u: Term) -> Term:
    return PI / (sin(PI * u) * gamma(1 - u))
