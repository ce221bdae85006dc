"""The normal form of sums and products, which tidying and simplifying share.

3x²/(2x) is the Product with coefficient 3/2 and powers x² and x⁻¹. A base may stand both above
and below the bar, so the form still knows its holes. Only `Product.cancelled` fills them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from algebench_widgets.formula.algebra.rationals import MOST_BITS, bits
from algebench_widgets.formula.build import (
    ONE,
    ZERO,
    apply,
    is_a,
    is_whole,
    joined,
    number,
    signed,
    summed,
)
from algebench_widgets.formula.tree import Node, Numeral, Operation, Symbol

Power = tuple[Node, Fraction]

UNIT = Fraction(1)
_ROOTS: dict[Fraction, Operation] = {Fraction(1, 2): "sqrt", Fraction(1, 3): "cbrt"}


@dataclass(frozen=True, slots=True)
class Product:
    """A rational number times powers of parts that are left as they are."""

    coefficient: Fraction = UNIT
    powers: tuple[Power, ...] = ()
    decimal: bool = False  # write the coefficient as 0.5, not 1/2

    @classmethod
    def of(cls, node: Node) -> "Product":
        """Open the signs, products, quotients and whole powers at the top of a tree."""
        coefficient, decimal = UNIT, False
        powers: list[Power] = []
        stack = [(node, UNIT)]
        while stack:
            part, side = stack.pop()
            if is_a(part, "neg", "mul"):
                coefficient *= -1 if part.operation == "neg" else 1
                stack.extend((factor, side) for factor in reversed(part.arguments))
            elif is_a(part, "div") and side > 0:  # turning a lower fraction over fills its gaps
                stack += [(part.arguments[1], -side), (part.arguments[0], side)]
            elif (
                isinstance(part, Numeral)
                and "e" not in part.text
                and (side > 0 or part.value)
                and bits(coefficient) < MOST_BITS
            ):
                coefficient *= part.value if side > 0 else 1 / part.value
                decimal |= "." in part.text
            elif is_a(part, "pow") and is_whole(exponent := part.arguments[1]):
                powers.append((part.arguments[0], side * exponent.value))
            else:
                powers.append((part, side))
        return cls(coefficient, _merged(powers), decimal)

    def __mul__(self, other: "Product") -> "Product":
        powers = _merged((*self.powers, *other.powers))
        return Product(self.coefficient * other.coefficient, powers, self.decimal or other.decimal)

    def scaled(self, factor: Fraction | int) -> "Product":
        return Product(self.coefficient * factor, self.powers, self.decimal)

    def cancelled(self) -> "Product":
        """Without the factors that stand both above and below. This can fill a hole."""
        net: dict[Node, Fraction] = {}
        for base, exponent in self.powers:
            net[base] = net[base] + exponent if base in net else exponent
        if len(net) == len(self.powers):
            return self
        kept = tuple((base, net[base]) for base, own in self.powers if own * net[base] > 0)
        return replace(self, powers=kept)

    def tree(self) -> Node:
        """One fraction at most, with its sign outside and its factors in textbook order."""
        if not self.coefficient:
            return ZERO
        size = abs(self.coefficient)
        if self.decimal and bits(size) < MOST_BITS and Fraction(repr(float(size))) == size:
            above, below = [number(float(size))], []
        else:
            above, below = [number(size.numerator)], [number(size.denominator)]
        for base, exponent in sorted(self.powers, key=_rank):
            (above if exponent > 0 else below).append(_raised(base, abs(exponent)))
        top, bottom = (
            joined("mul", [part for part in side if part != ONE] or [ONE])
            for side in (above, below)
        )
        return signed(self.coefficient < 0, top if bottom == ONE else apply("div", top, bottom))


Sum = tuple[Product, ...]


def collected(terms: Iterable[Product]) -> Sum:
    """With like terms added up where the first of them stood, and those that come to 0 dropped."""
    like: dict[frozenset[Power], Product] = {}
    for term in terms:
        key = frozenset(term.powers)
        if first := like.get(key):
            like[key] = replace(first, coefficient=first.coefficient + term.coefficient)
        else:
            like[key] = term
    return tuple(term for term in like.values() if term.coefficient)


def sum_tree(terms: Iterable[Product]) -> Node:
    return summed([term.tree() for term in terms] or [ZERO])


def positive_first(terms: Sum) -> Sum:
    """1 - x, not -x + 1."""
    is_swapped = len(terms) == 2 and terms[0].coefficient < 0 < terms[1].coefficient
    return terms[::-1] if is_swapped else terms


def _merged(powers: Iterable[Power]) -> tuple[Power, ...]:
    """Add the exponents of a base on each side of the bar."""
    exponents: dict[tuple[Node, bool], Fraction] = {}
    for base, exponent in powers:
        key = (base, exponent > 0)
        exponents[key] = exponents[key] + exponent if key in exponents else exponent
    return tuple((base, exponent) for (base, _), exponent in exponents.items() if exponent)


def _rank(power: Power) -> int:
    """Textbook order: constants, letters and their powers, brackets, then functions."""
    factor = power[0]
    base = factor.arguments[0] if is_a(factor, "pow") else factor
    if isinstance(factor, Numeral) or is_a(base, "pi"):
        return 0
    return 1 if isinstance(base, Symbol) else 2 if is_a(base, "add", "sub") else 3


def _raised(base: Node, exponent: Fraction) -> Node:
    if exponent == 1:
        return base
    if exponent in _ROOTS:
        return apply(_ROOTS[exponent], base)
    return apply("pow", base, number(exponent))
