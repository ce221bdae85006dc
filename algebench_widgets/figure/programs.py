"""A layer's coordinates are programs, so the page can work them out again at any values."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from algebench_widgets.formula import Program, parse_expression, to_program
from algebench_widgets.formula.numeric import OPERATIONS

Floats = NDArray[np.float64]


def program(text: str, **parts: Program) -> Program:
    """A formula with programs for some of its symbols: `program("a + h", a="secant.at", h=0.5)`."""
    return put(to_program(parse_expression(text), "x"), parts)


def put(whole: Program, parts: Mapping[str, Program]) -> Program:
    """A program with others in place of some names: `put(f, {"x": "tangent.at"})` is f(at)."""
    if isinstance(whole, list):
        return [whole[0], *(put(argument, parts) for argument in whole[1:])]
    return parts.get(whole, whole) if isinstance(whole, str) else whole


def run(whole: Program, values: Mapping[str, ArrayLike]) -> Floats:
    """As on the page: NaN where the program is undefined, or a name has no value."""

    def value_of(part: Program) -> Floats:
        if isinstance(part, list):
            return np.asarray(OPERATIONS[part[0]](*map(value_of, part[1:])), dtype=float)
        return np.asarray(values.get(part, np.nan) if isinstance(part, str) else part, dtype=float)

    with np.errstate(all="ignore"):
        return value_of(whole)
