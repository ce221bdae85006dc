"""Read one typed statement: what it defines, its formula and where that holds."""

import re
from collections.abc import Collection
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from algebench_widgets.formula.build import ZERO, apply, is_a, is_condition
from algebench_widgets.formula.constants import out_of_range
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.names import name_tokens
from algebench_widgets.formula.lexing.repair import restore_backslashes
from algebench_widgets.formula.lexing.tokens import Token
from algebench_widgets.formula.parsing import commas, piecewise, references
from algebench_widgets.formula.parsing.conditions import UNNAMED
from algebench_widgets.formula.parsing.cursor import Cursor
from algebench_widgets.formula.parsing.definitions import Head, strip_decoration, take_heads
from algebench_widgets.formula.parsing.parser import TOO_DEEP, Parser
from algebench_widgets.formula.tree import Apply, Node, Symbol
from algebench_widgets.formula.validate import (
    MAX_LENGTH,
    MAX_NESTING,
    check_size,
    misplaced_argument,
)
from algebench_widgets.formula.vocabulary import OUT_OF_RANGE
from algebench_widgets.formula.walk import (
    bottom_up,
    depth_of,
    substitute,
    symbols_of,
    usual_variable,
)

_EQUATION = "The equation is analysed as its left side minus its right side, so zeros solve it."
_LONGEST_QUOTE = 40  # characters of each formula in a message
_POWER_AND_BRACKET = re.compile(r"\^[{(]?-?\d[})]?\(")
_PYTHON_DEF = re.compile(r"\s*def\s+(\w+\([^()]*\))\s*:\s*return\s(.*)", re.DOTALL)


class Statement(NamedTuple):
    source: str
    tree: Node
    head: Head
    notes: list[str]
    is_equation: bool = False
    # The symbol that a bare interval, as in "on [0, 4]", was taken to restrict.
    restricted: str | None = None
    # LaTeX in which the `defined` functions keep their names, if it uses any.
    by_name: str = ""

    @property
    def names(self) -> set[str | None]:
        return {*symbols_of(self.tree), self.head.dependent, *self.head.arguments}


class Outline(NamedTuple):
    """What can be told of a formula before it is known which of its letters are functions."""

    head: Head
    letters: set[str]
    before_brackets: set[str]


def read_statement(
    typed: str,
    declared: Collection[str] = (),
    *,
    variable: str | None = None,
    allow_equals: bool = True,
    defined: references.Definitions = references.NO_DEFINITIONS,
) -> Statement:
    """`variable` says whose interval "on [0, 4]" is, where the formula leaves that open."""
    cursor = _lexed(typed, [*declared, *defined])
    with suppress(FormulaError):
        return _parsed(cursor, variable, allow_equals, defined)
    # Only what fails as it stands is searched for thousands, so max(1,100.5) keeps its meaning.
    commas.join_thousands(cursor)
    try:
        return _parsed(cursor, variable, allow_equals, defined)
    except FormulaError:
        breaks = commas.formula_breaks(cursor)
        if breaks and _reads(cursor, cursor.tokens.index(breaks[0])):
            raise _several(cursor, breaks) from None
        raise


def split_formulas(text: str, declared: Collection[str] = ()) -> list[str]:
    """The formulas in a list of them, each with its restriction. They need not be readable yet.

    >>> split_formulas("9 - (x/2)^2, 6 - x; 1/x, x > 0")
    ['9 - (x/2)^2', '6 - x', '1/x, x > 0']
    """
    cursor = _lexed(text, declared)
    with suppress(FormulaError):
        read_statement(text, declared)
        return [text]
    breaks = commas.formula_breaks(cursor)
    return _pieces(cursor, breaks) if breaks else [text]


def outline_of(text: str, declared: Collection[str] = ()) -> Outline:
    cursor = _lexed(text, declared)
    head = take_heads(cursor)
    names = [pair for pair in pairwise(cursor.tokens[cursor.index :]) if pair[0].kind == "name"]
    called = {
        name
        for name, after in names
        if after.marks("(", "[") or _POWER_AND_BRACKET.match(cursor.source, name.end)
    }
    plain = {name.text for name, _ in names if name not in called}
    return Outline(head, plain | set(head.arguments), {name.text for name in called})


def _lexed(typed: str, declared: Collection[str]) -> Cursor:
    if len(typed) > MAX_LENGTH:
        raise FormulaError(
            f"The formula has {len(typed):,} characters; the limit is {MAX_LENGTH:,}."
        )
    source, notes = restore_backslashes(typed)
    if function := _PYTHON_DEF.fullmatch(source):
        source = f"{function[1]} = {function[2].strip()}"
    tokens = strip_decoration(name_tokens(source, notes, declared))
    if len(tokens) == 1:
        raise FormulaError("The formula is empty. Try x^2 - 1.")
    return Cursor(source, tokens, notes)


def _parsed(
    cursor: Cursor, variable: str | None, allow_equals: bool, defined: references.Definitions
) -> Statement:
    parser = Parser(cursor.source, list(cursor.tokens), list(cursor.notes), defined)
    head = take_heads(parser) if allow_equals else Head()
    commas.supply_comma(parser)
    try:
        body = parser.expression()
        is_equation = is_a(body, "eq") and allow_equals and head == Head()
        body = _difference(parser, body) if is_equation else _value(parser, body, allow_equals)
        named = piecewise.trailing(parser, body)
    except RecursionError:
        raise FormulaError(TOO_DEEP, parser.source) from None
    if parser.next.kind != "end":
        parser.unexpected()
    tree = references.written_out(parser, named)
    _check(parser, tree)
    owner = None
    if UNNAMED.name in (names := symbols_of(tree)):
        used = [name for name in head.arguments if name in names]
        owner = next(iter(used or head.arguments), None) or _restricted_variable(
            parser, tree, variable
        )
        tree, named = (substitute(each, {UNNAMED.name: Symbol(owner)}) for each in (tree, named))
    by_name = references.latex_by_name(parser, named)
    return Statement(parser.source, tree, head, parser.notes, is_equation, owner, by_name)


def _restricted_variable(parser: Parser, tree: Node, chosen: str | None) -> str:
    """Whose interval it is in s(L - s) on [0, L]. Sweeping a parameter does not take it from x."""
    limits = (part for part in bottom_up(tree) if is_a(part, "lt", "le", "ne"))
    ends = {name for limit in limits if UNNAMED in limit.arguments for name in symbols_of(limit)}
    names = tuple(name for name in symbols_of(tree) if name not in ends)
    usual = usual_variable(names)
    if usual in ("x", "t") and usual in names:
        return usual
    if chosen and (chosen in names or not names):
        return chosen
    if len(names) > 1:
        parser.note(f"The interval is read as limits on {usual}, the swept variable.")
    return usual


def _pieces(cursor: Cursor, breaks: list[Token]) -> list[str]:
    places = [-1, *map(cursor.tokens.index, breaks), len(cursor.tokens) - 1]
    pieces = []
    for before, after in pairwise(places):
        first, last = cursor.tokens[before + 1], cursor.tokens[after - 1]
        lead = "\\left" * cursor.source.endswith("\\left", 0, first.start)
        pieces.append(lead + cursor.quote(first, last))
    return pieces


def _several(cursor: Cursor, breaks: list[Token]) -> FormulaError:
    pieces = [
        piece if len(piece) <= _LONGEST_QUOTE else piece[:_LONGEST_QUOTE] + "…"
        for piece in _pieces(cursor, breaks)
    ]
    listing = (
        f"two formulas, {pieces[0]} and {pieces[1]}"
        if len(pieces) == 2
        else f"{len(pieces)} formulas"
    )
    cause = f"These are {listing}. Give one formula at a time."
    if any(token.marks("if") and token.start < breaks[0].start for token in cursor.tokens):
        cause += " In one function, each branch needs a condition, or the word otherwise."
    return FormulaError(cause, cursor.source, breaks[0].start, breaks[0].end)


def _reads(cursor: Cursor, stop: int) -> bool:
    """Whether the tokens before this index are a formula."""
    tokens = [*cursor.tokens[:stop], cursor.tokens[-1]]
    try:
        _parsed(Cursor(cursor.source, tokens, []), None, True, {})
    except FormulaError:
        return False
    return True


def _value(parser: Parser, tree: Node, allow_equals: bool) -> Node:
    if is_condition(tree):
        marks = [token for token in parser.tokens if token.marks("<", "<=", ">", ">=", "!=", "=")]
        if all(token.marks("=") for token in marks) and marks:
            chain = "There is one = too many. Of a chain such as y = … = …, keep one formula."
            cause = chain if allow_equals else "Give an expression, with no =."
            parser.fail(cause, marks[-1])
        cause = "This is a condition, not a function. To restrict a domain, write x^2 {x > 0}."
        parser.fail(cause, next((mark for mark in marks if not mark.marks("=")), parser.previous))
    return tree


def _difference(parser: Parser, equation: Node) -> Node:
    assert isinstance(equation, Apply)
    left, right = equation.arguments
    parser.note(_EQUATION)
    return left if right == ZERO else apply("sub", left, right)


def _check(parser: Parser, tree: Node) -> None:
    def refuse(cause: str, node: Node) -> None:
        if id(node) in parser.places:
            parser.fail(cause, *parser.places[id(node)][1:])
        parser.fail(cause, parser.tokens[0], parser.previous)

    if depth_of(tree) > MAX_NESTING:
        refuse(TOO_DEEP, tree)
    for part in bottom_up(check_size(tree)):
        if isinstance(part, Apply) and (argument := misplaced_argument(part)):
            if is_condition(argument):
                refuse("A condition cannot be used as a number here.", argument)
            refuse("A condition such as x > 0 is expected here.", argument)
    if constant := out_of_range(tree):
        refuse(OUT_OF_RANGE, constant)
