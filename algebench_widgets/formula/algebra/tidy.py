"""Arithmetic on trees that tidies as it goes: numbers are collected, and 0 and 1 vanish.

Nothing is cancelled across a fraction bar unless `cancelled` is asked to. A term that comes to 0
does take its gaps with it; `tidied` alone keeps even those.
"""

from algebench_widgets.formula.algebra import structure
from algebench_widgets.formula.algebra.normal import (
    Product,
    Sum,
    collected,
    positive_first,
    sum_tree,
)
from algebench_widgets.formula.algebra.rationals import exact_value
from algebench_widgets.formula.build import ONE, ZERO, E, apply, is_a, is_whole
from algebench_widgets.formula.tree import Apply, Node
from algebench_widgets.formula.walk import bottom_up, fold, symbols_of

# fmt: off
_DEFINED_EVERYWHERE = frozenset({
    "pi", "e", "add", "sub", "neg", "mul", "min", "max", "cbrt", "abs", "sign", "floor", "ceil",
    "exp", "sin", "cos", "atan", "acot", "sinh", "cosh", "tanh", "sech", "asinh", "erf", "erfc",
})
# fmt: on


def times(*factors: Node) -> Node:
    return Product.of(Apply("mul", factors)).tree()


def over(top: Node, bottom: Node) -> Node:
    return Product.of(apply("div", top, bottom)).tree()


def negated(node: Node) -> Node:
    return Product.of(node).scaled(-1).tree()


def cancelled(node: Node) -> Node:
    """A fraction without its common factors. This can fill a hole."""
    return Product.of(node).cancelled().tree()


def plus(*terms: Node, distribute: bool = False) -> Node:
    """A sum with like terms collected. To `distribute` is to open 2(x - 3) as well."""
    return sum_tree(as_sum(Apply("add", terms), distribute=distribute))


def minus(left: Node, right: Node) -> Node:
    return sum_tree(positive_first(as_sum(apply("sub", left, right), distribute=True)))


def power(base: Node, exponent: Node) -> Node:
    if exponent == ZERO:
        return ONE
    return base if exponent == ONE else apply("pow", base, exponent)


def as_sum(node: Node, *, distribute: bool = False) -> Sum:
    """The normal form of the top of a tree, with like terms collected."""
    found: list[Product] = []
    stack = [Product.of(node)]
    while stack:
        term = stack.pop()
        bracket, exponent = term.powers[0] if len(term.powers) == 1 else (ONE, 1)
        opens = abs(term.coefficient) == 1 or (distribute and not term.decimal)
        if opens and exponent == 1 and is_a(bracket, "add", "sub"):
            for sign, inner in reversed(structure.terms(bracket)):
                stack.append(Product.of(inner).scaled(sign * term.coefficient))
        else:
            found.append(term)
    return collected(found)


def tidied(node: Node) -> Node:
    """The same function on the same domain, without 1x, + -3, x^1, 2·3 or like terms.

    >>> from algebench_widgets.formula import parse_expression, to_text
    >>> to_text(tidied(parse_expression("1x^2/x + -3 + 0x + 2^2")))
    'x^2/x + 1'
    """
    return fold(node, _tidied)


def _tidied(node: Node, arguments: list[Node]) -> Node:
    if not isinstance(node, Apply):
        return node
    written = Apply(node.operation, tuple(arguments))
    neat: Node = written
    if written.operation == "pow":
        lost = set(symbols_of(node.arguments[1])) - set(symbols_of(arguments[1]))
        if lost and arguments[0] != E:  # under an exponent that varies, the base must be positive
            return apply("pow", arguments[0], node.arguments[1])
        value, is_decimal = exact_value(written), Product.of(arguments[0]).decimal
        is_short = value is not None and len(str(value)) <= 12  # 10^23 reads better as it is
        neat = Product(value, (), is_decimal).tree() if value and is_short else power(*arguments)
    elif written.operation in ("add", "sub", "neg", "mul", "div"):
        is_sum = written.operation in ("add", "sub")
        neat = plus(written) if is_sum else times(written)
    return neat if neat == written or _gaps(neat) >= _gaps(written) else written


def _gaps(node: Node) -> set[Node]:
    """The parts that may leave a tree undefined: divisors as 1/u, and the likes of ln u."""
    gaps: set[Node] = set()
    for part in bottom_up(node):
        if is_a(part, "div"):
            divisor = Product.of(part.arguments[1])
            bases = [base for base, _ in divisor.powers] if divisor.coefficient else [ZERO]
            gaps.update(apply("div", ONE, base) for base in bases)
        elif isinstance(part, Apply) and part.operation not in _DEFINED_EVERYWHERE:
            is_whole_power = part.operation == "pow" and is_whole(part.arguments[1])
            if not is_whole_power and exact_value(part) is None:
                gaps.add(part)
    return gaps
