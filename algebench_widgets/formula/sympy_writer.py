"""Build a SymPy expression from a tree, one node at a time."""

from collections.abc import Callable

import sympy

from algebench_widgets.formula.special import LARGEST_ROOT
from algebench_widgets.formula.tree import Node, Numeral, Operation, Symbol

# A power with more than about 6,000 digits becomes a Float of this many.
_MOST_BITS = 20_000
_DIGITS = 50

# fmt: off
SAME_MEANING: dict[Operation, Callable[..., sympy.Basic]] = {
    "min": sympy.Min, "max": sympy.Max, "and": sympy.And, "or": sympy.Or, "not": sympy.Not,
    "lt": sympy.Lt, "le": sympy.Le, "gt": sympy.Gt, "ge": sympy.Ge, "eq": sympy.Eq, "ne": sympy.Ne,
    "mod": sympy.Mod, "abs": sympy.Abs, "sign": sympy.sign, "floor": sympy.floor,
    "ceil": sympy.ceiling, "ln": sympy.log, "erf": sympy.erf, "erfc": sympy.erfc,
    "sin": sympy.sin, "cos": sympy.cos, "tan": sympy.tan,
    "cot": sympy.cot, "sec": sympy.sec, "csc": sympy.csc,
    "asin": sympy.asin, "acos": sympy.acos, "atan": sympy.atan,
    "asec": sympy.asec, "acsc": sympy.acsc,
    "sinh": sympy.sinh, "cosh": sympy.cosh, "tanh": sympy.tanh,
    "coth": sympy.coth, "sech": sympy.sech, "csch": sympy.csch,
    "asinh": sympy.asinh, "acosh": sympy.acosh, "atanh": sympy.atanh,
    "gamma": sympy.gamma, "lambertw": sympy.LambertW, "polygamma": sympy.polygamma,
}
# fmt: on


def _bits(expression: sympy.Expr) -> int:
    """The size of the numbers that SymPy would multiply out if it raised this to a power."""
    bases = (factor.as_base_exp()[0] for factor in sympy.Mul.make_args(expression))
    return sum((abs(base.p) * base.q).bit_length() - 1 for base in bases if base.is_Rational)


def _power(base: sympy.Expr, exponent: sympy.Expr) -> sympy.Expr:
    if base is sympy.E:
        return _exp(exponent)
    if not exponent.is_Rational:
        return base**exponent
    if abs(exponent.p) * _bits(base) > _MOST_BITS:
        base = base.evalf(_DIGITS)
    is_odd_root = exponent.q % 2 == 1 and 1 < exponent.q <= LARGEST_ROOT
    if not is_odd_root or base.is_nonnegative:
        return base**exponent
    size = sympy.Abs(base) ** exponent
    return sympy.sign(base) * size if exponent.p % 2 else size


def _exp(exponent: sympy.Expr) -> sympy.Expr:
    # SymPy rewrites exp(n ln 2) as 2**n and works that out.
    if exponent.has(sympy.log) and any(
        abs(n.p) > _MOST_BITS for n in exponent.atoms(sympy.Rational)
    ):
        exponent = exponent.evalf(_DIGITS)
    return sympy.exp(exponent)


def _gamma(argument: sympy.Expr) -> sympy.Expr:
    is_huge = argument.is_Rational and abs(argument) > 1_000
    return sympy.gamma(argument.evalf(_DIGITS) if is_huge else argument)


def _piecewise(*parts: sympy.Basic) -> sympy.Expr:
    return sympy.Piecewise(*zip(parts[::2], parts[1::2], strict=True))


_BUILDERS: dict[Operation, Callable[..., sympy.Basic]] = {
    **SAME_MEANING,
    "pi": lambda: sympy.pi,
    "e": lambda: sympy.E,
    "true": lambda: sympy.true,
    "add": sympy.Add,
    "mul": sympy.Mul,
    "sub": lambda left, right: left - right,
    "div": lambda top, bottom: top / bottom,
    "neg": lambda x: -x,
    "pow": _power,
    "exp": _exp,
    "sqrt": sympy.sqrt,
    "cbrt": lambda x: _power(x, sympy.Rational(1, 3)),
    "log": lambda x, base: sympy.log(x, base),
    # SymPy's own acot jumps at 0; a calculus course's runs from π down to 0.
    "acot": lambda x: sympy.pi / 2 - sympy.atan(x),
    "gamma": _gamma,
    "lambertw_lower": lambda x: sympy.LambertW(x, -1),
    "piecewise": _piecewise,
}


def write(node: Node, arguments: list[sympy.Basic]) -> sympy.Basic:
    if isinstance(node, Numeral):
        return sympy.Rational(*node.value.as_integer_ratio())
    if isinstance(node, Symbol):
        return sympy.Symbol(node.name, real=True)
    try:
        return _BUILDERS[node.operation](*arguments)
    except (TypeError, ValueError, ZeroDivisionError):
        # SymPy will not order what is not real, nor take a remainder by 0. Both are undefined.
        return sympy.false if node.operation in ("lt", "le", "gt", "ge") else sympy.nan
