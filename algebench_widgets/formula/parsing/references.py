"""Uses of a function that an earlier formula defined, as in a f(x - c), f'(x) and g(f(x))."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from algebench_widgets.formula.build import ZERO, apply
from algebench_widgets.formula.parsing import calls
from algebench_widgets.formula.printing.latex import symbol_latex, to_latex
from algebench_widgets.formula.tree import Node, Symbol
from algebench_widgets.formula.validate import check_size
from algebench_widgets.formula.walk import substitute, symbols_of

if TYPE_CHECKING:
    from algebench_widgets.formula.parsing.parser import Parser

_PRIME = "_prime"


class Definition(NamedTuple):
    """`derivative(0)` is the function itself."""

    variable: str
    derivative: Callable[[int], Node]


Definitions = Mapping[str, Definition]
NO_DEFINITIONS: Definitions = {}


class Reference(NamedTuple):
    """Its argument may hold the stand-ins of other references."""

    name: str
    argument: Node


def defined_name(name: str, defined: Definitions) -> str | None:
    """The function that f or f'' refers to, if any."""
    while name not in defined and name.endswith(_PRIME):
        name = name.removesuffix(_PRIME)
    return name if name in defined else None


def reference(parser: Parser) -> Node:
    """A symbol that stands in for the call, so that the formula can be shown as it was typed."""
    token = parser.take()
    typed = parser.quote(token)
    if parser.next.marks("^"):
        advice = "For its inverse, open the Inverse tool. For a power, write"
        parser.fail(f"{typed} is a curve. {advice} {typed}(x)^2.", token, parser.next)
    if not parser.next.marks("(", "["):
        parser.fail(f"{typed} is a curve, so it needs an argument, as in {typed}(x).", token)
    argument, *more = calls.bracketed_arguments(parser)
    if more:
        parser.fail(f"{typed} takes one argument.", token, parser.previous)
    stand_in = parser.quote(token, parser.previous)
    parser.references[stand_in] = Reference(token.text, argument)
    return Symbol(stand_in)


def written_out(parser: Parser, tree: Node) -> Node:
    """With each function's own formula in the place of its name."""
    trees: dict[str, Node] = {}
    for stand_in, (name, argument) in parser.references.items():
        stem = defined_name(name, parser.defined) or name
        variable, derivative = parser.defined[stem]
        body, inner = derivative(name[len(stem) :].count(_PRIME)), substitute(argument, trees)
        if variable not in symbols_of(body) and not isinstance(inner, Symbol):
            body = apply("add", body, apply("mul", ZERO, Symbol(variable)))  # keeps inner's domain
        trees[stand_in] = check_size(substitute(body, {variable: inner}))
    return substitute(tree, trees) if trees else tree


def latex_by_name(parser: Parser, tree: Node) -> str:
    """The formula with its functions still named, or "" if it names none."""
    marks = {each: Symbol(f"CALL{index}") for index, each in enumerate(parser.references)}
    latex = to_latex(substitute(tree, marks)) if marks else ""
    # The outer call was read last, so its argument brings in the marks of the inner ones.
    for stand_in, (name, argument) in reversed(parser.references.items()):
        call = rf"{symbol_latex(name)}{{\left({to_latex(substitute(argument, marks))}\right)}}"
        latex = latex.replace(to_latex(marks[stand_in]), call)
    return latex
