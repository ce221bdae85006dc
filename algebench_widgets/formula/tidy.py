"""Arithmetic on trees that tidies as it goes: numbers are collected, and 0 and 1 vanish."""

from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from typing import NamedTuple

from algebench_widgets.formula.build import ONE, ZERO, apply, is_a, is_whole, joined, number, summed
from algebench_widgets.formula.tree import Apply, Node, Numeral, Symbol
from algebench_widgets.formula.walk import fold

_MOST_BITS = 1_000


def exact_value(node: Node) -> Fraction | None:
    """The value of plain arithmetic on numerals, unless it is undefined or enormous."""
    return fold(node, _exact)


def _exact(node: Node, arguments: list[Fraction | None]) -> Fraction | None:
    if isinstance(node, Numeral):
        return node.value
    values = [value for value in arguments if value is not None]
    if isinstance(node, Symbol) or len(values) < len(arguments):
        return None
    if sum(map(_bits, values)) > _MOST_BITS:
        return None
    match node.operation, values:
        case "neg", [value]:
            return -value
        case "add", _:
            return sum(values, Fraction(0))
        case "sub", [left, right]:
            return left - right
        case "mul", [product, *rest]:
            for value in rest:
                product *= value
            return product
        case "div", [top, bottom] if bottom:
            return top / bottom
        case "pow", [base, exponent] if base and exponent.denominator == 1:
            small = _bits(base) * abs(exponent) <= _MOST_BITS
            return base**exponent.numerator if small else None
    return None


def _bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


def _coefficient(value: Fraction, decimal: bool) -> tuple[Node, Node]:
    """The top and bottom of a positive number, kept as a decimal if it was typed as one."""
    if decimal and _bits(value) < _MOST_BITS and Fraction(repr(float(value))) == value:
        return number(float(value)), ONE
    return number(value.numerator), number(value.denominator)


class _Term(NamedTuple):
    coefficient: Fraction
    decimal: bool  # the coefficient was typed with a point
    above: list[Node]
    below: list[Node]


def _split(node: Node) -> _Term:
    coefficient, decimal = Fraction(1), False
    above: list[Node] = []
    below: list[Node] = []
    stack = [(node, True)]
    while stack:
        part, on_top = stack.pop()
        if is_a(part, "neg", "mul"):
            coefficient *= -1 if part.operation == "neg" else 1
            stack.extend((factor, on_top) for factor in reversed(part.arguments))
        elif is_a(part, "div") and on_top:  # turning a lower fraction over would fill its gaps
            stack += [(part.arguments[1], False), (part.arguments[0], True)]
        elif (
            isinstance(part, Numeral)
            and "e" not in part.text
            and (on_top or part.value)
            and _bits(coefficient) < _MOST_BITS
        ):
            coefficient *= part.value if on_top else 1 / part.value
            decimal |= "." in part.text
        else:
            (above if on_top else below).append(part)
    return _Term(coefficient, decimal, above, below)


def _rank(factor: Node) -> int:
    """Textbook order: constants, letters and their powers, brackets, then functions."""
    base = factor.arguments[0] if is_a(factor, "pow") else factor
    if isinstance(factor, Numeral) or is_a(base, "pi"):
        return 0
    return 1 if isinstance(base, Symbol) else 2 if is_a(base, "add", "sub") else 3


def _counted(factors: list[Node]) -> Counter[Node]:
    """How often each base is a factor."""
    counts: Counter[Node] = Counter()
    for factor in factors:
        if is_a(factor, "pow") and is_whole(exponent := factor.arguments[1]):
            counts[factor.arguments[0]] += int(exponent.text)
        else:
            counts[factor] += 1
    return counts


def _powers(counts: Counter[Node]) -> list[Node]:
    return sorted((power(base, number(count)) for base, count in counts.items()), key=_rank)


def _assemble(coefficient: Fraction, decimal: bool, above: list[Node], below: list[Node]) -> Node:
    if not coefficient:
        return ZERO
    top, bottom = (
        joined(
            "mul", [part for part in (lead, *_powers(_counted(factors))) if part != ONE] or [ONE]
        )
        for lead, factors in zip(
            _coefficient(abs(coefficient), decimal), (above, below), strict=True
        )
    )
    result = top if bottom == ONE else apply("div", top, bottom)
    return apply("neg", result) if coefficient < 0 else result


def times(*factors: Node) -> Node:
    return _assemble(*_split(Apply("mul", factors)))


def over(top: Node, bottom: Node) -> Node:
    return _assemble(*_split(apply("div", top, bottom)))


def negated(node: Node) -> Node:
    return _assemble(*_split(apply("neg", node)))


def cancelled(node: Node) -> Node:
    """A fraction without its common factors. This can fill a hole."""
    coefficient, decimal, above, below = _split(node)
    top, bottom = _counted(above), _counted(below)
    common = top & bottom
    return _assemble(coefficient, decimal, _powers(top - common), _powers(bottom - common))


def plus(*terms: Node, distribute: bool = False) -> Node:
    """A sum with like terms collected. To `distribute` is to open 2(x - 3) as well."""
    collected: dict[Hashable, _Term] = {}
    stack = [(term, Fraction(1)) for term in reversed(terms)]
    while stack:
        term, sign = stack.pop()
        coefficient, decimal, above, below = _split(term)
        coefficient *= sign
        inner = above[0] if len(above) == 1 and not below else ONE
        if is_a(inner, "add", "sub") and (abs(coefficient) == 1 or (distribute and not decimal)):
            for index, part in reversed(list(enumerate(inner.arguments))):
                is_subtracted = inner.operation == "sub" and index == 1
                stack.append((part, -coefficient if is_subtracted else coefficient))
        else:
            key = (frozenset(_counted(above).items()), frozenset(_counted(below).items()))
            like = collected.get(key, _Term(Fraction(0), decimal, above, below))
            collected[key] = like._replace(coefficient=like.coefficient + coefficient)
    kept = [_assemble(*term) for term in collected.values() if term.coefficient]
    return summed(kept or [ZERO])


def minus(left: Node, right: Node) -> Node:
    difference = plus(left, apply("neg", right), distribute=True)
    if is_a(difference, "add") and len(difference.arguments) == 2:
        first, second = difference.arguments
        if is_a(first, "neg"):
            return summed([second, first])  # 1 - x, not -x + 1
    return difference


def power(base: Node, exponent: Node) -> Node:
    if exponent == ZERO:
        return ONE
    return base if exponent == ONE else apply("pow", base, exponent)
