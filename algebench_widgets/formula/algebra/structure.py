"""Read a tree as it is written: its terms, its factors, its degree and its restriction."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import TypeGuard

from algebench_widgets.formula.algebra.rationals import integer_value
from algebench_widgets.formula.build import ONE, is_a, joined
from algebench_widgets.formula.tree import Apply, Node, Symbol
from algebench_widgets.formula.walk import fold

WAVES = frozenset({"sin", "cos"})
CIRCULAR = WAVES | {"tan", "cot", "sec", "csc"}
PIECEWISE = frozenset({"abs", "min", "max", "piecewise", "sign", "floor", "ceil", "mod"})


def walk(node: Node) -> Iterator[Node]:
    """Every part of a tree, outermost first, as often as it is written."""
    yield node
    if isinstance(node, Apply):
        for argument in node.arguments:
            yield from walk(argument)


def mentions(node: Node, name: str) -> bool:
    if isinstance(node, Apply):
        return any(mentions(argument, name) for argument in node.arguments)
    return isinstance(node, Symbol) and node.name == name


def applied(node: Node, variable: str) -> list[Apply]:
    """Every operation that acts on the variable, outermost first."""
    found: list[Apply] = []

    def visit(part: Node, below: list[bool]) -> bool:
        if isinstance(part, Apply) and any(below):
            found.append(part)
        return any(below) or part == Symbol(variable)

    fold(node, visit)
    return found[::-1]


def terms(node: Node, sign: int = 1) -> list[tuple[int, Node]]:
    """The terms of a sum, each with its sign."""
    match node:
        case Apply("add", arguments):
            return [term for argument in arguments for term in terms(argument, sign)]
        case Apply("sub", (left, right)):
            return terms(left, sign) + terms(right, -sign)
        case Apply("neg", (inner,)):
            return terms(inner, -sign)
    return [(sign, node)]


def factors(node: Node, power: int = 1) -> list[tuple[int, Node]]:
    """The factors of a product, its sign aside: power 1 above the bar and -1 below."""
    match node:
        case Apply("mul", arguments):
            return [factor for argument in arguments for factor in factors(argument, power)]
        case Apply("div", (above, below)):
            return factors(above, power) + factors(below, -power)
        case Apply("neg", (inner,)):
            return factors(inner, power)
    return [(power, node)]


def is_negated(node: Node) -> bool:
    """The sign that `factors` leaves aside."""
    if not is_a(node, "neg", "mul", "div"):
        return False
    return (sum(map(is_negated, node.arguments)) + (node.operation == "neg")) % 2 == 1


def product(parts: Sequence[tuple[int, Node]]) -> Node:
    """The inverse of `factors`."""

    def side(power: int) -> Node:
        found = tuple(node for its_power, node in parts if its_power == power and node != ONE)
        return Apply("mul", found) if len(found) > 1 else next(iter(found), ONE)

    return side(1) if side(-1) == ONE else Apply("div", (side(1), side(-1)))


def total(parts: Sequence[tuple[int, Node]]) -> Node:
    """The inverse of `terms`, for one term or more."""
    (sign, first), *rest = parts
    start = first if sign > 0 else Apply("neg", (first,))
    return reduce(
        lambda sum_, term: Apply("add" if term[0] > 0 else "sub", (sum_, term[1])), rest, start
    )


def degree(node: Node, variable: str) -> int | None:
    """The degree of a polynomial as written, before anything cancels; None for other formulas."""
    if not mentions(node, variable):
        return 0
    if not isinstance(node, Apply):
        return 1
    found = [degree(argument, variable) for argument in node.arguments]
    known = [each for each in found if each is not None]
    if len(known) < len(found):
        return None
    match node.operation:
        case "add" | "sub" | "neg":
            return max(known)
        case "mul":
            return sum(known)
        case "div" if not mentions(node.arguments[1], variable):
            return known[0]
        case "pow" if (power := integer_value(node.arguments[1])) is not None and power >= 0:
            return known[0] * power
    return None


def is_rational(node: Node, variable: str) -> bool:
    """Whether the formula is built from the variable by arithmetic alone."""
    return all(
        part.operation in ("add", "sub", "neg", "mul", "div")
        or (part.operation == "pow" and integer_value(part.arguments[1]) is not None)
        for part in applied(node, variable)
    )


def exponent(node: Node, variable: str) -> Node | None:
    """u, if the node is the exponential e^u or a^(u / ln a) of the variable."""
    match node:
        case Apply("exp", (power,)) | Apply("pow", (Apply("e"), power)) if mentions(
            power, variable
        ):
            return power
        case Apply("pow", (base, power)) if mentions(power, variable):
            if not mentions(base, variable):
                return Apply("mul", (power, Apply("ln", (base,))))
    return None


def is_wave(node: Node, variable: str) -> bool:
    """Whether the node is a sine or cosine of the variable."""
    return isinstance(node, Apply) and node.operation in WAVES and mentions(node, variable)


def core(node: Node, variable: str) -> Node:
    """What is left of a·g(x) + b without the constants: g(x)."""
    moving = [term for _, term in terms(node) if mentions(term, variable)]
    if len(moving) != 1:
        return node
    inner = product([part for part in factors(moving[0]) if mentions(part[1], variable)])
    return inner if inner == node else core(inner, variable)


def split_restriction(node: Node) -> tuple[Node, Node | None]:
    """`x^2, 0 <= x <= 2` as its body and its condition, which is None if there is none."""
    conditions: list[Node] = []
    while is_restricted(node):
        node, condition = node.arguments
        conditions.insert(0, condition)
    return node, joined("and", conditions) if conditions else None


def restricted(body: Node, condition: Node | None) -> Node:
    """The inverse of `split_restriction`."""
    return body if condition is None else Apply("piecewise", (body, condition))


def is_restricted(node: Node) -> TypeGuard[Apply]:
    """A restriction is a piecewise function with one branch."""
    return is_a(node, "piecewise") and len(node.arguments) == 2
