"""A result that has a value, or is shown to have none, or is unknown."""

from typing import Literal

from algebench_widgets.cas.number import Number
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.records import Record

Lack = Literal[
    "diverges",
    "not_real",
    "undefined",
    "unbounded",
    "endless",
    "no_width",
    "no_slope",
    "no_area",
    "no_moment",
    "odd_count",
]


class Absence(Record, frozen=True):
    """Why there is no value, and where the trouble lies."""

    lack: Lack
    place: Number | None = None


class Absent(Exception):
    def __init__(self, lack: Lack, place: Number | None = None) -> None:
        super().__init__(lack)
        self.absence = Absence(lack, place)


class Measure(Record, frozen=True):
    """Just one of the three is set."""

    value: Number | None = None
    absence: Absence | None = None
    unknown: Unknown | None = None
