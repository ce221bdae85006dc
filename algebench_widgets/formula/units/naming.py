"""The name for a unit that was worked out: W/m³, and not J·m²/(s·nm⁵)."""

import math
from collections.abc import Iterable, Iterator

from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.notation.units import PURE, NamedUnit, Unit

_BASE = {
    "mass": "kg",
    "length": "m",
    "time": "s",
    "current": "A",
    "temperature": "K",
    "substance": "mol",
    "luminosity": "cd",
}
# Where two would serve, the earlier is taken.
_DERIVED = ("N", "J", "W", "V", "C", "Pa", "ohm", "F", "T", "H", "Wb")


def usual_name(unit: Unit, given: Iterable[Unit]) -> Unit:
    """A unit of the same dimension: one that the caller uses, or else the shortest to write."""
    alike = [each for each in given if each.dimension == unit.dimension and not each.zero]
    same = next((each for each in alike if each.factors == unit.factors), None)
    if same is not None or not unit.dimension:
        return same or PURE
    own = _merged(unit)
    if len(own.powers) == 1 and not own.zero and own.powers[0][1] % 1 == 0:
        return own
    return alike[0] if alike else min([own, *_in_si(unit)], key=_length)


def _length(unit: Unit) -> float:
    return math.inf if unit.zero else sum(1 + (n % 1 > 0) for _, n in unit.powers)


def _merged(unit: Unit) -> Unit:
    """With one unit for each thing measured, SI if there is a choice, and with no radians."""
    chosen: dict[object, NamedUnit] = {}
    for named in sorted(unit.factors, key=lambda named: named.size != "1"):
        chosen.setdefault(named.dimension, named)
    merged = PURE
    for named, exponent in unit.factors.items():
        if named.dimension:
            merged *= Unit.of(chosen[named.dimension]) ** exponent
    return merged


def _in_si(unit: Unit) -> Iterator[Unit]:
    if not unit.dimension.keys() <= _BASE.keys():
        return
    for head in (PURE, *map(read_unit, _DERIVED)):
        rest, named = (unit / head).dimension, head
        for base, symbol in _BASE.items():
            named *= read_unit(symbol) ** rest.get(base, 0)
        yield named
