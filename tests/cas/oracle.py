"""A formula's tree evaluated by mpmath. It shares no code with the analysis."""

from fractions import Fraction
from operator import eq, ge, gt, le, lt, ne

import mpmath

from algebench_widgets.formula import Numeral, Symbol, symbols_of

mp = mpmath.mp.clone()
mp.dps = 110


class Undefined(Exception):
    pass


class OutOfRange(Exception):
    """Too large even for mpmath to be quick about."""


def _exp(u):
    if abs(u) > 1e15:
        raise OutOfRange
    return mp.exp(u)


def _ln(u):
    if u <= 0:
        raise Undefined
    return mp.log(u)


def _power(base, exponent):
    if base > 0:
        return base**exponent if abs(exponent) < 1e4 else _exp(exponent * mp.log(base))
    if base == 0:
        return base**exponent
    fraction = Fraction(float(exponent)).limit_denominator(999)
    if fraction.denominator % 2 == 0 or abs(float(fraction) - exponent) > 1e-14:
        raise Undefined
    return (-base) ** exponent * (-1) ** (fraction.numerator % 2)


def _lambert(u, branch):
    if u < -1 / mp.e or (branch and u >= 0):
        raise Undefined
    return mp.re(mp.lambertw(u, branch))


OPERATIONS = {
    "pi": lambda: +mp.pi,
    "e": lambda: +mp.e,
    "add": lambda *terms: mp.fsum(terms),
    "mul": lambda *factors: mp.fprod(factors),
    "sub": lambda a, b: a - b,
    "div": lambda a, b: a / b,
    "neg": lambda u: -u,
    "pow": _power,
    "exp": _exp,
    "ln": _ln,
    "log": lambda u, base: _ln(u) / _ln(base),
    "mod": lambda u, m: u - m * mp.floor(u / m),
    "cbrt": lambda u: mp.sign(u) * mp.cbrt(abs(u)),
    "acot": lambda u: mp.pi / 2 - mp.atan(u),
    "lambertw": lambda u: _lambert(u, 0),
    "lambertw_lower": lambda u: _lambert(u, -1),
    "polygamma": lambda order, u: mp.psi(int(order), u),
    "abs": abs,
    "min": min,
    "max": max,
}
COMPARISONS = {"lt": lt, "le": le, "gt": gt, "ge": ge, "eq": eq, "ne": ne}
BOUNDED_INPUT = ("sin", "cos", "tan", "cot", "sec", "csc", "floor", "ceil")
GROWING = ("gamma", "sinh", "cosh", "tanh", "coth", "sech", "csch", "erf", "erfc")


def compile_tree(node, values, variable):
    """A function of x that raises Undefined outside the real domain."""
    if isinstance(node, Numeral) or (isinstance(node, Symbol) and node.name != variable):
        value = mp.mpf(node.text if isinstance(node, Numeral) else repr(values[node.name]))
        return lambda x: value
    if isinstance(node, Symbol):
        return lambda x: x
    name = node.operation
    parts = [compile_tree(argument, values, variable) for argument in node.arguments]
    if name == "true":
        return lambda x: True
    if name in ("and", "or", "not"):
        combine = all if name == "and" else any
        return lambda x: combine(part(x) for part in parts) != (name == "not")
    if name in COMPARISONS:
        return lambda x: _compare(COMPARISONS[name], parts, x)
    if name == "piecewise":
        return lambda x: _choose(parts, x)
    if name == "pow" and variable in symbols_of(node.arguments[1]):
        return lambda x: _exp(parts[1](x) * _ln(parts[0](x)))
    operation = OPERATIONS.get(name) or getattr(mp, name)

    def apply(x):
        arguments = [part(x) for part in parts]
        most = 1e45 if name in BOUNDED_INPUT else 1e15 if name in GROWING else None
        if most and abs(arguments[0]) > most:
            raise OutOfRange
        try:
            result = operation(*arguments)
        except (ZeroDivisionError, ValueError):
            raise Undefined from None
        if not isinstance(result, mp.mpf) or not mp.isfinite(result):
            raise Undefined
        return result

    return apply


def _compare(relation, parts, x):
    try:
        return relation(parts[0](x), parts[1](x))
    except Undefined:
        return False


def _choose(parts, x):
    for value, condition in zip(parts[::2], parts[1::2], strict=True):
        if condition(x):
            return value(x)
    raise Undefined
