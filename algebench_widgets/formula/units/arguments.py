"""The arguments `values`, `units` and `domain`, which may all hold quantities."""

from collections.abc import Mapping
from contextlib import suppress
from numbers import Real
from typing import Any

import numpy as np
from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.formula.algebra.structure import restricted, split_restriction
from algebench_widgets.formula.build import apply, joined, number
from algebench_widgets.formula.numeric import evaluate
from algebench_widgets.formula.parsing.reading import parse_expression
from algebench_widgets.formula.printing.latex import to_latex
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.tree import Domain, Formula, Node, Symbol
from algebench_widgets.formula.units.conversion import in_unit
from algebench_widgets.formula.units.reading import is_quantity, read_quantity, read_unit
from algebench_widgets.formula.values import known_name
from algebench_widgets.formula.walk import symbols_of
from algebench_widgets.notation.units import Unit

# The ends of a domain as formula text, in the variable's unit. None is no end.
Ends = tuple[str | None, str | None]


def read_units(formula: Formula, units: object) -> dict[str, Unit]:
    if units is None:
        return {}
    if not isinstance(units, Mapping):
        raise InputError(f'units must be a dict such as {{"t": "s"}}, not {type(units).__name__}.')
    names = (formula.variable, *formula.parameters, formula.height_name)
    return {known_name(name, names): read_unit(unit) for name, unit in units.items()}


def split_units(
    formula: Formula, values: Any, units: Mapping[str, Unit]
) -> tuple[Any, dict[str, Unit]]:
    """`values` as plain numbers or lists of them, and `units` with those that the values name."""
    found = dict(units)

    def plain(spelling: object, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [plain(spelling, each) for each in value]
        if not (isinstance(value, str) or is_quantity(value)) or str(spelling) == formula.variable:
            return value
        name = known_name(spelling, formula.parameters, "parameter")
        try:
            unit = read_quantity(value)[1]
        except InputError as error:
            raise InputError(f"Cannot read the value of {name}. {error}") from None
        if unit is None:
            return value
        return np.asarray(in_unit(value, found.setdefault(name, unit), name)).tolist()

    if not isinstance(values, Mapping):
        return values, found
    return {spelling: plain(spelling, value) for spelling, value in values.items()}, found


def plain_values(formula: Formula, values: Any) -> Any:
    """New values for a formula whose units are settled."""
    plain, units = split_units(formula, values, dict(formula.units))
    for name in units.keys() - dict(formula.units).keys():
        raise InputError(f"{name} has no unit here, so it cannot be given in {units[name].text}.")
    return plain


def plain_range(pair: Any, unit: Unit | None, what: str) -> Any:
    """A window or a slider's limits, as numbers of `unit`. What is no list is left to its check."""
    if is_quantity(pair):
        return in_unit(pair, unit, what).tolist()
    is_list = isinstance(pair, list | tuple)
    return tuple(in_unit(end, unit, what) for end in pair) if is_list else pair


def read_domain(formula: Formula, domain: object) -> Ends | None:
    """Each end is a number, a quantity, None, or text in the parameters such as "2 pi" or "b"."""
    if domain is None:
        return None
    if not isinstance(domain, list | tuple) or len(domain) != 2:
        raise InputError(f"domain must be two ends, such as (0, None), not {domain!r:.60}.")
    lo, hi = (_end(formula, end, side) for end, side in zip(domain, (-1, 1), strict=True))
    if lo and hi and not symbols_of(lo) + symbols_of(hi) and evaluate(lo, {}) >= evaluate(hi, {}):
        raise InputError(f"domain must run from low to high, not {domain!r:.60}.")
    return (to_text(lo) if lo else None, to_text(hi) if hi else None)


def _end(formula: Formula, end: Any, side: int) -> Node | None:
    unit = formula.unit_of(formula.variable)
    # "2 m" is a length if that fits, even where m is a mass.
    with suppress(InputError):
        end = in_unit(end, unit, formula.variable) if unit else end
    if end is None or (isinstance(end, float) and end == side * np.inf):
        return None
    if isinstance(end, Real) and not isinstance(end, bool) and np.isfinite(float(end)):
        return number(float(end))
    text = str(end if isinstance(end, str) else in_unit(end, unit, formula.variable))
    with suppress(InputError):
        tree = parse_expression(text, formula.variables)
        if set(symbols_of(tree)) <= set(formula.parameters):
            return tree
    raise InputError(
        f"An end of the domain must be None, a value of {formula.variable}, or a formula in the "
        f"parameters, not {end!r:.40}."
    )


def on_domain(formula: Formula, ends: Ends | None) -> Formula:
    """The formula, restricted to where its variable makes sense. The ends belong to it."""
    if ends is None or ends == (None, None):
        return formula
    lo, hi = (None if end is None else parse_expression(end, formula.variables) for end in ends)
    x, (body, own) = Symbol(formula.variable), split_restriction(formula.tree)
    below = [apply("le", lo, x) if hi else apply("ge", x, lo)] if lo else []
    above = [apply("le", x, hi)] if hi else []
    tree = restricted(body, joined("and", [*([own] if own else []), *below, *above]))
    return replace(formula, tree=tree, latex=to_latex(tree), domain=Domain(x.name, lo, hi))
