"""A formula in units: those that were given, and those that follow from them."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from algebench_widgets.formula.algebra.structure import restricted, split_restriction
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.errors import FormulaError
from algebench_widgets.formula.printing.text import to_text
from algebench_widgets.formula.tree import Apply, Formula, Node, Symbol
from algebench_widgets.formula.units.conversion import rescaled, shifted
from algebench_widgets.formula.units.dimensions import Measured, MismatchError, Walk, zero_of
from algebench_widgets.formula.units.naming import usual_name
from algebench_widgets.formula.walk import fold, symbols_of
from algebench_widgets.notation.units import PURE, NamedUnit, Unit

_UNKNOWN = "?"


def in_units(formula: Formula, given: Mapping[str, Unit], plain: Collection[str] = ()) -> Formula:
    """The formula with a tree that takes and gives numbers of these units.

    A symbol with no unit gets the one that the formula demands. If that leaves a choice, one whose
    value was given as a `plain` number is a pure number, and any other stays without.
    Raises FormulaError, which points at the term, if the dimensions do not agree.
    """
    if not given:
        return formula
    try:
        return _Measuring(formula, given, dict(given)).result(plain)
    except MismatchError as mismatch:
        if formula.parameters or not {formula.variable, formula.height_name} <= given.keys():
            raise _explained(mismatch, formula) from None
    # In h = 20 t − 4.9 t², the numerals hold the units. An angle is converted even so.
    angles = {name: PURE if unit.dimension else unit for name, unit in given.items()}
    labelled = in_units(formula, angles)
    return replace(labelled, units=tuple(given.items()), notes=(*labelled.notes, _UNCHECKED))


def on_axis(tree: Node, axis: str, formula: Formula) -> Node:
    """An expression in the formula's symbols, as a number in the unit of `axis`.

    With f₀ in kHz and f in Hz, 2 f₀ becomes 1000 (2 f₀). What measures something else, as a bare
    number does, is taken to be in that unit already.
    """
    units = dict(formula.units)
    with suppress(MismatchError, KeyError):
        found, unit = Walk(units).measure(tree), units[axis]
        if found.unit.dimension == unit.dimension and symbols_of(tree):
            return shifted(rescaled(found.tree, found.unit, unit), unit, found.zero - unit.zero)
    return tree


@dataclass
class _Measuring:
    formula: Formula
    given: Mapping[str, Unit]
    # A unit that is not known yet stands in these as one with a dimension of its own.
    units: dict[str, Unit]

    def result(self, plain: Collection[str]) -> Formula:
        formula, height = self.formula, self.formula.height_name
        names = (*formula.parameters, formula.variable)
        for name in (*names, height):
            self.units.setdefault(name, Unit.of(NamedUnit(name, ((_UNKNOWN + name, 1.0),))))
        self._settle()
        for name in plain:
            self._solve(self.units[name])
        for name in set(names) - self.given.keys():
            if not _unknowns(self.units[name]):
                self.units[name] = usual_name(self.units[name], self.given.values())
        walk = Walk(self.units)
        found = walk.measure(formula.tree)
        unit = self.given.get(height, self._height_unit(found))
        # A difference of two temperatures in °C does not start from absolute zero.
        has_scale = any(self.units[name].zero for name in names)
        is_difference = has_scale and not (walk.made_absolute or found.zero)
        shift = found.zero - (0 if is_difference else zero_of(height, unit))
        units = self.units | {height: unit}
        return replace(
            formula,
            tree=_within_restriction(found, unit, shift),
            typed=formula.as_typed,
            units=tuple((name, u) for name, u in units.items() if not _unknowns(u)),
            notes=formula.notes + (_ABSOLUTE,) * walk.made_absolute,
        )

    def _settle(self) -> None:
        """Each mismatch that involves an unknown unit says what that one must be."""
        height = Symbol(self.formula.height_name)
        while True:
            try:
                found = Walk(self.units).measure(self.formula.tree)
                wanted = Measured(height, height, self.units[height.name])
                if height.name in self.given and found.unit.dimension != wanted.unit.dimension:
                    raise MismatchError(found, height, wanted)
                return
            except MismatchError as mismatch:
                if not self._solve(mismatch.excess):
                    raise

    def _solve(self, pure: Unit) -> bool:
        """Choose one of the unknown units in `pure` so that it cancels to nothing."""
        unknowns = _unknowns(pure).factors
        if not unknowns:
            return False
        chosen = min(unknowns, key=lambda named: abs(unknowns[named]))
        self.units = {
            name: unit / pure ** (unit.factors.get(chosen, 0) / unknowns[chosen])
            for name, unit in self.units.items()
        }
        return True

    def _height_unit(self, found: Measured) -> Unit:
        if found.zero and found.zero == found.unit.zero:
            return found.unit
        unknown = _unknowns(found.unit)
        return unknown * usual_name(found.unit / unknown, self.given.values())


_UNCHECKED = "Its numbers are taken to hold the units, so its dimensions were not checked."
_ABSOLUTE = (
    "A temperature that is multiplied or divided is counted from absolute zero. "
    "If it is a difference, give it in K."
)


def _unknowns(unit: Unit) -> Unit:
    def is_unknown(named: NamedUnit) -> bool:
        return any(base.startswith(_UNKNOWN) for base, _ in named.dimension)

    return Unit(tuple(each for each in unit.powers if is_unknown(each[0])))


def _within_restriction(found: Measured, unit: Unit, shift: Fraction) -> Node:
    body, condition = split_restriction(found.tree)
    return restricted(shifted(rescaled(body, found.unit, unit), unit, shift), condition)


def _explained(mismatch: MismatchError, formula: Formula) -> FormulaError:
    def term(measured: Measured) -> str:
        node = split_restriction(measured.typed)[0]
        return to_text(node.arguments[0] if is_a(node, "neg") else node)

    def described(measured: Measured) -> str:
        unit = usual_name(measured.unit, [measured.unit] * (len(measured.unit.powers) == 1))
        return f"{term(measured)} is {f'in {unit.text}' if unit else 'a pure number'}"

    part, whole = mismatch.part, mismatch.whole
    if mismatch.other:
        cause = f"{described(part)}, but {described(mismatch.other)}"
    elif isinstance(whole, Apply) and whole.operation == "pow":
        is_base = part.typed is whole.arguments[0]
        need = (
            "only a pure number can have that power"
            if is_base
            else "an exponent must be a pure number"
        )
        cause = f"{described(part)}, but {need}"
    else:
        cause = f"{described(part)}, but {to_text(whole)} needs a pure number there"
    text = to_text(split_restriction(formula.tree)[0])
    start = _place_of(part.typed, formula.tree)
    return FormulaError(f"The units do not agree: {cause}.", text, *start)


def _place_of(part: Node, tree: Node) -> tuple[int, int] | tuple[()]:
    """Where a part stands in the printed formula, which may hold the same text elsewhere."""
    mark = Symbol("QQQ")
    part = split_restriction(part)[0]
    part = part.arguments[0] if is_a(part, "neg") else part

    def marked(node: Node, arguments: list[Node]) -> Node:
        if node is part:
            return mark
        return Apply(node.operation, tuple(arguments)) if isinstance(node, Apply) else node

    body = split_restriction(tree)[0]
    before = to_text(fold(body, marked)).find(to_text(mark))
    start = to_text(body).find(to_text(part), before)
    return (start, start + len(to_text(part))) if before >= 0 and start >= 0 else ()
