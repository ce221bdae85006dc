"""From text or SymPy to a Formula: the names that the caller gave, and the swept variable."""

from __future__ import annotations

import sys
from collections.abc import Collection, Iterable, Mapping
from numbers import Real
from typing import TYPE_CHECKING

from algebench_widgets.formula.constants import out_of_range
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.lexing.names import declared_name, read_name
from algebench_widgets.formula.parsing.definitions import Head
from algebench_widgets.formula.parsing.kinds import kind_of, rate_of
from algebench_widgets.formula.parsing.notes import notes_on_letters, notes_on_units
from algebench_widgets.formula.parsing.parser import TOO_DEEP
from algebench_widgets.formula.parsing.references import NO_DEFINITIONS, Definitions
from algebench_widgets.formula.parsing.statement import Statement, outline_of, read_statement
from algebench_widgets.formula.printing.latex import to_latex
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.symbolic import from_sympy
from algebench_widgets.formula.tree import Formula, Node
from algebench_widgets.formula.validate import (
    MAX_NESTING,
)
from algebench_widgets.formula.values import known_name
from algebench_widgets.formula.vocabulary import OUT_OF_RANGE
from algebench_widgets.formula.walk import depth_of, symbols_of, usual_variable

if TYPE_CHECKING:
    import sympy


def read_formula(
    source: str | sympy.Expr,
    variable: str | None = None,
    *,
    declared: Iterable[str] = (),
    defined: Definitions = NO_DEFINITIONS,
) -> Formula:
    """Read text, LaTeX or a SymPy expression, and choose the variable to sweep.

    The variable and each `declared` name are one symbol, whatever their letters. The formula may
    call any function that is `defined`.

    >>> read_formula("h(t) = v₀t − ½gt²").parameters
    ('g', 'v_0')
    >>> read_formula("x - Ef", declared=["Ef"]).parameters
    ('Ef',)
    """
    spellings = [*declared, *([] if variable is None else [str(variable)])]
    if isinstance(source, str):
        chosen = variable and _name_of(str(variable))
        statement, needed = _read_declaring(source, spellings, chosen, defined)
    else:
        statement, needed = _read_sympy(source), ()
    tree, head = statement.tree, statement.head
    names = symbols_of(tree)
    if variable is None:
        used = [name for name in head.arguments if name in names]
        variable = (
            next(iter(used or head.arguments), None)
            or statement.restricted
            or usual_variable(names)
        )
        if variable == head.dependent == "x" and not names:
            variable = "t"  # x = 2 cannot have x on both axes
    elif names:
        variable = known_name(variable, (*names, *head.arguments), "variable")
    else:
        variable = _name_of(str(variable)) or known_name(variable, ("x",), "variable")
    notes = [*statement.notes, *notes_on_letters(tree, names)]
    notes += notes_on_units(statement.source, names, spellings)
    rate = rate_of(head, names)
    return Formula(
        source=statement.source,
        tree=tree,
        latex=to_latex(tree),
        variable=variable,
        variables=names,
        dependent=head.dependent,
        notes=tuple(dict.fromkeys(notes)),
        kind="equation" if statement.is_equation else kind_of(head, variable, rate),
        rate=rate,
        declared=needed,
        by_name=statement.by_name,
    )


def keys_of(*mappings: object) -> list[str]:
    """The names that arguments such as `values` and `glossary` declare. Others check the rest."""
    return [str(key) for each in mappings if isinstance(each, Mapping) for key in each]


def is_variable_a_guess(formula: Formula) -> bool:
    """Whether neither a definition nor the habit of x and t picked the swept variable."""
    if formula.variable in ("x", "t") or not formula.parameters:
        return False
    return not outline_of(formula.source, formula.declared).head.arguments


def parse_expression(text: str, symbols: Collection[str] = ()) -> Node:
    """Read one expression, with no `=`. Known `symbols`, such as Ef or x_2 as x2, stay whole."""
    if not isinstance(text, str):
        raise FormulaError(f"An expression is text, not {type(text).__name__}.")
    declared = [name for name in symbols if read_name(name) != name]
    declared += [
        short for name in symbols if declared_name(short := name.replace("_", "")) == name != short
    ]
    return read_statement(text, declared, allow_equals=False).tree


def _name_of(spelling: str) -> str | None:
    return read_name(spelling) or declared_name(spelling)


def _read_declaring(
    text: str, spellings: list[str], variable: str | None, defined: Definitions
) -> tuple[Statement, tuple[str, ...]]:
    """The statement, and the spellings that it needs. It is read without any if that will do."""
    names = {spelling: name for spelling in spellings if (name := _name_of(spelling))}
    wanted = set(names.values())
    try:
        plain = read_statement(text, variable=variable, defined=defined)
    except FormulaError:
        if not names:
            raise
        plain = None
    if plain and wanted <= plain.names:
        return plain, ()
    # A name that the text lacks cannot matter, and a caller may give thousands.
    present = [spelling for spelling in names if spelling.partition("_")[0] in text]
    joined = read_statement(text, present, variable=variable, defined=defined)
    # Whoever names mg, and m and g as well, means the product.
    if plain and not wanted & plain.names < wanted & joined.names:
        return plain, ()
    return joined, tuple(each for each in present if len(each) > 1 and names[each] in joined.names)


def _read_sympy(expression: object) -> Statement:
    # Whoever holds a SymPy expression has imported SymPy already.
    library = sys.modules.get("sympy")
    if library is None or not isinstance(expression, library.Basic):
        if isinstance(expression, Real) and not isinstance(expression, bool):
            return read_statement(str(expression))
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
        return read_statement(f"{left_text} = {to_text(from_sympy(right))}")
    tree = from_sympy(expression)
    spellings = {str(symbol) for symbol in expression.free_symbols}
    if len(spellings) > len(symbols_of(tree)):
        raise FormulaError(f"Two of these symbols have one name: {', '.join(sorted(spellings))}.")
    if depth_of(tree) > MAX_NESTING:
        raise FormulaError(TOO_DEEP)
    if out_of_range(tree):
        raise FormulaError(OUT_OF_RANGE)
    return Statement(to_text(tree), tree, Head(), [])
