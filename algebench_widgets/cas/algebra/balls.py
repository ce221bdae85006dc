"""Enclosures: balls that are proved to hold a term's value, or its Taylor coefficients."""

from math import factorial
from typing import Any

from flint import arb, arb_series, ctx, fmpq

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.effort import remembered, tick
from algebench_widgets.cas.algebra.terms import Term, X

# The longest Taylor model. Polygamma needs further terms, which `cap` leaves room for.
MAX_ORDER = 24
ctx.cap = MAX_ORDER + 16
_METHODS = {"ln": "log"}

# An arb or an arb_series. The two share their method names.
Value = Any


def enclose(term: Term, x: arb | None = None) -> arb:
    """The term's value at the working precision; not finite where it may be undefined."""
    value: arb = values_of(term, x)[term]
    return value


def taylor(term: Term, x: arb, length: int) -> list[arb]:
    """The first Taylor coefficients, each enclosed for every centre in the ball `x`."""
    series = values_of(term, arb_series([x, 1], prec=length))[term]
    # An undefined summand spoils only the first coefficient, but the others are false too.
    if not _head(series).is_finite():
        return [arb.nan()] * length
    if isinstance(series, arb):
        return [series, *[arb(0)] * (length - 1)]
    return [series[order] for order in range(length)]


def is_smooth_at(term: Term, x: Term) -> bool:
    """Whether the term has a Taylor series at the point."""
    with ctx.workprec(96):
        return all(each.is_finite() for each in taylor(term, enclose(x), 3))


def values_of(term: Term, x: Value) -> dict[Term, Value]:
    """The value of the term and of its parts."""
    tick()
    constants, steps = _plan(term, ctx.prec)
    values = {**constants, X: x}
    for step in steps:
        values[step] = _apply(step, values)
    return values


@remembered
def _plan(term: Term, precision: int) -> tuple[dict[Term, arb], list[Term]]:
    known, parts = _constants(precision), subterms(term)
    for part in parts:
        if not part.has_x and part not in known:
            known[part] = _apply(part, known)
    constants = {part: known[part] for part in parts if not part.has_x}
    return constants, [part for part in parts if part.has_x and part is not X]


@remembered
def _constants(precision: int) -> dict[Term, arb]:
    return {}


def _apply(term: Term, values: dict[Term, Value]) -> Value:
    op = term.op
    if op == "add":
        result: Value = arb(term.number)
        for arg, weight in zip(term.args, term.weights, strict=True):
            result += values[arg] if weight == 1 else values[arg] * arb(weight)
        return result
    if op == "mul":
        result = arb(term.number)
        for arg, weight in zip(term.args, term.weights, strict=True):
            result *= values[arg] if weight == 1 else _power(values[arg], weight)
        return result
    if not term.args:
        if op == "unnamed":
            return term.data.enclose()
        return arb.pi() if op == "pi" else arb(term.number)
    argument = values[term.args[0]]
    # Arb bounds the sine of an undefined value by ±1, which would hide a singularity.
    if not _head(argument).is_finite():
        return arb.nan()
    if op == "polygamma":
        return _polygamma(argument, term.data)
    if op == "lambertw":
        return argument.lambertw(term.data)
    return getattr(argument, _METHODS.get(op, op))()


def _head(value: Value) -> arb:
    head: arb = value if isinstance(value, arb) else value[0]
    return head


def _power(base: Value, exponent: fmpq) -> Value:
    head = _head(base)
    if not head.is_finite():
        return arb.nan()
    if exponent.q != 1:
        return base ** arb(exponent) if head > 0 or base is head else arb.nan()
    if not head.contains(0):
        return base ** int(exponent.p)
    if exponent < 0:
        return arb.nan()
    # Arb's own power of a ball around zero is undefined.
    result = base
    for bit in bin(int(exponent.p))[3:]:
        result = result * result * base if bit == "1" else result * result
    return result


def _polygamma(argument: Value, order: int) -> Value:
    head = _head(argument)
    length = 1 if argument is head else argument.prec
    if not head > 0 or order + length >= ctx.cap:
        return arb.nan()
    log_gamma = arb_series([head, 1], prec=order + length + 1).lgamma()
    step = argument if argument is head else arb_series([0, *argument.coeffs()[1:]], prec=length)
    result: Value = arb(0)
    for k in reversed(range(length)):
        scale = factorial(order + k + 1) // factorial(k)
        result = result * step + log_gamma[order + k + 1] * scale
    return result


def binary_size(value: arb) -> int:
    """About log2 of the magnitude of the middle of a finite ball; 0 for zero."""
    mantissa, exponent = value.mid().man_exp()
    return int(mantissa.bit_length() + exponent)
