"""A list in `values`, which asks for one curve at each of its numbers."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from algebench_widgets.errors import InputError
from algebench_widgets.formula import Formula, check_values
from algebench_widgets.formula.curves import MOST_CURVES
from algebench_widgets.records import Record


class CurveFamily(Record, frozen=True):
    parameter: str
    values: tuple[float, ...]


def split_family(formula: Formula, values: Any) -> tuple[dict[str, float], CurveFamily | None]:
    """Checked values, in which a list's first number stands for it, and the list's family."""
    if not isinstance(values, Mapping):
        return check_values(formula, values), None
    lists = {key: _listed(key, value) for key, value in values.items() if _is_list(value)}
    numbers = check_values(formula, {**values, **{key: each[0] for key, each in lists.items()}})
    families = [_family(formula, key, each) for key, each in lists.items() if len(each) > 1]
    if len(families) > 1:
        names = " and ".join(each.parameter for each in families)
        raise InputError(
            f"Only one parameter can have a list of values, but {names} each have one."
        )
    return numbers, next(iter(families), None)


def _is_list(value: Any) -> bool:
    is_array = hasattr(value, "__array__") and np.ndim(value) > 0
    return is_array or isinstance(value, list | tuple | range)


def _listed(key: object, values: Any) -> list[object]:
    if not 0 < len(values) <= MOST_CURVES:
        raise InputError(
            f"A family has from 1 to {MOST_CURVES} curves, but {key} has {len(values):,} values."
        )
    return list(values)


def _family(formula: Formula, key: object, listed: list[object]) -> CurveFamily:
    checked = [next(iter(check_values(formula, {key: each}).items())) for each in listed]
    name, values = checked[0][0], tuple(value for _, value in checked)
    for value in values:
        if values.count(value) > 1:
            raise InputError(f"The value {value:g} of {name} is given twice.")
    return CurveFamily(name, values)
