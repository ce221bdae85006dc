"""The argument `sliders`: limits and steps, and the parameters that are constants."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Formula, known_name
from algebench_widgets.formula.units.arguments import plain_range
from algebench_widgets.records import Record

MOST_STEPS = 1_000_000


class Track(Record, frozen=True):
    """What a slider runs over."""

    lo: float
    hi: float
    step: float | None = None

    def __post_init__(self) -> None:
        width = self.hi - self.lo
        if not 0 < width < math.inf:
            raise ValueError("its limits must be finite, and run from low to high")
        if self.step is not None and not width / MOST_STEPS <= self.step <= width:
            raise ValueError(f"its step must go 1 to {MOST_STEPS:,} times between its limits")

    def start_near(self, value: float) -> float:
        """The value if it is on the track, or else a round one in the middle."""
        if not self.lo <= value <= self.hi:
            middle = (self.lo + self.hi) / 2
            value = float(f"{middle:.2g}") if self.lo < float(f"{middle:.2g}") < self.hi else middle
        if self.step is None:
            return value
        steps = min(round((value - self.lo) / self.step), (self.hi - self.lo) // self.step)
        return float(f"{self.lo + steps * self.step:.15g}")


def read_sliders(sliders: object, formula: Formula) -> tuple[dict[str, Track], tuple[str, ...]]:
    """The tracks, and the names that are fixed."""
    if not isinstance(sliders, Mapping | None):
        raise InputError('sliders must be a dict such as {"g": (1, 25), "c": False}.')
    given = {known_name(k, formula.parameters, "parameter"): v for k, v in (sliders or {}).items()}
    tracks = {k: _track(k, v, formula) for k, v in given.items() if not isinstance(v, bool)}
    return tracks, tuple(name for name, each in given.items() if each is False)


def _track(name: str, given: Any, formula: Formula) -> Track:
    unit = formula.unit_of(name)
    numbers = plain_range(given, unit, name)
    is_list = isinstance(numbers, list | tuple) and len(numbers) in (2, 3)
    if not is_list or not all(isinstance(each, Real) for each in numbers):
        raise InputError(
            f"The slider for {name} must be (lo, hi), (lo, hi, step) or False, not {given!r:.40}."
        )
    if unit and unit.zero and numbers[2:] and not isinstance(given[2], Real):
        raise InputError(f"Give the step for {name} as a plain number of {unit.text}.")
    try:
        return Track(*map(float, numbers))
    except (ValueError, OverflowError) as error:
        raise InputError(f"Cannot make a slider for {name}: {error}.") from None
