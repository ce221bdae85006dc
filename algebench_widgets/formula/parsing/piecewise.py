"""Restricted domains, and the many spellings of a piecewise function."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula.build import ONE, TRUE, ZERO, apply, is_a, is_condition, joined
from algebench_widgets.formula.parsing.commas import starts_condition
from algebench_widgets.formula.parsing.conditions import bracketed_conditions, required_condition
from algebench_widgets.formula.tree import Apply, Node

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser


def _piecewise(parts: list[Node]) -> Node:
    """Join branches, taking in those of a last one that is itself piecewise."""
    if parts[-1] == TRUE and is_a(parts[-2], "piecewise"):
        parts = [*parts[:-2], *parts[-2].arguments]
    return parts[0] if parts[1:] == [TRUE] else Apply("piecewise", tuple(parts))


def restricted(parser: Parser, value: Node) -> Node:
    """x^2 {x > 0} or x^2 (x > 0)."""
    opener = parser.next
    condition = bracketed_conditions(parser)
    if opener.marks("("):
        parser.note(f"{parser.quote(opener, parser.previous)} is read as the domain.")
    return apply("piecewise", value, condition)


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
    """What may follow a whole formula: `, x > 0`, `on [0, 4]` or `if x < 0, 2x if x >= 0`."""
    parts = [value]
    while True:
        has_comma = parser.next.marks(",") and starts_condition(parser)
        parser.index += has_comma
        if parser.accept("else"):
            return _piecewise([*parts, TRUE])
        is_announced = parser.accept("if") or parser.next.marks("from")
        if not is_announced and not has_comma:
            if len(parts) > 1:
                parser.fail("This branch needs a condition, or the word otherwise.")
            return value
        first, may_be_point = parser.next, not is_announced and parser.at_interval()
        parts.append(required_condition(parser))
        if may_be_point and first.marks("(") and parser.previous.marks(")"):
            parser.note(f"{parser.quote(first, parser.previous)} is read as the domain.")
        while parser.next.marks(",") and _continues_condition(parser):
            parser.take()
            parser.accept("and")
            parts[-1] = joined("and", [parts[-1], required_condition(parser)])
        if parts[-1] in parts[1:-1:2]:
            parser.note("This is read as one function, whose first branch hides a later one.")
        if not parser.accept(","):
            return _piecewise(parts)
        parts.append(parser.sum())


def _continues_condition(parser: Parser) -> bool:
    return starts_condition(parser) and not parser.peek(1).marks("if", "else")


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
