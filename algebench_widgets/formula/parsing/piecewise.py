"""Conditions, restricted domains and the many spellings of a piecewise function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula.build import ONE, TRUE, ZERO, apply, is_a, is_condition, joined
from algebench_widgets.formula.lexing.tokens import RELATIONS
from algebench_widgets.formula.tree import Apply, Node, Operation

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser

_COMPARISONS: dict[str, Operation] = {
    "<": "lt",
    "<=": "le",
    ">": "gt",
    ">=": "ge",
    "=": "eq",
    "!=": "ne",
}
# The sign of the infinity that may follow each, and then sets no limit.
_OPEN_SIDES = {"<": "+", ">": "-"}


def passes_minus_infinity(parser: Parser) -> bool:
    """Pass the -∞ of -∞ < x, if that comes next. The condition then has no first operand."""
    found = parser.next.marks("-") and parser.peek(1).marks("∞") and parser.peek(2).marks("<")
    parser.index += 2 * found
    return found


def _first_operand(parser: Parser) -> Node | None:
    return None if passes_minus_infinity(parser) else parser.sum()


def condition(parser: Parser, first: Node | None) -> Node:
    """The rest of a condition whose first operand has been read."""
    alternatives = [[_chain(parser, first)]]
    while parser.next.marks("and", "&", "or") or (parser.next.marks("|") and not parser.open_bars):
        if parser.take().text in ("or", "|"):
            alternatives.append([])
        alternatives[-1].append(_chain(parser, _first_operand(parser)))
    return joined("or", [joined("and", parts) for parts in alternatives])


def negation(parser: Parser) -> Node:
    """Python's `not x > 1`, once the word has been passed."""
    return apply("not", _chain(parser, _first_operand(parser)))


def _chain(parser: Parser, left: Node | None) -> Node:
    if left and not parser.next.marks(*_COMPARISONS):
        return _interval(parser, left) if parser.accept("in") else left
    links: list[Node] = []
    while parser.next.marks(*_COMPARISONS):
        mark = parser.take().text
        right = _bound(parser, _OPEN_SIDES[mark]) if mark in _OPEN_SIDES else parser.sum()
        if right is None:
            break
        if left:
            links.append(apply(_COMPARISONS[mark], left, right))
        left = right
    return joined("and", links or [TRUE])


def _interval(parser: Parser, member: Node) -> Node:
    opener = parser.take()
    if not opener.marks("(", "[", "]"):
        parser.fail("An interval such as [0, 1) is expected here.", opener)
    low = _bound(parser, "-")
    if not parser.accept(","):
        parser.fail("An interval needs a comma between its ends.")
    high = _bound(parser, "+")
    closer = parser.take()
    if not closer.marks(")", "]", "["):
        parser.fail("This interval is never closed.", opener)
    limits: list[Node] = []
    if low:
        limits.append(apply("le" if opener.marks("[") else "lt", low, member))
    if high:
        limits.append(apply("le" if closer.marks("]") else "lt", member, high))
    return joined("and", limits or [TRUE])


def _bound(parser: Parser, sign: str) -> Node | None:
    if parser.next.marks(sign) and parser.peek(1).marks("∞"):
        parser.take()
        parser.take()
        return None
    return None if sign == "+" and parser.accept("∞") else parser.sum()


def required_condition(parser: Parser) -> Node:
    first = parser.next
    node = condition(parser, _first_operand(parser))
    if not is_condition(node):
        parser.fail("A condition such as x > 0 is expected here.", first, parser.previous)
    return node


def _piecewise(parts: list[Node]) -> Node:
    """Join branches, taking in those of a last one that is itself piecewise."""
    if parts[-1] == TRUE and is_a(parts[-2], "piecewise"):
        parts = [*parts[:-2], *parts[-2].arguments]
    return parts[0] if parts[1:] == [TRUE] else Apply("piecewise", tuple(parts))


def restricted(parser: Parser, value: Node) -> Node:
    """Desmos's x^2 {x > 0}, where a comma means "or"."""
    opener = parser.take()
    options = [required_condition(parser)]
    while parser.accept(","):
        options.append(required_condition(parser))
    parser.close(opener)
    if opener.marks("("):
        parser.note(f"{parser.quote(opener, parser.previous)} is read as the domain.")
    return apply("piecewise", value, joined("and" if opener.marks("(") else "or", options))


def has_else(parser: Parser) -> bool:
    """Whether the "if" that comes next is Python's, with an "else" and a value after it."""
    for _, token in parser.this_level(1):
        if token.marks("else", ",", "\\\\", "&"):
            return token.marks("else")
    return False


def conditional(parser: Parser, value: Node) -> Node:
    parts = [value]
    while parser.accept("if"):
        parts.append(required_condition(parser))
        if not parser.accept("else"):
            return _piecewise(parts)
        parts.append(parser.sum())
    return _piecewise([*parts, TRUE])


def trailing(parser: Parser, value: Node) -> Node:
    """What may follow a whole formula: `, x > 0`, or `if x < 0, 2x if x >= 0`."""
    parts = [value]
    while True:
        has_comma = parser.next.marks(",") and (
            parser.peek(1).marks("if", "else") or _tests(parser)
        )
        parser.index += has_comma
        if parser.accept("else"):
            return _piecewise([*parts, TRUE])
        if not parser.accept("if") and not has_comma:
            if len(parts) > 1:
                parser.fail("This branch needs a condition, or the word otherwise.")
            return value
        parts.append(required_condition(parser))
        while parser.next.marks(",") and _tests(parser):
            parser.take()
            parts[-1] = joined("and", [parts[-1], required_condition(parser)])
        if not parser.accept(","):
            return _piecewise(parts)
        parts.append(parser.sum())


def _tests(parser: Parser) -> bool:
    """Whether the clause after the next comma is an inequality."""
    for _, token in parser.this_level(1):
        if token.marks(",", "if", "=", *RELATIONS):
            return not token.marks(",", "if", "=")
    return False


def desmos(parser: Parser) -> Node:
    """{x < 0: -x, x < 1: x^2, 1}"""
    opener = parser.take()
    outer_bars, parser.open_bars = parser.open_bars, 0
    parts: list[Node] = []
    while not parts or (parts[-1] != TRUE and parser.accept(",")):
        first = parser.expression()
        if parser.accept(":"):
            parts += [parser.expression(), first]
        else:
            parts += [ONE, first] if is_condition(first) else [first, TRUE]
    parser.open_bars = outer_bars
    parser.close(opener)
    return _piecewise(parts)


def cases(parser: Parser) -> Node:
    r"""\begin{cases} value & condition \\ ... \end{cases}"""
    opener = parser.take()
    outer_bars, parser.open_bars = parser.open_bars, 0
    parts: list[Node] = []
    while not parts or (parser.accept("\\\\") and not parser.next.marks("\\end")):
        parser.accept("&")
        parts.append(parser.sum())
        while parser.accept(",", "&", ":", "if"):
            pass
        parts.append(TRUE if parser.accept("else") else required_condition(parser))
        parser.accept(",", ".")
    parser.open_bars = outer_bars
    parser.close(opener)
    return Apply("piecewise", tuple(parts))


def listed(parser: Parser) -> Node:
    """SymPy's Piecewise((value, condition), ...) and Wolfram's Piecewise[{{...}, ...}, rest]."""
    usage = "Write Piecewise((value, condition), (value, condition))."
    opener = parser.take()
    if not opener.marks("(", "["):
        parser.fail(usage, opener)
    outer_bars, parser.open_bars = parser.open_bars, 0
    outer_list = parser.take() if parser.next.marks("{") and parser.peek(1).marks("{") else None
    parts: list[Node] = []
    while not parts or (parser.accept(",") and not parser.next.marks(")")):
        pair = parser.take()
        if not pair.marks("(", "{", "["):
            parser.fail(usage, pair)
        parts.append(parser.expression())
        if not parser.accept(","):
            parser.fail(usage)
        parts.append(required_condition(parser))
        parser.close(pair)
    if outer_list:
        parser.close(outer_list)
        rest = parser.sum() if parser.accept(",") else ZERO
        parts += [] if parts[-1] == TRUE else [rest, TRUE]
    parser.open_bars = outer_bars
    parser.close(opener)
    return Apply("piecewise", tuple(parts))
