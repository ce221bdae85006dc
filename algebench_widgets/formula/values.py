"""Check the names and parameter values that a caller gives for a formula."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula.lexing.names import declared_name, read_name
from algebench_widgets.formula.tree import Formula


def known_name(spelling: object, names: tuple[str, ...], what: str = "symbol") -> str:
    """Which of `names` this spells. Raises UnknownNameError if none."""
    text = str(spelling)
    name = text if text in names else read_name(text) or declared_name(text)
    if text == "e" and text not in names:
        raise UnknownNameError("e is always Euler's number. Use another name, such as e_0 or ε.")
    if name is None or name not in names:
        raise UnknownNameError.among(what, text, set(names))
    return name


def check_values(formula: Formula, values: Mapping[Any, object] | None) -> dict[str, float]:
    """Parameter values as finite floats under their ASCII names. Those left out stay out."""
    if values is None:
        return {}
    if not isinstance(values, Mapping):
        raise InputError(
            f"values must be a dict such as {{'g': 9.8}}, not {type(values).__name__}."
        )
    checked: dict[str, float] = {}
    for spelling, value in values.items():
        if formula.variable in (
            str(spelling),
            read_name(str(spelling)),
            declared_name(str(spelling)),
        ):
            raise InputError(f"{formula.variable} is the swept variable, so it takes no value.")
        name = known_name(spelling, formula.parameters, "parameter")
        if name in checked:
            raise InputError(f"The parameter {name} is given twice.")
        checked[name] = _finite(name, value)
    return checked


def _finite(name: str, value: Any) -> float:
    fault = f"The value of {name} must be a finite real number"
    try:
        if isinstance(value, str | bytes | bool) or np.iscomplexobj(value):
            raise TypeError
        result = float(value)
    except (TypeError, ValueError):
        raise InputError(f"{fault}, not {value!r:.40}.") from None
    except OverflowError:
        result = math.inf
    if not math.isfinite(result):
        raise InputError(f"{fault}, not {result}.")
    return result
