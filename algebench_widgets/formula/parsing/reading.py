"""From what was typed to a Formula: definitions, equations and the swept variable."""

from __future__ import annotations

import re
import sys
from numbers import Real
from typing import TYPE_CHECKING, NamedTuple

from algebench_widgets.formula.build import ZERO, E, apply, is_a, is_condition
from algebench_widgets.formula.constants import out_of_range
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.names import name_tokens, read_name
from algebench_widgets.formula.lexing.repair import restore_backslashes
from algebench_widgets.formula.parsing import piecewise
from algebench_widgets.formula.parsing.definitions import Head, strip_decoration, take_heads
from algebench_widgets.formula.parsing.kinds import kind_of, rate_of
from algebench_widgets.formula.parsing.parser import TOO_DEEP, Parser
from algebench_widgets.formula.printing.latex import to_latex
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.symbolic import from_sympy
from algebench_widgets.formula.tree import Apply, Formula, Node, Symbol
from algebench_widgets.formula.validate import (
    MAX_LENGTH,
    MAX_NESTING,
    check_size,
    misplaced_argument,
)
from algebench_widgets.formula.values import known_name
from algebench_widgets.formula.vocabulary import OUT_OF_RANGE
from algebench_widgets.formula.walk import bottom_up, depth_of, symbols_of, usual_variable

if TYPE_CHECKING:
    import sympy

_EQUATION = "The equation is analysed as its left side minus its right side, so zeros solve it."
_PYTHON_DEF = re.compile(r"\s*def\s+(\w+\([^()]*\))\s*:\s*return\s(.*)", re.DOTALL)


class _Reading(NamedTuple):
    source: str
    tree: Node
    head: Head
    notes: list[str]
    is_equation: bool = False


def read_formula(source: str | sympy.Expr, variable: str | None = None) -> Formula:
    """Read text, LaTeX or a SymPy expression, and choose the variable to sweep.

    >>> read_formula("h(t) = v₀t − ½gt²").parameters
    ('g', 'v_0')
    """
    reading = _read_text(source) if isinstance(source, str) else _read_sympy(source)
    tree, head = reading.tree, reading.head
    names = symbols_of(tree)
    if variable is None:
        used = [name for name in head.arguments if name in names]
        variable = next(iter(used or head.arguments), None) or usual_variable(names)
        if variable == head.dependent == "x" and not names:
            variable = "t"  # x = 2 cannot have x on both axes
    elif names:
        variable = known_name(variable, (*names, *head.arguments), "variable")
    else:
        variable = read_name(str(variable)) or known_name(variable, ("x",), "variable")
    rate = rate_of(head, names)
    return Formula(
        source=reading.source,
        tree=tree,
        latex=to_latex(tree),
        variable=variable,
        variables=names,
        dependent=head.dependent,
        notes=tuple(dict.fromkeys([*reading.notes, *_notes_on_letters(tree, names)])),
        kind="equation" if reading.is_equation else kind_of(head, variable, rate),
        rate=rate,
    )


def is_variable_a_guess(formula: Formula) -> bool:
    """Whether neither a definition nor the habit of x and t picked the swept variable."""
    if formula.variable in ("x", "t") or not formula.parameters:
        return False
    return not _read_text(formula.source).head.arguments


def parse_expression(text: str) -> Node:
    """Read one expression, with no `=`."""
    if not isinstance(text, str):
        raise FormulaError(f"An expression is text, not {type(text).__name__}.")
    return _read_text(text, allow_equals=False).tree


def _read_text(typed: str, *, allow_equals: bool = True) -> _Reading:
    if len(typed) > MAX_LENGTH:
        raise FormulaError(
            f"The formula has {len(typed):,} characters; the limit is {MAX_LENGTH:,}."
        )
    source, notes = restore_backslashes(typed)
    if function := _PYTHON_DEF.fullmatch(source):
        source = f"{function[1]} = {function[2].strip()}"
    tokens = strip_decoration(name_tokens(source, notes))
    if len(tokens) == 1:
        raise FormulaError("The formula is empty. Try x^2 - 1.")
    parser = Parser(source, tokens, notes)
    head = take_heads(parser) if allow_equals else Head()
    try:
        body = parser.expression()
        is_equation = is_a(body, "eq") and allow_equals and head == Head()
        body = _difference(parser, body) if is_equation else _value(parser, body, allow_equals)
        tree = piecewise.trailing(parser, body)
    except RecursionError:
        raise FormulaError(TOO_DEEP, source) from None
    if parser.next.kind != "end":
        parser.unexpected()
    _check(parser, tree)
    return _Reading(source, tree, head, notes, is_equation)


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


def _read_sympy(expression: object) -> _Reading:
    # Whoever holds a SymPy expression has imported SymPy already.
    library = sys.modules.get("sympy")
    if library is None or not isinstance(expression, library.Basic):
        if isinstance(expression, Real) and not isinstance(expression, bool):
            return _read_text(str(expression))
        raise FormulaError(
            'Give the formula as text, such as "x^2 - 1", or as a SymPy expression, '
            f"not as {type(expression).__name__}."
        )
    if isinstance(expression, library.Lambda):
        arguments = tuple(symbols_of(from_sympy(symbol))[0] for symbol in expression.variables)
        return _read_sympy(expression.expr)._replace(head=Head(None, arguments))
    if isinstance(expression, library.Equality):
        left, right = expression.lhs, expression.rhs
        is_call = isinstance(left, library.core.function.AppliedUndef)
        left_text = str(left) if is_call else to_text(from_sympy(left))
        return _read_text(f"{left_text} = {to_text(from_sympy(right))}")
    tree = from_sympy(expression)
    spellings = {str(symbol) for symbol in expression.free_symbols}
    if len(spellings) > len(symbols_of(tree)):
        raise FormulaError(f"Two of these symbols have one name: {', '.join(sorted(spellings))}.")
    if depth_of(tree) > MAX_NESTING:
        raise FormulaError(TOO_DEEP)
    if out_of_range(tree):
        raise FormulaError(OUT_OF_RANGE)
    return _Reading(to_text(tree), tree, Head(), [])


def _notes_on_letters(tree: Node, names: tuple[str, ...]) -> list[str]:
    notes = []
    operations = [part for part in bottom_up(tree) if isinstance(part, Apply)]
    if "i" in names:
        notes.append("i is read as an ordinary real parameter, not as √−1.")
    # After a, b, c and d, an e that is added may be the next coefficient.
    suspect = ("mul", "div", "add") if "d" in names else ("mul", "div")
    if any(E in part.arguments for part in operations if part.operation in suspect):
        notes.append("e is read as Euler's number. For a parameter, use another name, such as e_0.")
    if any(
        is_a(part, "pow") and part.arguments[0] == Symbol("E") and symbols_of(part.arguments[1])
        for part in operations
    ):
        notes.append("E is read as a parameter. For Euler's number, write e.")
    return notes
