"""What makes a formula a physical model: its units, domain, sliders, axes and data."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from msgspec import field
from msgspec.structs import replace

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.figure.scales import ScaleKind
from algebench_widgets.formula import Formula, known_name, split_restriction
from algebench_widgets.formula.units.arguments import (
    Ends,
    on_domain,
    read_domain,
    read_units,
    split_units,
)
from algebench_widgets.formula.units.constants import CONSTANTS
from algebench_widgets.formula.units.conversion import in_unit
from algebench_widgets.formula.units.measuring import in_units
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.lesson.data import Data, columns_of, read_data, units_in
from algebench_widgets.lesson.sliders import Track, read_sliders
from algebench_widgets.notation.units import Unit
from algebench_widgets.records import Record

# In `values`, this asks for the real value of a constant of nature.
REAL = "real"


class Physics(Record, frozen=True):
    """All numbers here are in the units of their symbols."""

    units: dict[str, Unit] = field(default_factory=dict)
    # The parameters whose values were given with no unit.
    plain: tuple[str, ...] = ()
    domain: Ends | None = None
    tracks: dict[str, Track] = field(default_factory=dict)
    fixed: tuple[str, ...] = ()
    xscale: ScaleKind = "linear"
    yscale: ScaleKind = "linear"
    data: Data | None = None

    @classmethod
    def of(
        cls,
        formula: Formula,
        values: Any,
        *,
        units: object = None,
        domain: object = None,
        sliders: object = None,
        xscale: object = "linear",
        yscale: object = "linear",
        data: object = None,
    ) -> tuple[Self, Any]:
        """Read raw arguments. `values` comes back with plain numbers for its quantities."""
        columns = [] if data is None else columns_of(data, formula)
        real = _asked_for_real(formula, values)
        values = {k: v for k, v in values.items() if not _is_real(v)} if real else values
        values, known = split_units(formula, values, read_units(formula, units))
        known = units_in(columns, formula) | known
        given = values if isinstance(values, Mapping) and known else ()
        names = (known_name(n, (*formula.variables, formula.variable)) for n in given)
        physics = cls(known, tuple(name for name in names if name not in known))
        if real:
            physics, numbers = physics.with_real(real)
            values |= numbers
        measured = physics.measured(formula)
        tracks, fixed = read_sliders(sliders, measured)
        return replace(
            physics,
            domain=read_domain(measured, domain),
            tracks=tracks,
            fixed=(*fixed, *(name for name in real if name not in (*tracks, *fixed))),
            xscale=_scale(xscale, "xscale"),
            yscale=_scale(yscale, "yscale"),
            data=read_data(columns, measured) if columns else None,
        ), values

    def measured(self, formula: Formula, usual_domain: Ends | None = None) -> Formula:
        """The formula on its domain and in its units. Raises FormulaError if they do not agree."""
        is_restricted = split_restriction(formula.tree)[1] is not None
        formula = on_domain(formula, self.domain or (None if is_restricted else usual_domain))
        names = (*formula.parameters, formula.variable, formula.height_name)
        units = {name: unit for name, unit in self.units.items() if name in names}
        formula = in_units(formula, units, [name for name in self.plain if name in names])
        return replace(formula, fixed=tuple(n for n in self.fixed if n in formula.parameters))

    def with_real(self, names: tuple[str, ...]) -> tuple[Self, dict[str, float]]:
        """With these as constants of nature, and their values: in SI unless they have a unit."""
        units, numbers = dict(self.units), {name: CONSTANTS[name].value for name in names}
        for name in names if units else ():
            own = CONSTANTS[name].unit
            unit = units.setdefault(name, read_unit(own))
            numbers[name] = float(in_unit(f"{numbers[name]!r} {own}", unit, name))
        tracks = {name: track for name, track in self.tracks.items() if name not in names}
        fixed = tuple(dict.fromkeys((*self.fixed, *names)))
        return replace(self, units=units, tracks=tracks, fixed=fixed), numbers

    def check_starts(self, values: Mapping[str, Any]) -> None:
        for name, track in self.tracks.items():
            for value in np.ravel(values.get(name, ())):
                if not track.lo <= value <= track.hi:
                    raise InputError(
                        f"{name} starts at {value:g}, which is off its slider: "
                        f"that runs from {track.lo:g} to {track.hi:g}."
                    )

    def carried_to(self, new: Formula, old: Formula, *, same_height: bool) -> Self:
        """For an edit, another variable or a part. What belongs to an axis goes with that axis."""
        same_x = new.variable == old.variable
        same_y = same_height and new.height_name == old.height_name
        names = {*new.variables, new.variable, *[new.height_name] * same_y}
        # What was worked out for the old formula's symbols is what their numbers now mean.
        units = {k: u for k, u in old.units if k != old.height_name} | self.units
        is_whole = set(old.parameters) <= set(new.parameters)
        is_numeric = not any(c.isalpha() for end in self.domain or () for c in end or "")
        keeps_domain = same_x and (is_whole or is_numeric) and not split_restriction(new.tree)[1]
        carried = replace(
            self,
            units={name: unit for name, unit in units.items() if name in names},
            domain=self.domain if keeps_domain else None,
            tracks={k: track for k, track in self.tracks.items() if k in new.parameters},
            fixed=tuple(name for name in self.fixed if name in new.parameters),
            xscale=self.xscale if same_x else "linear",
            yscale=self.yscale if same_height else "linear",
            data=self.data if same_x and same_height else None,
        )
        return carried._true_to_data(new, old.unit_of(old.height_name))

    def _true_to_data(self, formula: Formula, measured_in: Unit | None) -> Self:
        """Data follow the axis to its new unit, or stay behind if it measures something else."""
        if self.data is None or measured_in is None:
            return self
        unit = self.measured(formula).unit_of(formula.height_name)
        if unit is None or unit == measured_in:
            return self
        fits = unit.dimension == measured_in.dimension
        return replace(self, data=self.data.converted(measured_in, unit) if fits else None)


def _is_real(value: object) -> bool:
    return isinstance(value, str) and value == REAL


def _asked_for_real(formula: Formula, values: object) -> tuple[str, ...]:
    given = values.items() if isinstance(values, Mapping) else ()
    names = [known_name(k, formula.parameters, "parameter") for k, v in given if _is_real(v)]
    for name in names:
        if name not in CONSTANTS:
            raise UnknownNameError.among("constant", name, CONSTANTS)
    return tuple(names)


def _scale(kind: object, what: str) -> ScaleKind:
    if not isinstance(kind, str) or kind not in ("linear", "log"):
        raise UnknownNameError.among(what, kind, ("linear", "log"))
    return "log" if kind == "log" else "linear"
