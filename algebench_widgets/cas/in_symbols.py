"""Closed forms without the factors between units: h c/(k T …), not 10⁹ h c/(k T …).

Only `latex` changes. `text` and `program` still give `approx` from the report's own numbers.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, TypeVar, cast

from msgspec.structs import asdict, replace

from algebench_widgets.cas.notation import set_latex
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.report import Family, Feature, RealSet, Report
from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Node,
    Numeral,
    Symbol,
    bottom_up,
    from_sympy,
    plus,
    simplified,
    substitute,
    symbols_of,
    times,
    to_latex,
    to_sympy,
    to_text,
)
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.units.conversion import rescaled, shifted
from algebench_widgets.formula.units.dimensions import MismatchError, Walk, zero_of
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.records import Record

T = TypeVar("T")


def in_symbols(report: Report) -> Report:
    formula = report.formula
    if not formula.converts_units:
        return report
    return replace(report, features=_Renamer(report).renamed(report.features, formula.variable))


def in_figures(answer: T, values: Mapping[str, float]) -> T:
    """Any query's answer, with the values put into its closed forms."""
    part: Any = answer
    if isinstance(part, Number):
        if part.tree and symbols_of(part.tree):
            part = Number.of(simplified(substitute(part.tree, values)), part.approx)
    elif isinstance(part, tuple):
        part = tuple(in_figures(each, values) for each in part)
    elif isinstance(part, Record) and not isinstance(part, Node):
        part = replace(
            part, **{name: in_figures(each, values) for name, each in asdict(part).items()}
        )
    return cast(T, part)


class _Renamer:
    def __init__(self, report: Report) -> None:
        formula = report.formula
        self.values, self.units = report.values, dict(formula.units)
        x, y = formula.variable, formula.height_name
        # The symbol whose unit each field of a report is in.
        self.axes = dict.fromkeys(("value", "range", "intercept"), y) | {"slope": "slope"}
        if {x, y} <= self.units.keys():
            self.units["slope"] = self.units[y] / self.units[x]
        self.dropped = 0

    def renamed(self, part: Any, axis: str) -> Any:
        if isinstance(part, Number):
            return self._number(part, axis)
        if isinstance(part, tuple):
            return tuple(self.renamed(each, axis) for each in part)
        if not isinstance(part, Record):
            return part
        dropped, fields = self.dropped, asdict(part).items()
        new = replace(part, **{k: self.renamed(v, self.axes.get(k, axis)) for k, v in fields})
        if isinstance(new, Feature) and self.dropped > dropped:
            new = replace(new, assumed=self.values)
        if isinstance(new, RealSet) and new != part and new.status == "resolved":
            return new if new.searched else replace(new, latex=set_latex(new.intervals))
        return self._family(new, axis) if isinstance(new, Family) else new

    def _number(self, number: Number, axis: str) -> Number:
        names = symbols_of(number.tree) if number.tree else ()
        if not (number.tree and names and {axis, *names} <= self.units.keys()):
            return number
        if form := self._form(number.tree, axis):
            return replace(number, latex=to_latex(form))
        self.dropped += 1
        return number.rounded()

    def _family(self, family: Family, axis: str) -> Family:
        first, step = family.first.location, family.step
        if not (first.tree and step.tree and symbols_of(step.tree) and axis in self.units):
            return family
        start, stride = (self._form(each, axis) for each in (first.tree, step.tree))
        if not (start and stride):
            return family
        members = to_latex(plus(start, times(Symbol(family.index), stride)))
        return replace(family, latex="".join((members, *family.latex.partition(r",\ ")[1:])))

    def _form(self, tree: Node, axis: str) -> Node | None:
        return between_quantities(tree, self.units[axis], self.units)


def between_quantities(tree: Node, unit: Unit, units: Mapping[str, Unit]) -> Node | None:
    """A number of `unit`, as a relation. None if a numeral in it is a quantity, as 100 nm."""
    with suppress(InputError, MismatchError, KeyError):
        numbers = {name: _from_si(name, units[name]) for name in symbols_of(tree)}
        in_si = rescaled(shifted(substitute(tree, numbers), unit, unit.zero), unit, PURE)
        form = _shortest(simplified(in_si))
        measured = Walk(units).measure(form)
        if measured.fits_any_unit or measured.unit.dimension == unit.dimension:
            return form
    return None


def _from_si(name: str, unit: Unit) -> Node:
    return shifted(rescaled(Symbol(name), PURE, unit), unit, -zero_of(name, unit))


def _shortest(tree: Node) -> Node:
    """Our own algebra leaves 0.001 √(10⁶ k/m) as it is."""
    roots = (part for part in bottom_up(tree) if is_a(part, "sqrt", "cbrt", "pow"))
    radicands = (each for root in roots for each in bottom_up(root.arguments[0]))
    if not any(isinstance(each, Numeral) and not 1 <= each.value <= 9 for each in radicands):
        return tree
    import sympy

    pulled = simplified(from_sympy(sympy.factor_terms(to_sympy(tree).doit())))
    return min(pulled, tree, key=lambda each: len(to_text(each)))
