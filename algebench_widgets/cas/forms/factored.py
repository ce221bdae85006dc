"""A small formula as one product of factors, so that its sign can be read off.

Whatever is not plain arithmetic, such as tan x or |x|, counts as a letter and stays as it was
written. The result equals the formula wherever that is defined.
"""

from fractions import Fraction
from math import prod

from flint import fmpq_mpoly

from algebench_widgets.cas.algebra.rings import Ring, TooLarge
from algebench_widgets.cas.algebra.terms import ONE, Term, make, num, total
from algebench_widgets.formula import (
    Apply,
    Node,
    Numeral,
    Operation,
    Symbol,
    exact_value,
    number,
    plus,
)
from algebench_widgets.formula.algebra.tidy import over, power, times
from algebench_widgets.formula.build import is_a, is_whole
from algebench_widgets.formula.walk import size_of

_ROOTS: tuple[Operation, ...] = ("sqrt", "cbrt", "abs")
# Beyond these, the product would be no easier to read than the formula.
_LARGEST_SIZE = 120
_MOST_LETTERS = 8
_HIGHEST_DEGREE = 16
_MOST_MONOMIALS = 60


def factored(tree: Node, variable: str) -> Node | None:
    x = Symbol(variable)
    letters = sorted(set(_letters(tree)), key=lambda each: (each != x, repr(each)))
    if size_of(tree) > _LARGEST_SIZE or not 0 < len(letters) <= _MOST_LETTERS:
        return None
    kernels = [make("letter", data=index) for index in range(len(letters))]
    try:
        term = _as_term(tree, dict(zip(letters, kernels, strict=True)))
        top, bottom = Ring(total(kernels)).lowest_terms(term)
    except (TooLarge, ZeroDivisionError):
        return None
    if any(len(p) > _MOST_MONOMIALS or p.total_degree() > _HIGHEST_DEGREE for p in (top, bottom)):
        return None
    # Nobody would leave (√x)² standing.
    if any(is_a(u, *_ROOTS) and n > 1 for u, n in zip(letters, top.degrees(), strict=True)):
        return None
    return over(_product(top, letters), _product(bottom, letters))


def _whole_power(node: Apply) -> int | None:
    exponent = exact_value(node.arguments[1]) if node.operation == "pow" else None
    if exponent and exponent.denominator == 1 and abs(exponent) <= _HIGHEST_DEGREE:
        return int(exponent)
    return None


def _operands(node: Node) -> tuple[Node, ...]:
    if not isinstance(node, Apply):
        return ()
    if node.operation in ("add", "sub", "neg", "mul", "div"):
        return node.arguments
    return node.arguments[:1] if _whole_power(node) else ()


def _letters(node: Node) -> list[Node]:
    # A decimal stays as it was typed, and is not turned into a fraction.
    if is_whole(node) and len(node.text) < 10:
        return []
    operands = _operands(node)
    return [letter for each in operands for letter in _letters(each)] if operands else [node]


def _as_term(node: Node, kernels: dict[Node, Term]) -> Term:
    if node in kernels:
        return kernels[node]
    if isinstance(node, Numeral):
        return num(int(node.text))
    assert isinstance(node, Apply)
    parts = [_as_term(each, kernels) for each in _operands(node)]
    match node.operation:
        case "add":
            return total(parts)
        case "sub" | "neg":
            return total(parts[:-1]) - parts[-1]
        case "div":
            return parts[0] / parts[1]
    return prod(parts, start=ONE) ** (_whole_power(node) or 1)


def _product(polynomial: fmpq_mpoly, letters: list[Node]) -> Node:
    lead, factors = polynomial.factor()
    sums = sorted(((_sum(factor, letters), count) for factor, count in factors), key=repr)
    coefficient = Fraction(str(lead))
    for index, (each, count) in enumerate(sums):
        if coefficient < 0 and count == 1 and is_a(each, "sub"):  # 1 - x, and not -(x - 1)
            coefficient, sums[index] = -coefficient, (Apply("sub", each.arguments[::-1]), 1)
    return times(number(coefficient), *(power(each, number(n)) for each, n in sums))


def _sum(polynomial: fmpq_mpoly, letters: list[Node]) -> Node:
    def term(coefficient: object, exponents: tuple[int, ...]) -> Node:
        powers = (power(each, number(int(n))) for each, n in zip(letters, exponents, strict=True))
        return times(number(Fraction(str(coefficient))), *powers)

    return plus(*(term(coefficient, exponents) for exponents, coefficient in polynomial.terms()))
