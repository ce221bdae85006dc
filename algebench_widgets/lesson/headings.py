"""A table's column, whose heading may name its unit: "t (ms)", "t [ms]" or "t / ms"."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from algebench_widgets.errors import InputError
from algebench_widgets.formula.units.reading import read_unit
from algebench_widgets.notation.units import Unit

_BRACKETED = r"([^/(\[]*)[(\[](.+)[)\]]"
_DIVIDED = r"([^/]+)/(.+)"


class Column(NamedTuple):
    cells: Any
    name: str
    unit_text: str = ""
    # After a slash there may be no unit but a ratio, as in "F/m".
    may_be_ratio: bool = False

    @classmethod
    def of(cls, heading: object, cells: Any, variable: str) -> "Column":
        text = str(heading).strip()
        if found := re.fullmatch(_BRACKETED, text):
            is_argument = found[2] == variable and not found[1].endswith(" ")  # V(t) is no tonne
            return cls(cells, found[1].strip(), "" if is_argument else found[2])
        if found := re.fullmatch(_DIVIDED, text):
            return cls(cells, found[1].strip(), found[2], may_be_ratio=True)
        return cls(cells, text)

    def unit_on(self, axis: Unit | None) -> Unit | None:
        """None if the numbers are to be taken as they stand."""
        if axis and self.unit_text:
            with suppress(InputError):
                unit = read_unit(self.unit_text)
                return None if self.may_be_ratio and unit.dimension != axis.dimension else unit
        return None
