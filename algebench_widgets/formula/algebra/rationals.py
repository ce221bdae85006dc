"""Work out plain arithmetic on numerals exactly."""

from fractions import Fraction

from algebench_widgets.formula.tree import Node, Numeral, Symbol
from algebench_widgets.formula.walk import fold

MOST_BITS = 1_000  # about 300 digits: past this, arithmetic is left as it was written


def exact_value(node: Node) -> Fraction | None:
    """The value of plain arithmetic on numerals, unless it is undefined or enormous."""
    return fold(node, _exact)


def integer_value(node: Node) -> int | None:
    value = exact_value(node)
    return int(value) if value is not None and value.denominator == 1 else None


def _exact(node: Node, arguments: list[Fraction | None]) -> Fraction | None:
    if isinstance(node, Numeral):
        return node.value
    values = [value for value in arguments if value is not None]
    if isinstance(node, Symbol) or len(values) < len(arguments):
        return None
    if sum(map(bits, values)) > MOST_BITS:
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
            small = bits(base) * abs(exponent) <= MOST_BITS
            return base**exponent.numerator if small else None
    return None


def bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()
