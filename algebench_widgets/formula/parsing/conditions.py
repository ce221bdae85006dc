"""Conditions: inequalities, intervals, ranges and lists of excluded values."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula.algebra.rationals import exact_value
from algebench_widgets.formula.build import TRUE, apply, is_condition, joined
from algebench_widgets.formula.lexing.tokens import RELATIONS
from algebench_widgets.formula.tree import Node, Operation, Symbol

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser

# The variable that "on [0, 4]" leaves unnamed. It is chosen once the whole formula has been read.
UNNAMED = Symbol("")

_COMPARISONS: dict[str, Operation] = {
    "<": "lt",
    "<=": "le",
    ">": "gt",
    ">=": "ge",
    "=": "eq",
    "!=": "ne",
}
# The sign of the infinity that may follow each, and then sets no limit.
_OPEN_SIDES = {"<": "+", "<=": "+", ">": "-", ">=": "-"}


def required_condition(parser: Parser) -> Node:
    first = parser.next
    node = condition(parser, _first_operand(parser))
    if not is_condition(node):
        parser.fail("A condition such as x > 0 is expected here.", first, parser.previous)
    return node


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


def bracketed_conditions(parser: Parser) -> Node:
    """(x > 0, x ≠ 1), where a comma means "and", or Desmos's {x < 0, x > 1}, where it is "or"."""
    opener = parser.take()
    parser.accept("if")
    parts = [required_condition(parser)]
    while parser.accept(","):
        parts.append(required_condition(parser))
    parser.close(opener)
    return joined("and" if opener.marks("(") else "or", parts)


def passes_minus_infinity(parser: Parser) -> bool:
    """Pass the -∞ of -∞ < x, if that comes next. The condition then has no first operand."""
    is_infinite = parser.next.marks("-") and parser.peek(1).marks("∞")
    found = is_infinite and parser.peek(2).marks("<", "<=")
    parser.index += 2 * found
    return found


def _first_operand(parser: Parser) -> Node | None:
    if parser.at_interval() or parser.next.marks("from"):
        return UNNAMED
    if parser.next.marks("(") and parser.at_restriction() and parser.bracket_holds(","):
        return bracketed_conditions(parser)
    return None if passes_minus_infinity(parser) else parser.sum()


def _chain(parser: Parser, left: Node | None) -> Node:
    if left and (found := _membership(parser, left)):
        return found
    if left and not parser.next.marks(*_COMPARISONS):
        return left
    links: list[Node] = []
    while parser.next.marks(*_COMPARISONS):
        mark = parser.take().text
        if mark == "!=" and isinstance(left, Symbol) and not links:
            rights = _excluded(parser, left)
        elif right := _bound(parser, _OPEN_SIDES[mark]) if mark in _OPEN_SIDES else parser.sum():
            rights = [right]
        else:
            break
        if left and mark == "=" and parser.accept("->"):  # for x = 0 to 4
            return _limits(parser, left, rights[0], _bound(parser, "+"), (True, True))
        if left:
            links += [apply(_COMPARISONS[mark], left, right) for right in rights]
        left = rights[-1]
    return joined("and", links or [TRUE])


def _membership(parser: Parser, member: Node) -> Node | None:
    """What follows x in `x in [0, 1]`, `x = [0, 1]`, `x ∉ {0, 1}` and `x from 0 to 1`."""
    if parser.next.marks("from"):
        return _range(parser, member)
    if parser.accept("∉"):
        if parser.next.marks("{", "\\{"):
            return _none_of(parser, member)
        return apply("not", _set(parser, member))
    is_linked = isinstance(member, Symbol) and parser.next.marks("=", "if")
    if parser.next.marks("in") or (is_linked and parser.at_interval(1)):
        parser.take()
    elif member != UNNAMED:
        return None
    return _set(parser, member)


def _set(parser: Parser, member: Node) -> Node:
    """A union of intervals, less some points."""
    parts = [_interval(parser, member)]
    while parser.next.text in ("∪", "U") and parser.at_interval(1):
        parser.take()
        parts.append(_interval(parser, member))
    union = joined("or", parts)
    if parser.next.marks("∖", "-") and parser.peek(1).marks("{", "\\{"):
        parser.take()
    elif not (parser.next.marks("{") and "\\" in parser.gap):  # in plain text, R \ {0}
        return union
    return joined("and", [part for part in (union, _none_of(parser, member)) if part != TRUE])


def _interval(parser: Parser, member: Node) -> Node:
    opener = parser.take()
    if not opener.marks("(", "[", "]"):
        parser.fail("An interval such as [0, 1) is expected here.", opener)
    low = _bound(parser, "-")
    if not parser.accept(","):
        parser.fail("An interval needs a comma between its ends.")
    high = _bound(parser, "+")
    closer = parser.take()
    if closer.marks(","):
        parser.fail("An interval has just two ends. Write 1000 for a thousand.", closer)
    if not closer.marks(")", "]", "["):
        parser.fail("This interval is never closed.", opener)
    return _limits(parser, member, low, high, (opener.marks("["), closer.marks("]")))


def _range(parser: Parser, member: Node) -> Node:
    """`from 0 to 4`, `from t = 0 to t = 4` or `between 0 and 4`."""
    word = parser.take()
    ends = []
    for sign in "-+":
        if parser.next.kind == "name" and parser.peek(1).marks("="):
            named = Symbol(parser.next.text)
            if member not in (UNNAMED, named):
                parser.fail("Both ends of a range must be values of one variable.")
            member, parser.index = named, parser.index + 2
        ends.append(_bound(parser, sign))
        if sign == "-" and not parser.accept("->", "and"):
            parser.fail("A range needs two ends, as in from 0 to 4.", word)
    return _limits(parser, member, ends[0], ends[1], (True, True))


def _limits(
    parser: Parser, member: Node, low: Node | None, high: Node | None, closed: tuple[bool, bool]
) -> Node:
    lowest, highest = (exact_value(end) if end else None for end in (low, high))
    if member == UNNAMED and lowest is not None and highest is not None and lowest >= highest:
        parser.fail("An interval runs from its lower end to its upper end.", parser.previous)
    limits: list[Node] = []
    if low:
        limits.append(apply("le" if closed[0] else "lt", low, member))
    if high:
        limits.append(apply("le" if closed[1] else "lt", member, high))
    return joined("and", limits or [TRUE])


def _bound(parser: Parser, sign: str) -> Node | None:
    """None for the infinity of this sign."""
    if parser.next.marks(sign) and parser.peek(1).marks("∞"):
        parser.index += 2
        return None
    return None if sign == "+" and parser.accept("∞") else parser.sum()


def _none_of(parser: Parser, member: Node) -> Node:
    opener = parser.take()
    values = _both_signs(parser)
    while parser.accept(","):
        values += _both_signs(parser)
    parser.close(opener)
    return joined("and", [apply("ne", member, value) for value in values])


def _excluded(parser: Parser, member: Symbol) -> list[Node]:
    """The values in `x ≠ -1, 0, ±2`."""
    values = _both_signs(parser)
    if parser.in_list():
        return values  # the comma of where(x != 0, 1, 2) is not ours
    while parser.next.marks(",") and _is_listed(parser, member):
        if parser.at_comma_in_number() and len(parser.peek(1).text.partition(".")[0]) == 3:
            parser.fail("One number or two? Write 1000 for a thousand, or put a space here.")
        parser.take()
        parser.accept("and", "or")
        values += _both_signs(parser)
    return values


def _is_listed(parser: Parser, member: Symbol) -> bool:
    """Whether the clause after the comma is one more value, and no branch, test or formula."""
    start = parser.index + 1
    end = next((i for i, token in parser.this_level(1) if token.marks(",", "\\\\")), None)
    clause = parser.tokens[start:end] if end else [token for _, token in parser.this_level(1)]
    if end and parser.tokens[end + 1].marks("if", "else"):
        return False
    is_more = any(
        token.marks("if", "else", "&", "from", *RELATIONS) or token.text == member.name
        for token in clause
    )
    return bool(clause) and not is_more and not parser.at_interval(1)


def _both_signs(parser: Parser) -> list[Node]:
    if not parser.accept("±"):
        return [parser.sum()]
    value = parser.term()
    return [apply("neg", value), value]
