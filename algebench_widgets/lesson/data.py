"""Measurements to draw over the model: read from arrays or a DataFrame, and drawn as layers."""

import sys
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import AnyLayer, LineLayer, PointsLayer, Style, Switch
from algebench_widgets.figure.layers.base import MOST_REPEATS
from algebench_widgets.figure.programs import Floats
from algebench_widgets.formula import Formula
from algebench_widgets.formula.units.conversion import converted
from algebench_widgets.formula.units.reading import is_quantity, read_quantity
from algebench_widgets.lesson.headings import Column
from algebench_widgets.notation.units import Unit
from algebench_widgets.records import Record

MOST_POINTS = MOST_REPEATS
# More points than this are drawn faint, or they would hide the curve.
_CROWD = 300
# js/function/physics/ knows the points by this id too.
DATA = "data"

_ADVICE = "data must be (xs, ys), (xs, ys, errors), or a DataFrame of two or three columns"


class Data(Record, frozen=True):
    """Points in the units of the axes. `errors` are the standard uncertainties of `ys`, if any."""

    xs: tuple[float, ...]
    ys: tuple[float, ...]
    errors: tuple[float, ...] = ()
    # How many rows lacked a value.
    skipped: int = 0

    def __post_init__(self) -> None:
        if not 0 < len(self.xs) == len(self.ys) == len(self.errors or self.xs) <= MOST_POINTS:
            raise ValueError("The columns of the data are empty, too long or of unequal length")

    def converted(self, old: Unit, new: Unit) -> "Data":
        """With the heights in another unit."""
        ys, errors = (converted(np.array(each), old, new) for each in (self.ys, self.errors))
        errors = errors - converted(0.0, old, new)
        return replace(self, ys=tuple(ys.tolist()), errors=tuple(errors.tolist()))


def columns_of(data: Any, formula: Formula) -> list[Any]:
    """x, y and perhaps the errors. Columns named as the axes are taken by name, others in order."""
    is_table = isinstance(data, (Mapping, getattr(sys.modules.get("pandas"), "DataFrame", ())))
    if is_table:
        axes = (formula.variable, formula.height_name)
        table = [Column.of(heading, cells, formula.variable) for heading, cells in data.items()]
        if len(table) > 3:
            headings = ", ".join(map(str, data))
            raise InputError(f"{_ADVICE}. Choose from its columns: {headings:.200}.")
        named = [next((each for each in table if each.name == axis), None) for axis in axes]
        others = (each for each in table if not any(each is taken for taken in named))
        data = [*(each or next(others, None) for each in named), *others]
        data = [each if each and each.cells is not None else None for each in data]
        if data[2:] and data[1] and data[2] and not data[2].unit_text:
            data[2] = data[1]._replace(cells=data[2].cells)
    elif isinstance(data, np.ndarray) and data.ndim == 2:
        if 2 <= min(data.shape) <= max(data.shape) <= 3:
            raise InputError("It is unclear whether data has rows or columns: give (xs, ys).")
        data = list(data.T if data.shape[1] <= 3 else data)
    is_list = isinstance(data, list | tuple)
    if not is_list or len(data) not in (2, 3) or any(column is None for column in data[:2]):
        raise InputError(f"{_ADVICE}.")
    return [column for column in data if column is not None]


def units_in(columns: Sequence[Any], formula: Formula) -> dict[str, Unit]:
    """Those of the columns that are Pint quantities."""
    axes = zip((formula.variable, formula.height_name), columns, strict=False)
    return {name: unit for name, column in axes if (unit := _numbers_and_unit(column)[1])}


def read_data(columns: Sequence[Any], formula: Formula) -> Data:
    axes = (formula.variable, formula.height_name, formula.height_name)
    names = (*axes[:2], "the errors")
    read = [
        _column(column, name, formula.unit_of(axis), is_step=name not in axes)
        for column, name, axis in zip(columns, names, axes, strict=False)
    ]
    if read[2:] and read[2].ndim == 0:
        read[2] = np.full(read[1].shape, read[2])
    if any(column.ndim != 1 for column in read):
        raise InputError(f"{_ADVICE}, and each column must be a plain list of numbers.")
    if len({column.size for column in read}) > 1:
        lengths = ", ".join(str(column.size) for column in read)
        raise InputError(f"The columns of data must be of one length, not {lengths}.")
    table = np.array(read)
    kept = table[:, np.isfinite(table).all(axis=0)]
    if not 0 < kept.shape[1] <= MOST_POINTS:
        raise InputError(f"data must hold 1 to {MOST_POINTS:,} points, not {kept.shape[1]:,}.")
    if (kept[2:] <= 0).any():
        raise InputError(f"Every error bar must be above 0, but one is {kept[2].min():g}.")
    xs, ys, *errors = map(tuple, kept.tolist())
    return Data(xs, ys, errors[0] if errors else (), table.shape[1] - kept.shape[1])


def _numbers_and_unit(column: Any) -> tuple[Any, Unit | None]:
    cells = column.cells if isinstance(column, Column) else column
    return read_quantity(cells) if is_quantity(cells) else (cells, None)


def _column(column: Any, name: str, unit: Unit | None, *, is_step: bool) -> Floats:
    numbers, given = _numbers_and_unit(column)
    if given is None and isinstance(column, Column):
        given = column.unit_on(unit)
    cells: Any = np.ma.filled(np.ma.asarray(numbers, dtype=object), np.nan)
    floats = np.array([_cell(each, name) for each in cells.flat]).reshape(cells.shape)
    if given is None:
        return floats
    if unit is None or given.dimension != unit.dimension:
        advice = " Mend the heading, or the columns' order." * isinstance(column, Column)
        raise InputError(
            f"The data for {name} are in {given.text}, which does not fit the axis.{advice}"
        )
    start = converted(0.0, given, unit) if is_step else 0.0
    return np.asarray(converted(floats, given, unit) - start)


def _cell(value: Any, name: str) -> float:
    is_blank = isinstance(value, str) and not value.strip()
    if is_blank or value is None or value is getattr(sys.modules.get("pandas"), "NA", None):
        return np.nan
    try:
        if isinstance(value, bool | complex):
            raise TypeError
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise InputError(f"The data for {name} hold {value!r:.40}, which is no number.") from None


def with_data(figure: Figure, data: Data) -> Figure:
    return replace(figure, layers=figure.layers + data_layers(data))


def data_layers(data: Data) -> tuple[AnyLayer, ...]:
    """The points, and their error bars if there are any."""
    switch, columns = Switch(DATA, "Data"), {"#x": data.xs, "#y": data.ys}
    crowding = len(data.xs) / _CROWD
    opacity = max(0.12, 0.35 / crowding**0.5) if crowding > 1 else 1.0
    points = PointsLayer("#x", "#y", "speck", id=DATA, label=switch.label, columns=columns)
    points = replace(points, style=Style("text", opacity=opacity), switch=switch)
    if not data.errors:
        return (points,)
    low, high = ["sub", "#y", "#error"], ["add", "#y", "#error"]
    columns = columns | {"#error": data.errors}
    return points, LineLayer(
        "#x",
        low,
        to=("#x", high),
        id="error-bars",
        style=Style("axis", 1, opacity=opacity),
        switch=switch,
        columns=columns,
    )
