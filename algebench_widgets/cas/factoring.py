"""A small formula as one product of factors, so that its sign can be read off.

Whatever is not plain arithmetic, such as e^x, counts as a letter. The result equals the formula
wherever that is defined. It is quick enough to need no worker, because large input is left alone.
The factoring in `algebra/rings.py` cannot serve: its terms and its budget are the worker's global
state, while this runs in the caller's threads.
"""

from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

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

if TYPE_CHECKING:
    from flint import fmpq_mpoly

_ROOTS: tuple[Operation, ...] = ("sqrt", "cbrt", "abs")
_LARGEST_SIZE = 120
_MOST_LETTERS = 8
_HIGHEST_DEGREE = 16
_MOST_MONOMIALS = 60


class _TooLargeError(Exception):
    pass


class _Ratio(NamedTuple):
    top: "fmpq_mpoly"
    bottom: "fmpq_mpoly"


@lru_cache(maxsize=64)
def factored(node: Node, variable: str) -> Node | None:
    """None for a formula that does not suit. Each sum is ordered by its powers of `variable`."""
    if size_of(node) > _LARGEST_SIZE:
        return None
    letters = sorted(set(_letters(node)), key=lambda each: (each != Symbol(variable), repr(each)))
    if not 0 < len(letters) <= _MOST_LETTERS:
        return None
    from flint import fmpq_mpoly_ctx  # only a page with questions needs it outside the worker

    ring = fmpq_mpoly_ctx.get(("letter", len(letters)), "lex")
    try:
        top, bottom = _ratio(node, dict(zip(letters, ring.gens(), strict=True)), ring.constant(1))
    except (_TooLargeError, ZeroDivisionError):
        return None
    # Nobody would leave (√x)² standing.
    if any(is_a(each, *_ROOTS) and n > 1 for each, n in zip(letters, top.degrees(), strict=True)):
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


def _ratio(node: Node, letters: dict[Node, "fmpq_mpoly"], one: "fmpq_mpoly") -> _Ratio:
    if node in letters:
        return _Ratio(letters[node], one)
    if isinstance(node, Numeral):
        return _Ratio(one * int(node.text), one)
    assert isinstance(node, Apply)
    (top, bottom), *rest = (_ratio(each, letters, one) for each in _operands(node))
    if node.operation == "neg":
        top = -top
    if exponent := _whole_power(node):
        base = _Ratio(top, bottom) if exponent > 0 else _Ratio(bottom, top)
        top, bottom, rest = one, one, [base] * abs(exponent)
    for other in rest:
        above, below = reversed(other) if node.operation == "div" else other
        if node.operation in ("add", "sub"):
            top = top * below + above * bottom * (1 if node.operation == "add" else -1)
        else:
            top *= above
        top, bottom = _in_lowest_terms(top, bottom * below)
    return _Ratio(top, bottom)


def _in_lowest_terms(top: "fmpq_mpoly", bottom: "fmpq_mpoly") -> _Ratio:
    if bottom.is_zero():
        raise ZeroDivisionError
    common = top.gcd(bottom)
    ratio = _Ratio(top / common, bottom / common)
    if any(len(each) > _MOST_MONOMIALS or each.total_degree() > _HIGHEST_DEGREE for each in ratio):
        raise _TooLargeError
    return ratio


def _product(polynomial: "fmpq_mpoly", letters: list[Node]) -> Node:
    lead, factors = polynomial.factor()
    sums = sorted(((_sum(factor, letters), count) for factor, count in factors), key=repr)
    coefficient = Fraction(str(lead))
    for index, (each, count) in enumerate(sums):
        if coefficient < 0 and count == 1 and is_a(each, "sub"):  # 1 - x, and not -(x - 1)
            coefficient, sums[index] = -coefficient, (Apply("sub", each.arguments[::-1]), 1)
    return times(number(coefficient), *(power(each, number(n)) for each, n in sums))


def _sum(polynomial: "fmpq_mpoly", letters: list[Node]) -> Node:
    def term(coefficient: object, exponents: tuple[int, ...]) -> Node:
        powers = (power(each, number(int(n))) for each, n in zip(letters, exponents, strict=True))
        return times(number(Fraction(str(coefficient))), *powers)

    return plus(*(term(coefficient, exponents) for exponents, coefficient in polynomial.terms()))
