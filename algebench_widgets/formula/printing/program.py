"""Write a tree as the data that the browser runs."""

import sys

from algebench_widgets.formula.build import E
from algebench_widgets.formula.printing.latex import to_latex
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.tree import Drawable, Node, Numeral, Program, Symbol
from algebench_widgets.formula.walk import fold, symbols_of, usual_variable


def to_program(node: Node, variable: str | None = None) -> Program:
    """A number, a name or [operation, *programs].

    A power whose exponent holds the swept variable becomes "varpow", which needs a positive
    base. Left out, that variable is the usual one.
    """
    swept = variable or usual_variable(symbols_of(node))

    def write(part: Node, arguments: list[tuple[Program, bool]]) -> tuple[Program, bool]:
        if isinstance(part, Numeral):
            return min(float(part.text), sys.float_info.max), False  # JSON has no infinity
        if isinstance(part, Symbol):
            return part.name, part.name == swept
        programs = [program for program, _ in arguments]
        varies = [flag for _, flag in arguments]
        if part.operation == "pow" and part.arguments[0] == E:
            return ["exp", programs[1]], varies[1]
        operation = "varpow" if part.operation == "pow" and varies[1] else part.operation
        return [operation, *programs], any(varies)

    return fold(node, write)[0]


def drawable(node: Node, variable: str | None = None) -> Drawable:
    """All that the page needs to typeset and evaluate a tree."""
    return Drawable(to_text(node), to_latex(node), to_program(node, variable), symbols_of(node))
