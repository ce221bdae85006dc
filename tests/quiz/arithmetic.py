"""Formula text worked out to 60 digits with mpmath. It uses none of the package's code."""

import ast
import operator
from fractions import Fraction
from functools import cache

import mpmath

mp = mpmath.mp.clone()
mp.dps = 60
NAN = mp.nan


def _exp(x):
    """Capped, or e^(e^x) would never finish far from the origin."""
    return mp.exp(max(-1e12, min(1e12, x)))


def _power(base, exponent):
    if base >= 0 or exponent == int(exponent):
        return base**exponent
    ratio = Fraction(float(exponent)).limit_denominator(99)
    is_odd_root = ratio.denominator % 2 and abs(ratio - Fraction(float(exponent))) < 1e-14
    return (-1) ** ratio.numerator * (-base) ** exponent if is_odd_root else NAN


OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: _power,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
FUNCTIONS = {
    "abs": abs,
    "exp": _exp,
    "cbrt": lambda x: mp.sign(x) * mp.cbrt(abs(x)),
    "ln": lambda x: mp.log(x) if x > 0 else NAN,
    "lambertw_lower": lambda x: mp.lambertw(x, -1),
    "polygamma": lambda n, x: mp.psi(int(n), x),
}


@cache
def _tree(text):
    return ast.parse(text.replace("^", "**").replace("{", "").replace("}", ""), mode="eval").body


def _names(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _work_out(node, scope, variable):
    def go(part):
        value = _work_out(part, scope, variable)
        if isinstance(value, mp.mpc) or value != value:
            raise ValueError("not real")
        return value

    match node:
        case ast.Constant(value):
            return value if value is True else mp.mpf(repr(value))
        case ast.Name(name):
            return scope[name] if name in scope else +getattr(mp, name)
        case ast.UnaryOp(ast.USub(), operand):
            return -go(operand)
        case ast.BinOp(left, ast.Pow(), right) if _holds(right, variable):
            return _exp(mp.log(base) * go(right)) if (base := go(left)) > 0 else NAN
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return OPERATORS[type(op)](go(left), go(right))
        case ast.BoolOp(op, parts):
            return (all if isinstance(op, ast.And) else any)(map(go, parts))
        case ast.Call(ast.Name("Piecewise"), branches):
            return next((go(b.elts[0]) for b in branches if go(b.elts[1])), NAN)
        case ast.Call(ast.Name(name), arguments):
            return (FUNCTIONS.get(name) or getattr(mp, name.replace("arc", "a")))(
                *map(go, arguments)
            )
    raise NotImplementedError(ast.dump(node))


@cache
def _holds(node, variable):
    return variable in _names(node)


def work_out(text, scope, variable=None):
    """NaN where it is undefined or not real."""
    exact = {name: mp.mpf(repr(v)) if isinstance(v, float) else v for name, v in scope.items()}
    try:
        value = _work_out(_tree(text), exact, variable)
    except (ZeroDivisionError, ValueError):
        return NAN
    return NAN if isinstance(value, mp.mpc) else value
