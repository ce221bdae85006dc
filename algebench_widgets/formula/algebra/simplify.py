"""Simplify a tree as a student would.

Unlike tidying, this cancels: the result equals the tree wherever that is defined, and may be
defined in more places. Take the domain from the tree as it was.
"""

from fractions import Fraction
from functools import lru_cache

from algebench_widgets.formula.algebra.known_values import FALSE, known_value
from algebench_widgets.formula.algebra.normal import UNIT, Product, Sum
from algebench_widgets.formula.algebra.structure import is_restricted
from algebench_widgets.formula.algebra.sums import (
    added,
    atom,
    constant,
    multiple_of,
    multiplied,
    raised,
    written,
)
from algebench_widgets.formula.build import TRUE, E, apply, is_a
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.tree import Apply, Node, Numeral, Symbol
from algebench_widgets.formula.walk import fold

_MOST_TERMS = 64  # a product that would open into more keeps its brackets


@lru_cache(maxsize=4096)
def simplified(node: Node) -> Node:
    """With like terms collected, factors cancelled, surds reduced and famous values put in."""
    return written(normal_form(node))


def expanded(node: Node, *, powers: bool = True) -> Node:
    """Simplified, with brackets multiplied out. Without `powers`, (x - 1)² stays."""
    return written(fold(node, _expanded_with_powers if powers else _expanded))


def normal_form(node: Node) -> Sum:
    """The terms of `simplified(node)`."""
    return fold(node, _normal)


def unrestricted(node: Node) -> Node:
    """Without any restriction, at any depth, and simplified if that makes it shorter."""

    def bare(part: Node, arguments: list[Node]) -> Node:
        if not isinstance(part, Apply):
            return part
        return arguments[0] if is_restricted(part) else Apply(part.operation, tuple(arguments))

    plain = fold(node, bare)
    forms = (simplified(plain), expanded(plain, powers=False), plain)
    return min(forms, key=lambda form: len(to_text(form)))


def _normal(node: Node, parts: list[Sum]) -> Sum:
    if isinstance(node, Numeral):
        return constant(node.value)
    if isinstance(node, Symbol) or not parts:
        return atom(node)
    match node.operation:
        case "add":
            return added(parts)
        case "sub":
            return added([parts[0], multiplied(constant(-1), parts[1])])
        case "neg":
            return multiplied(constant(-1), parts[0])
        case "mul":
            return multiplied(*parts)
        case "div":
            return multiplied(parts[0], raised(parts[1], -UNIT))
        case "sqrt" | "cbrt":
            return raised(parts[0], Fraction(1, 2 if node.operation == "sqrt" else 3))
        case "exp" | "pow":
            base = atom(E) if node.operation == "exp" else parts[0]
            exponent = multiple_of(parts[-1])
            if exponent is not None:
                return raised(base, exponent)
            return atom(apply("pow", written(base), written(parts[-1])))
        case "piecewise":
            for value, condition in zip(parts[::2], parts[1::2], strict=True):
                if condition == atom(TRUE):
                    return value
                if condition != atom(FALSE):
                    break
    call = Apply(node.operation, tuple(map(written, parts)))
    known = known_value(call, parts)
    return atom(call) if known is None else known


def _expanded(node: Node, parts: list[Sum]) -> Sum:
    if is_a(node, "mul"):
        return _opened(parts)
    # (x + 1)/x opens, and (x + 1)/(x - 1)² does not.
    if is_a(node, "div") and len(parts[1]) == 1 and not _has_bracket(parts[1][0]):
        return _opened([parts[0], raised(parts[1], -UNIT)])
    return _normal(node, parts)


def _expanded_with_powers(node: Node, parts: list[Sum]) -> Sum:
    exponent = multiple_of(parts[1]) if is_a(node, "pow") and len(parts[0]) > 1 else None
    if exponent is not None and exponent in range(1, _MOST_TERMS):
        return _opened([parts[0]] * int(exponent))
    return _expanded(node, parts)


def _has_bracket(term: Product) -> bool:
    return any(is_a(base, "add", "sub") for base, _ in term.powers)


def _opened(factors: list[Sum]) -> Sum:
    result = constant(1)
    for factor in factors:
        if len(result) * len(factor) > _MOST_TERMS:
            return multiplied(*factors)
        result = added(multiplied((left,), (right,)) for left in result for right in factor)
    return result
