r"""Write out a short \sum or \prod term by term."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from algebench_widgets.formula.algebra.rationals import exact_value
from algebench_widgets.formula.algebra.tidy import power
from algebench_widgets.formula.build import ONE, apply, is_a, is_whole, joined, number, summed
from algebench_widgets.formula.tree import Apply, Node, Symbol
from algebench_widgets.formula.walk import bottom_up, fold, size_of, substitute

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser

MAX_TERMS = 50
_MOST_PARTS = 2_000  # nodes in all the terms together
_USAGE = r"Give both bounds as whole numbers, as in \sum_{k=0}^{5}."


def written_out(parser: Parser) -> Node:
    sign = parser.take()
    bounds: dict[str, Node] = {}
    while parser.next.marks("_", "^"):
        side = parser.take().text
        if side in bounds:
            parser.fail(_USAGE, sign, parser.previous)
        if parser.next.marks("∞") or parser.peek(1).marks("∞"):
            parser.fail("An infinite series is not worked out. Give a last term.", sign)
        bounds[side] = parser.factor(bare=True)
    lower = bounds.get("_", ONE)
    if "^" not in bounds or not is_a(lower, "eq") or not isinstance(lower.arguments[0], Symbol):
        parser.fail(_USAGE, sign, parser.previous)
    index = lower.arguments[0].name
    first, last = exact_value(lower.arguments[1]), exact_value(bounds["^"])
    if first is None or last is None or first % 1 or last % 1 or last < first:
        parser.fail(_USAGE, sign, parser.previous)
    if last - first >= MAX_TERMS:
        parser.fail(f"At most {MAX_TERMS} terms can be written out.", sign, parser.previous)
    body = parser.term()
    if size_of(body) * (last - first + 1) > _MOST_PARTS:
        parser.fail("This is too long to write out term by term.", sign, parser.previous)
    for part in bottom_up(body):
        if isinstance(part, Symbol) and index in part.name.split("_")[1:]:
            parser.fail(f"The index {index} cannot be a subscript. Write out the terms.", sign)
    terms = [
        fold(substitute(body, {index: k}), _with_numbers_worked_out)
        for k in range(int(first), int(last) + 1)
    ]
    parser.note(f"The {'sum' if sign.text == 'sum' else 'product'} is written out term by term.")
    return summed(terms) if sign.text == "sum" else joined("mul", terms)


def _with_numbers_worked_out(node: Node, arguments: list[Node]) -> Node:
    if not isinstance(node, Apply):
        return node
    node = Apply(node.operation, tuple(arguments))
    if node.operation == "gamma" and is_whole(shifted := arguments[0]):
        n = int(shifted.text) - 1
        return number(math.factorial(n)) if 0 <= n <= 100 else node
    value = exact_value(node)
    if value is not None and value.denominator == 1:
        return number(value)
    if node.operation == "pow":
        return power(*arguments)
    if node.operation not in ("mul", "div"):
        return node
    unsigned = [part.arguments[0] if is_a(part, "neg") else part for part in arguments]
    if node.operation == "mul":
        result = joined("mul", [part for part in unsigned if part != ONE] or [ONE])
    else:
        result = unsigned[0] if unsigned[1] == ONE else apply("div", *unsigned)
    return apply("neg", result) if sum(is_a(part, "neg") for part in arguments) % 2 else result
