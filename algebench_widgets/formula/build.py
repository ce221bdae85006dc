"""Make and recognise small trees."""

import math
from fractions import Fraction
from numbers import Integral
from typing import TypeGuard

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.tree import Apply, Node, Numeral, Operation

ZERO, ONE, TWO = Numeral("0"), Numeral("1"), Numeral("2")
PI, E, TRUE = Apply("pi"), Apply("e"), Apply("true")

COMPARISONS: frozenset[Operation] = frozenset({"lt", "le", "gt", "ge", "eq", "ne"})
CONDITIONS: frozenset[Operation] = COMPARISONS | {"and", "or", "not", "true"}


def apply(operation: Operation, *arguments: Node) -> Apply:
    return Apply(operation, arguments)


def is_a(node: Node, *operations: Operation) -> TypeGuard[Apply]:
    return isinstance(node, Apply) and node.operation in operations


def is_condition(node: Node) -> bool:
    return isinstance(node, Apply) and node.operation in CONDITIONS


def is_whole(node: Node) -> TypeGuard[Numeral]:
    return isinstance(node, Numeral) and node.text.isdigit()


def number(value: float | Fraction) -> Node:
    """A tree for a number. A float becomes its shortest decimal, so 9.8 is exactly 49/5."""
    if value < 0:
        return apply("neg", number(-value))
    if isinstance(value, Integral):
        return Numeral(str(int(value)))
    if isinstance(value, Fraction):
        top, bottom = Numeral(str(value.numerator)), Numeral(str(value.denominator))
        return top if bottom == ONE else apply("div", top, bottom)
    if not math.isfinite(value):
        raise FormulaError(f"A formula cannot hold the number {value}.")
    return Numeral(repr(abs(float(value))).removesuffix(".0"))


def signed(negative: bool, node: Node) -> Node:
    return apply("neg", node) if negative else node


def joined(operation: Operation, parts: list[Node]) -> Node:
    """One flat sum, product, `and` or `or` of the parts, or the only part."""
    flat = [
        piece for part in parts for piece in (part.arguments if is_a(part, operation) else (part,))
    ]
    return flat[0] if len(flat) == 1 else Apply(operation, tuple(flat))


def summed(terms: list[Node]) -> Node:
    """A sum. A long one is flat, with `neg` terms, so that its length adds no depth."""
    if len(terms) == 2 and is_a(terms[1], "neg"):
        return apply("sub", terms[0], terms[1].arguments[0])
    return terms[0] if len(terms) == 1 else Apply("add", tuple(terms))


def indicator(condition: Node) -> Node:
    return apply("piecewise", ONE, condition, ZERO, TRUE)
