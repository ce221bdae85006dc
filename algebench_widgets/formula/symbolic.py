"""Convert to and from SymPy, which is imported only when one of these is called."""

from __future__ import annotations

from typing import TYPE_CHECKING

from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.tree import Node
from algebench_widgets.formula.validate import check_tree
from algebench_widgets.formula.walk import fold

if TYPE_CHECKING:
    import sympy

_TOO_DEEP = "The formula is nested too deeply for SymPy."


def to_sympy(node: Node) -> sympy.Expr:
    """The SymPy expression, with real symbols, exact rationals and real odd roots.

    SymPy cancels as it builds, so take the domain from the tree. A number whose exact form
    would run to thousands of digits becomes a Float.
    """
    from algebench_widgets.formula.sympy_writer import write

    try:
        return fold(node, write)
    except RecursionError:
        raise FormulaError(_TOO_DEEP) from None


def from_sympy(expression: sympy.Basic) -> Node:
    """A tidy tree for a real SymPy expression. Raises FormulaError for what has no tree."""
    from algebench_widgets.formula.sympy_reader import read

    try:
        return check_tree(read(expression))
    except RecursionError:
        raise FormulaError(_TOO_DEEP) from None
