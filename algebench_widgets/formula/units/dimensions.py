"""Follow units through a tree: check that they agree, and convert where they differ in size.

With t in ms and τ in s, e^(-t/τ) becomes e^(0.001 (-t/τ)). With both in ms it stays as it is.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from algebench_widgets.formula.algebra.rationals import exact_value
from algebench_widgets.formula.build import COMPARISONS, CONDITIONS
from algebench_widgets.formula.tree import Apply, Node, Numeral, Symbol
from algebench_widgets.formula.units.conversion import rescaled, shifted
from algebench_widgets.formula.walk import fold, symbols_of
from algebench_widgets.notation.units import PURE, Unit

_ROOTS = {"sqrt": Fraction(1, 2), "cbrt": Fraction(1, 3)}


@dataclass(frozen=True)
class Measured:
    """A part as `typed`. Its `tree` gives its number of `unit`, counted from `zero` in SI."""

    typed: Node
    tree: Node
    unit: Unit = PURE
    zero: Fraction = Fraction(0)

    @property
    def fits_any_unit(self) -> bool:
        return isinstance(self.typed, Numeral) and self.typed.value == 0


@dataclass
class MismatchError(Exception):
    """`part` should be measured like `other`, or be a pure number as an argument of `whole`."""

    part: Measured
    whole: Node
    other: Measured | None = None

    @property
    def excess(self) -> Unit:
        return self.part.unit / (self.other.unit if self.other else PURE)


@dataclass
class Walk:
    units: Mapping[str, Unit]
    # Whether a temperature such as 20 °C had to be counted from absolute zero.
    made_absolute: bool = field(default=False, init=False)

    def measure(self, tree: Node) -> Measured:
        """Raises MismatchError at the first part whose dimension does not fit."""
        return fold(tree, self._measured)

    def _measured(self, node: Node, parts: list[Measured]) -> Measured:
        if isinstance(node, Symbol):
            unit = self.units[node.name]
            return Measured(node, node, unit, zero_of(node.name, unit))
        if not isinstance(node, Apply):
            return Measured(node, node)

        def made(trees: Sequence[Node], unit: Unit, zero: Fraction = Fraction(0)) -> Measured:
            return Measured(node, Apply(node.operation, tuple(trees)), unit, zero)

        match node.operation:
            case "add":
                return made(*_alike(parts, node), sum((p.zero for p in parts), Fraction()))
            case "sub":
                return made(*_alike(parts, node), parts[0].zero - parts[1].zero)
            case "neg":
                return made([parts[0].tree], parts[0].unit, -parts[0].zero)
            case "piecewise" if len({(each.unit, each.zero) for each in parts[::2]}) == 1:
                return made([part.tree for part in parts], parts[0].unit, parts[0].zero)
            case operation if operation in COMPARISONS:
                # In 0 ≤ x ≤ 2, the 2 is in the unit of x.
                if all(symbols_of(part.typed) for part in parts):
                    return made(_alike([*map(self._absolute, parts)], node)[0], PURE)
                return made([part.tree for part in parts], PURE)
        parts = [self._absolute(part) for part in parts]
        trees = [part.tree for part in parts]
        match node.operation:
            case "mul":
                unit = PURE
                for part in parts:
                    unit *= part.unit
                return made(trees, unit)
            case "div":
                return made(trees, parts[0].unit / parts[1].unit)
            case "abs" | "min" | "max" | "mod":
                return made(*_alike(parts, node))
            case "sqrt" | "cbrt":
                return made(trees, parts[0].unit ** _ROOTS[node.operation])
            case "pow" if parts[0].unit and (power := exact_value(parts[1].typed)) is not None:
                return made(trees, parts[0].unit ** power)
            case "piecewise":
                trees[::2], unit = _alike(parts[::2], node)
                return made(trees, unit)
            case operation if operation == "sign" or operation in CONDITIONS:
                return made(trees, PURE)
        for part in parts:
            if part.unit.dimension:
                raise MismatchError(part, node)
        return made([rescaled(part.tree, part.unit, PURE) for part in parts], PURE)

    def _absolute(self, part: Measured) -> Measured:
        self.made_absolute |= bool(part.zero)
        return Measured(part.typed, shifted(part.tree, part.unit, part.zero), part.unit)


def zero_of(name: str, unit: Unit) -> Fraction:
    """A rise ΔT of 20 °C is 20 K."""
    return Fraction(0) if name.startswith("Delta") else unit.zero


def _alike(parts: Sequence[Measured], whole: Node) -> tuple[list[Node], Unit]:
    """All in one unit: that of the first, or of a temperature that the others are added to."""
    measured = [part for part in parts if not part.fits_any_unit] or parts
    for part in measured:
        if part.unit.dimension != measured[0].unit.dimension:
            raise MismatchError(part, whole, measured[0])
    unit = next((part for part in measured if part.zero), measured[0]).unit
    return [p.tree if p.fits_any_unit else rescaled(p.tree, p.unit, unit) for p in parts], unit
