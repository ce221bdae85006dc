"""Several formulas in one variable, each with a name by which the later ones can use it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.formula.differentiate import derivative
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.parsing.reading import read_formula
from algebench_widgets.formula.parsing.references import Definition
from algebench_widgets.formula.parsing.statement import Outline, outline_of, split_formulas
from algebench_widgets.formula.printing.latex import to_latex
from algebench_widgets.formula.tree import Formula, Node, Symbol
from algebench_widgets.formula.values import known_name
from algebench_widgets.formula.walk import substitute, symbols_of, usual_variable

MOST_CURVES = 8
_NAMES = (*"fghpqrsuvwFGHPQRSUVW", *(f"f_{index}" for index in range(1, 100)))

# A formula's derivative of some order.
Differentiate = Callable[[Formula, int], Node]


def by_the_rules(formula: Formula, order: int) -> Node:
    tree = formula.tree
    for _ in range(order):
        tree = derivative(tree, formula.variable)
    return tree


def sources_of(expression: object, declared: Iterable[str] = ()) -> list[Any]:
    """One source for each curve, from a list of them or from text with commas between them."""
    if isinstance(expression, list | tuple):
        sources = list(expression)
    elif isinstance(expression, str) and ("," in expression or ";" in expression):
        sources = list(split_formulas(expression, list(declared)))
    else:
        sources = [expression]
    if not sources:
        raise InputError('The list of formulas is empty. Try ["sin x", "cos x"].')
    if len(sources) > MOST_CURVES:
        raise InputError(f"A chart holds at most {MOST_CURVES} curves, not {len(sources)}.")
    return sources


def read_curves(
    sources: Sequence[Any],
    variable: str | None = None,
    *,
    declared: Iterable[str] = (),
    differentiate: Differentiate = by_the_rules,
) -> tuple[Formula, ...]:
    """The formulas, in one variable. The first lists the symbols of all, as they share sliders.

    >>> f, g = read_curves(["x^2", "a f(x - 1)"])
    >>> g.name, g.latex, f.parameters
    ('g', 'a \\\\left(x - 1\\\\right)^{2}', ('a',))
    """
    if len(sources) == 1:
        return (read_formula(sources[0], variable, declared=declared),)
    declared = [*declared, *([] if variable is None else [str(variable)])]
    texts = [each if isinstance(each, str) else read_formula(each).source for each in sources]
    defined: dict[str, Definition] = {}
    formulas: list[Formula] = []
    for text, name in zip(texts, names_of(texts, declared), strict=True):
        formula = replace(read_formula(text, declared=declared, defined=defined), name=name)
        if variable in formula.variables and not _has_own_variable(formula):
            formula = replace(formula, variable=str(variable))
        formulas.append(formula)
        defined[name] = _definition(formula, differentiate)
    return _in_one_variable(formulas, variable)


def names_of(texts: Sequence[str], declared: Collection[str] = ()) -> list[str]:
    """What each formula defines, or else the next of f, g, h… that nothing else is called."""
    outlines: list[Outline] = []
    for text in texts:
        heads = (each.head.dependent for each in outlines)
        outlines.append(outline_of(text, [*declared, *filter(None, heads)]))
    given = [each.head.dependent if each.head.dependent != "y" else None for each in outlines]
    for name in filter(None, given):
        if given.count(name) > 1:
            raise InputError(f"Two curves are called {name}. Give each a name of its own.")
    taken = {*given, *(name for each in outlines for name in each.letters)}
    names: list[str] = []
    for own, outline in zip(given, outlines, strict=True):
        taken |= {*outline.before_brackets, *names}  # in a later formula, it would be a call
        names.append(own or next(each for each in _NAMES if each not in taken))
    return names


def alone(formula: Formula) -> Formula:
    """Without the symbols that only other curves use."""
    own = symbols_of(formula.tree)
    if own == formula.variables:
        return formula
    return replace(formula, variables=own, fixed=tuple(n for n in formula.fixed if n in own))


def keeping_names(texts: Sequence[str], named: Sequence[Formula]) -> list[str]:
    """The texts, with a name written before each one of `named` that would otherwise lose it."""
    texts, declared = list(texts), [name for each in named for name in each.declared]
    for index, formula in enumerate(named if len(texts) > 1 else ()):
        if names_of(texts, declared)[index] != formula.function_name:
            texts[index] = f"{formula.function_name}({formula.variable}) = {texts[index]}"
    return texts


def calls(formula: Formula, name: str) -> bool:
    """Whether it uses the curve of that name, or its derivative."""
    called = outline_of(formula.source, [*formula.declared, name]).before_brackets
    return name in {each.split("_prime")[0] for each in called}


def _definition(formula: Formula, differentiate: Differentiate) -> Definition:
    def tree(order: int) -> Node:
        return differentiate(formula, order) if order else formula.tree

    return Definition(formula.variable, cache(tree))


def _argument(formula: Formula) -> str | None:
    return next(iter(outline_of(formula.source, formula.declared).head.arguments), None)


def _has_own_variable(formula: Formula) -> bool:
    return bool(_argument(formula)) or formula.variable in ("x", "t")


def _in_one_variable(formulas: Sequence[Formula], wanted: str | None) -> tuple[Formula, ...]:
    declared = (each.variable for each in formulas if _argument(each))
    usual = next(declared, None) or usual_variable(_symbols(formulas))
    formulas = [_renamed(each, usual) for each in formulas]
    names = _symbols(formulas)
    variable = usual if wanted is None else known_name(wanted, (*names, usual), "variable")
    for formula in formulas:
        for fault in _faults(formula, variable, names):
            raise FormulaError(fault, formula.source)
    first, *others = (replace(each, variable=variable) for each in formulas)
    spellings = (name for each in formulas for name in each.declared)
    return replace(first, variables=names, declared=tuple(dict.fromkeys(spellings))), *others


def _symbols(formulas: Iterable[Formula]) -> tuple[str, ...]:
    return tuple(sorted({name for each in formulas for name in each.variables}))


def _renamed(formula: Formula, variable: str) -> Formula:
    """g(t) = t³ is the same function as g(x) = x³."""
    if variable in (formula.variable, *formula.variables) or not _argument(formula):
        return formula
    tree = substitute(formula.tree, {formula.variable: Symbol(variable)})
    return replace(formula, tree=tree, latex=to_latex(tree), variables=symbols_of(tree), by_name="")


def _faults(formula: Formula, variable: str, symbols: Collection[str]) -> Iterator[str]:
    name = formula.name
    if formula.kind == "equation":
        yield "An equation cannot be one of several curves. Give each of its sides as a curve."
    if name == variable:
        yield f"Each curve must be a function of {variable}, so none can be called {variable}."
    for symbol in symbols:
        if symbol.split("_prime")[0] == name or symbol == f"d{name}_d{variable}":
            yield (
                f"{name} is the name of a curve, so it cannot be a slider too. A later curve can "
                f"use it as {name}({variable}) or {name}'({variable})."
            )
