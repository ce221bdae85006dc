"""Turn a SymPy expression into the tree that a person would have typed."""

import math
from fractions import Fraction

import sympy

from algebench_widgets.formula.build import (
    ONE,
    PI,
    TRUE,
    TWO,
    ZERO,
    E,
    apply,
    is_a,
    joined,
    number,
    summed,
)
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.names import symbol_name
from algebench_widgets.formula.sympy_writer import SAME_MEANING
from algebench_widgets.formula.tree import Apply, Node, Symbol
from algebench_widgets.formula.vocabulary import FUNCTIONS, OUT_OF_RANGE

_OPERATIONS = {function: operation for operation, function in SAME_MEANING.items()}
_CONSTANTS = {
    sympy.pi: PI,
    sympy.E: E,
    sympy.true: TRUE,
    sympy.false: apply("not", TRUE),
    sympy.GoldenRatio: apply("div", apply("add", ONE, apply("sqrt", number(5))), TWO),
    sympy.EulerGamma: apply("neg", apply("polygamma", ZERO, ONE)),
}
_REWRITTEN = (
    sympy.factorial,
    sympy.sinc,
    sympy.acoth,
    sympy.asech,
    sympy.acsch,
    sympy.frac,
    sympy.Heaviside,
    sympy.atan2,
)


def read(expression: sympy.Basic) -> Node:
    if not isinstance(expression, sympy.Basic) or expression.is_Matrix:
        raise FormulaError(f"A SymPy {type(expression).__name__} is not a formula.")
    if expression.is_Symbol:
        return Symbol(symbol_name(expression.name))
    if expression.is_Rational:
        if max(abs(expression.p), expression.q).bit_length() > 6_000:  # about 1,800 digits
            raise FormulaError("A number in the expression has too many digits.")
        return number(Fraction(expression.p, expression.q))
    if expression.is_Float:
        if expression and not 0 < abs(float(expression)) < math.inf:
            raise FormulaError(OUT_OF_RANGE)
        return number(float(expression))
    if expression.is_Atom and expression in _CONSTANTS:
        return _CONSTANTS[expression]
    if expression.is_Add:
        return _sum(expression)
    if expression.is_Mul or expression.is_Pow:
        return _product(expression)
    if isinstance(expression, sympy.Piecewise):
        branches = [pair.args for pair in expression.args if pair.expr is not sympy.nan]
        if any(pair.expr is sympy.nan for pair in expression.args[:-1]):
            raise FormulaError("Only the last branch of a Piecewise may be nan.")
        return Apply("piecewise", tuple(read(part) for branch in branches for part in branch))
    return _function(expression)


def _function(expression: sympy.Basic) -> Node:
    kind, arguments = expression.func, expression.args
    if kind is sympy.exp:
        return apply("pow", E, read(arguments[0]))
    if kind is sympy.ITE:
        return read(expression.to_nnf())
    if kind is sympy.acot:
        off_zero = apply("atan", read(1 / arguments[0])), apply("ne", read(arguments[0]), ZERO)
        return apply("piecewise", *off_zero, apply("div", PI, TWO), TRUE)
    if kind is sympy.LambertW and arguments[1:] == (-1,):
        return apply("lambertw_lower", read(arguments[0]))
    if kind is sympy.log and len(arguments) == 2:
        return apply("log", *map(read, arguments))
    if kind in _REWRITTEN:
        return FUNCTIONS[kind.__name__.lower()].build(*map(read, arguments))
    if kind in _OPERATIONS:
        return Apply(_OPERATIONS[kind], tuple(map(read, arguments)))
    what = expression if expression.is_Atom else kind.__name__
    raise FormulaError(f"SymPy's {what} is not supported in a real formula.")


def _sum(expression: sympy.Add) -> Node:
    terms = [read(term) for term in expression.as_ordered_terms()]
    if len(terms) == 2 and is_a(terms[0], "neg") and not is_a(terms[1], "neg"):
        terms.reverse()  # 1 - x, not -x + 1
    return summed(terms)


def _product(expression: sympy.Expr) -> Node:
    factors = expression.as_ordered_factors()
    above: list[Node] = []
    below: list[Node] = []
    negative = False
    signs = {factor.args[0] for factor in factors if factor.func is sympy.sign}
    roots = {base for factor in factors if (base := _odd_root_base(factor)) in signs}
    for factor in factors:
        if factor.is_Rational or factor.is_Float:
            negative ^= bool(factor < 0)
            top, bottom = abs(factor).as_numer_denom()
            above += [read(top)] if top != 1 else []
            below += [read(bottom)] if bottom != 1 else []
        elif factor.is_Pow:
            base, exponent = factor.args
            if _odd_root_base(factor) in roots:
                base = base.args[0]  # sign(u) |u|^(1/3) is how a real root is written in SymPy
            if exponent.is_Number and exponent < 0:
                below.append(_power(base, -exponent))
            else:
                above.append(_power(base, exponent))
        elif not (factor.func is sympy.sign and factor.args[0] in roots):
            above.append(read(factor))
    result = joined("mul", above or [ONE])
    if below:
        result = apply("div", result, joined("mul", below))
    return apply("neg", result) if negative else result


def _odd_root_base(factor: sympy.Expr) -> sympy.Expr | None:
    if factor.is_Pow and factor.base.func is sympy.Abs and factor.exp.is_Rational:
        return factor.base.args[0] if factor.exp.p % 2 and factor.exp.q % 2 else None
    return None


def _power(base: sympy.Expr, exponent: sympy.Expr) -> Node:
    if base.is_number and base.is_negative and exponent.is_Rational and exponent.q > 1:
        raise FormulaError("In SymPy, a root of a negative number is not real.")
    if exponent == 1:
        return read(base)
    if exponent == sympy.S.Half:
        return apply("sqrt", read(base))
    if exponent == sympy.Rational(1, 3):
        return apply("cbrt", read(base))
    return apply("pow", read(base), read(exponent))
