"""What stands around a formula: `f(x) =` before it, and punctuation after it."""

from typing import NamedTuple

from algebench_widgets.formula.lexing.tokens import Token
from algebench_widgets.formula.parsing.cursor import Cursor


class Head(NamedTuple):
    dependent: str | None = None
    arguments: tuple[str, ...] = ()


def strip_decoration(tokens: list[Token]) -> list[Token]:
    r"""Drop a sentence's punctuation, and the braces of Wikipedia's {\displaystyle ...}."""
    *body, end = tokens
    for _ in range(3):  # punctuation and braces alternate, as in {{x^2,}.}
        while body and body[-1].marks(".", ",", "\\\\"):
            body.pop()
        if body and _is_wrapped(body):
            body = body[1:-1]
    return [*body, end]


def _is_wrapped(body: list[Token]) -> bool:
    if not (body[0].marks("{") and body[-1].marks("}")):
        return False
    inside = list(Cursor("", body, []).this_level(1))
    reaches_end = bool(inside) and inside[-1][0] == len(body) - 2
    return reaches_end and not any(token.marks(":") for _, token in inside)


def take_heads(cursor: Cursor) -> Head:
    """Pass `y =`, `f(x) =`, `y = f(x) =`, `f: x ↦` or `lambda x:`."""
    head = Head()
    while found := _take_head(cursor):
        head = Head(head.dependent or found.dependent, head.arguments or found.arguments)
    return head


def _take_head(cursor: Cursor) -> Head | None:
    first, second = cursor.next, cursor.peek(1)
    if first.kind == "function" and first.text == "gamma":
        return _gamma_head(cursor)
    if first.kind != "name":
        return None
    if first.text == "lambda" and second.kind == "name":
        arguments, length = _names(cursor, 1)
        return _pass(cursor, length + 1, Head(None, arguments), ":")
    if second.marks("->"):
        return _pass(cursor, 1, Head(None, (first.text,)), "->")
    if second.marks(":") and cursor.peek(3).marks("->"):
        return _pass(cursor, 1, Head(first.text), ":")
    if second.marks("(", "["):
        if cursor.peek(2).text == "e" and cursor.peek(4).marks("="):
            cursor.fail("e is the constant 2.718…, so it cannot be the variable.", cursor.peek(2))
        arguments, length = _names(cursor, 2)
        if arguments and first.text not in arguments and cursor.peek(length + 2).marks(")", "]"):
            return _pass(cursor, length + 3, Head(first.text, arguments), "=")
        return None
    rest = cursor.tokens[cursor.index + 1 :]
    # y = y^2 + x defines nothing: it is an equation.
    is_recursive = any(token.kind == "name" and token.text == first.text for token in rest)
    if is_recursive and not (cursor.peek(2).text == first.text and cursor.peek(3).marks("(")):
        return None
    return _pass(cursor, 1, Head(first.text), "=")


def _gamma_head(cursor: Cursor) -> Head | None:
    """gamma(v) = 1/sqrt(1 - v^2) defines a γ of its own, while gamma(x) = 2 is an equation."""
    argument, rest = cursor.peek(2), cursor.tokens[cursor.index + 4 :]
    if argument.kind != "name" or all(token.text != argument.text for token in rest):
        return None
    name = "gamma" if cursor.quote(cursor.next) == "gamma" else "Gamma"
    return _pass(cursor, 4, Head(name, (argument.text,)), "=")


def _names(cursor: Cursor, offset: int) -> tuple[tuple[str, ...], int]:
    """The names in a list such as `x, a, b`, and how many tokens it has."""
    names: list[str] = []
    while (token := cursor.peek(offset + 2 * len(names))).kind == "name":
        names.append(token.text)
        if not cursor.peek(offset + 2 * len(names) - 1).marks(",", "|"):
            break
    return tuple(names), 2 * len(names) - 1


def _pass(cursor: Cursor, length: int, head: Head, mark: str) -> Head | None:
    if not cursor.peek(length).marks(mark):
        return None
    cursor.index += length + 1
    return head
