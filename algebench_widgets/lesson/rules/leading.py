"""The power of x that a formula imitates near 0, such as x^2 for x^3/(e^x - 1).

It is read off the tree by the standard small-argument rules, and then confirmed on the curve.
"""

from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np

from algebench_widgets.formula import Apply, Node, Numeral, Symbol, exact_value
from algebench_widgets.formula.algebra.structure import exponent, mentions, product, terms
from algebench_widgets.formula.build import ONE
from algebench_widgets.lesson.curve import Curve

_LIKE_THEIR_ARGUMENT = ("sin", "tan", "sinh", "tanh", "asin", "atan", "asinh", "atanh")
_HIGHEST_POWER = 6


@dataclass(frozen=True)
class _Monomial:
    """coefficient × the constants to their powers × x^order."""

    coefficient: Fraction = Fraction(1)
    order: int = 0
    constants: dict[Node, int] = field(default_factory=dict)

    def __mul__(self, other: "_Monomial") -> "_Monomial":
        both = {**self.constants, **other.constants}
        powers = {c: self.constants.get(c, 0) + other.constants.get(c, 0) for c in both}
        kept = {constant: power for constant, power in powers.items() if power}
        return _Monomial(self.coefficient * other.coefficient, self.order + other.order, kept)

    def __pow__(self, power: int) -> "_Monomial":
        constants = {constant: each * power for constant, each in self.constants.items()}
        return _Monomial(self.coefficient**power, self.order * power, constants)


class _UnknownError(Exception):
    """No rule applies, or the leading terms cancel."""


def leading_term(curve: Curve, width: float) -> Node | None:
    """c·x^n with n ≥ 1, if the curve is seen to follow it close to 0 in a view this wide."""
    try:
        monomial = _leading(curve.tree, curve.variable)
    except _UnknownError:
        return None
    if not 1 <= monomial.order <= _HIGHEST_POWER:
        return None
    tree = _as_tree(monomial, curve.variable)
    near = width * np.array([1e-3, 1e-4])
    with np.errstate(all="ignore"):
        error = np.abs(curve(near) / curve.of(tree)(near) - 1)
    return tree if (error < [0.1, 0.01]).all() else None


def _leading(node: Node, variable: str) -> _Monomial:
    if value := exact_value(node):
        return _Monomial(value)
    match node:
        case Symbol(name) if name == variable:
            return _Monomial(order=1)
        case Apply("neg", (inner,)):
            return _Monomial(Fraction(-1)) * _leading(inner, variable)
        case Apply("mul", arguments):
            found = _Monomial()
            for argument in arguments:
                found *= _leading(argument, variable)
            return found
        case Apply("div", (above, below)):
            return _leading(above, variable) * _leading(below, variable) ** -1
        case Apply("pow", (base, power)) if (n := exact_value(power)) in range(-9, 10):
            return _leading(base, variable) ** int(n or 0)
    if not mentions(node, variable):
        return _Monomial(constants={node: 1})
    if isinstance(node, Apply) and node.operation in ("add", "sub"):
        return _of_sum(node, variable)
    return _of_function(node, variable)


def _of_function(node: Node, variable: str) -> _Monomial:
    match node:
        case Apply(operation, (inner,)) if operation in _LIKE_THEIR_ARGUMENT:
            return _small(inner, variable)
        case Apply("ln", (inner,)) if (1, ONE) in terms(inner) and len(terms(inner)) == 2:
            sign, term = next((part for part in terms(inner) if part != (1, ONE)), (1, ONE))
            return _Monomial(Fraction(sign)) * _small(term, variable)
    _excess_over_one(node, variable)
    return _Monomial()


def _excess_over_one(node: Node, variable: str) -> _Monomial:
    """The leading term of node - 1, for a function that starts at 1."""
    if power := exponent(node, variable):
        return _small(power, variable)
    if isinstance(node, Apply) and node.operation in ("cos", "cosh"):
        half = Fraction(1 if node.operation == "cosh" else -1, 2)
        return _Monomial(half) * _small(node.arguments[0], variable) ** 2
    raise _UnknownError


def _of_sum(node: Node, variable: str) -> _Monomial:
    parts = terms(node)
    for sign, term in parts:
        if len(parts) == 2 and (-sign, ONE) in parts and _starts_at_one(term, variable):
            return _Monomial(Fraction(sign)) * _excess_over_one(term, variable)
    each = [_Monomial(Fraction(sign)) * _leading(term, variable) for sign, term in parts]
    first, *others = [m for m in each if m.order == min(other.order for other in each)]
    coefficient = sum((m.coefficient for m in others), first.coefficient)
    if coefficient == 0 or any(m.constants != first.constants for m in others):
        raise _UnknownError
    return _Monomial(coefficient, first.order, first.constants)


def _starts_at_one(node: Node, variable: str) -> bool:
    is_cosine = isinstance(node, Apply) and node.operation in ("cos", "cosh")
    return is_cosine or exponent(node, variable) is not None


def _small(node: Node, variable: str) -> _Monomial:
    monomial = _leading(node, variable)
    if monomial.order <= 0:
        raise _UnknownError
    return monomial


def _as_tree(monomial: _Monomial, variable: str) -> Node:
    size = abs(monomial.coefficient)
    parts: list[tuple[int, Node]] = [
        (1, Numeral(str(size.numerator))),
        (-1, Numeral(str(size.denominator))),
    ]
    for base, power in [*monomial.constants.items(), (Symbol(variable), monomial.order)]:
        raised = base if abs(power) == 1 else Apply("pow", (base, Numeral(str(abs(power)))))
        parts.append((1 if power > 0 else -1, raised))
    return product(parts) if monomial.coefficient > 0 else Apply("neg", (product(parts),))
