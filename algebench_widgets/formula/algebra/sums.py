"""Multiply and raise sums in normal form, cancelling as a student would, and write them out."""

import math
from collections.abc import Iterable
from fractions import Fraction

from algebench_widgets.formula.algebra.normal import (
    UNIT,
    Power,
    Product,
    Sum,
    collected,
    positive_first,
    sum_tree,
)
from algebench_widgets.formula.build import PI, ZERO, E, apply, number
from algebench_widgets.formula.tree import Node, Numeral, Symbol

_MOST_BITS = 400  # a power of a number with more than about 120 digits stays a power
_HIGHEST_ROOT = 4  # √8 becomes 2√2, but nobody does that to a fifth root
_HIGHEST_SURD_POWER = 8  # (√2)^15 is worked out, and higher powers stay
_EXACT_IN_A_FLOAT = 2**52


def constant(value: Fraction | int) -> Sum:
    return (Product(Fraction(value)),) if value else ()


def atom(node: Node, exponent: Fraction = UNIT) -> Sum:
    """A part that the algebra does not look into."""
    return (Product(UNIT, ((node, exponent),)),)


def multiple_of(terms: Sum, *powers: Power) -> Fraction | None:
    """c, if the sum is c times these powers. With none, the number that the sum is."""
    if not terms:
        return Fraction(0)
    return terms[0].coefficient if len(terms) == 1 and terms[0].powers == powers else None


def added(parts: Iterable[Sum]) -> Sum:
    return collected(term for terms in parts for term in terms)


def multiplied(*parts: Sum) -> Sum:
    """The product. A bracket is opened only where all else comes to a number."""
    result = Product()
    brackets: dict[Node, Sum] = {}
    for terms in parts:
        if not terms:
            return ()
        if len(terms) > 1:
            bracket = written(terms)
            brackets[bracket], terms = terms, atom(bracket)
        result *= terms[0]
    result = _surds_reduced(result.cancelled())
    match result.powers:
        case [(bracket, 1)] if bracket in brackets:
            return tuple(term.scaled(result.coefficient) for term in brackets[bracket])
    return (result,)


def _surds_reduced(term: Product) -> Product:
    """2^(3/2) is 2√2, and 1/√2 is √2/2."""
    coefficient, powers = term.coefficient, []
    for base, exponent in term.powers:
        if isinstance(base, Numeral) and abs(exponent) < _HIGHEST_SURD_POWER:
            coefficient *= base.value ** math.floor(exponent)
            exponent %= 1
        if exponent:
            powers.append((base, exponent))
    return Product(coefficient, tuple(powers))


def raised(terms: Sum, exponent: Fraction) -> Sum:
    if exponent in (0, 1):
        return terms if exponent else constant(1)
    if not terms:  # |0| stands for a 0 that no later step may divide by
        return () if exponent > 0 else atom(apply("abs", ZERO), exponent)
    if len(terms) == 1:
        lead, powers = _raised_number(terms[0].coefficient, exponent), terms[0].powers
        # The root of x² is not x, so only e, π and numbers may pass under a root.
        is_positive = all(base in (E, PI) or isinstance(base, Numeral) for base, _ in powers)
        if lead is not None and (is_positive or exponent.denominator == 1):
            return multiplied(lead, *(atom(base, inner * exponent) for base, inner in powers))
    return atom(written(terms), exponent)


def _raised_number(base: Fraction, exponent: Fraction) -> Sum | None:
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if bits * abs(exponent.numerator) > _MOST_BITS:
        return None
    value, degree = base**exponent.numerator, exponent.denominator
    if degree == 1 or value == 1:
        return constant(value)
    if degree > _HIGHEST_ROOT or (value < 0 and degree % 2 == 0):
        return None
    inside = abs(value.numerator) * value.denominator ** (degree - 1)
    outside = Fraction(-1 if value < 0 else 1, value.denominator)
    whole = round(inside ** (1 / degree)) if inside < _EXACT_IN_A_FLOAT else 0
    if whole**degree == inside:
        return constant(outside * whole)
    for prime in (2, 3, 5, 7):
        while inside % prime**degree == 0:
            inside, outside = inside // prime**degree, outside * prime
    root = atom(number(inside), Fraction(1, degree)) if inside > 1 else constant(1)
    return multiplied(constant(outside), root)


def written(terms: Sum) -> Node:
    """The tree of a sum: a polynomial by falling powers, and (1 + √5)/2 over one bar."""
    bases = {base for term in terms for base, _ in term.powers}
    if len(terms) > 2 and len(bases) == 1 and isinstance(next(iter(bases)), Symbol):
        terms = tuple(sorted(terms, key=lambda term: -sum(n for _, n in term.powers)))
    bottoms = {term.coefficient.denominator for term in terms}
    is_surd = len(terms) > 1 and all(isinstance(base, Numeral) for base in bases)
    if is_surd and len(bottoms) == 1 and 1 < (bottom := bottoms.pop()) < 10:
        return apply("div", written(tuple(term.scaled(bottom) for term in terms)), number(bottom))
    return sum_tree(map(_canonical, positive_first(terms)))


def _canonical(term: Product) -> Product:
    """Equal products are written alike: 0.03 x and 0.4, but 2x/5."""
    bottom = term.coefficient.denominator
    is_decimal = bottom % 5 == 0 and 10**60 % bottom == 0 and (bottom > 10 or not term.powers)
    return Product(term.coefficient, tuple(sorted(term.powers, key=_alphabetical)), is_decimal)


def _alphabetical(power: Power) -> tuple[int, str]:
    base = power[0]
    if isinstance(base, Numeral):
        return 0, base.text
    if isinstance(base, Symbol):
        return 0, ("~" if base.name in ("x", "t") else "") + base.name  # the variable comes last
    return 1 if base.operation in ("e", "pow") else 2, repr(base)
