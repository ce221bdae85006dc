"""The kinds of setting. js/function/tools/settings.ts reads and checks each in the same way.

A number may be given as text, such as "pi/2" or "v_0/g", which stays exact and follows the sliders.
In a tool's programs, the setting `at` of `tangent` is named "tangent.at".
"""

import math
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from numbers import Integral, Real
from typing import Literal, Self, TypeGuard

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas import Number
from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula import read_formula
from algebench_widgets.formula.units.conversion import in_unit
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.records import Record

Typed = int | float | str
SettingValue = Typed | tuple[Typed, Typed]
Settings = dict[str, SettingValue]


class Setting(Record, frozen=True, tag_field="kind"):
    """`symbol` is LaTeX for `Notation.lettered`, and `words` name it to a screen reader."""

    name: str
    symbol: str
    words: str

    def lettered(self, target: Target) -> Self:
        """As the page gets it, in the formula's own letters."""
        return replace(self, symbol=target.notation.lettered(self.symbol))

    def unit(self, target: Target) -> Unit:
        return PURE

    def checked(self, value: object, target: Target) -> SettingValue:
        """The value as it is kept. Raises InputError with what follows the setting's name."""
        raise NotImplementedError

    def resolved(self, value: SettingValue, target: Target) -> object:
        """A checked value as `Tool.solve` takes it."""
        return value

    def numbers(self, value: SettingValue, target: Target) -> Mapping[str, float]:
        """The named values that it stands for in programs, by what follows its own name."""
        raise NotImplementedError

    def places(self, value: SettingValue, target: Target) -> Sequence[float]:
        """Where it lies along x, so that the chart can show it."""
        return ()


class Amount(Setting, frozen=True, tag="amount"):
    """A real number. It resolves to a Number."""

    must_be: Literal["real", "positive", "nonzero", "share"] = "real"
    is_place: bool = False
    is_height: bool = False

    def unit(self, target: Target) -> Unit:
        return (
            PURE if self.must_be == "share" else target.y_unit if self.is_height else target.x_unit
        )

    def checked(self, value: object, target: Target) -> Typed:
        typed = _typed(_in_unit(value, self.unit(target), is_step=not self.is_place), target)
        size = target.number(typed).approx
        if (self.must_be == "positive" and size <= 0) or (self.must_be == "nonzero" and size == 0):
            raise InputError(f"must be {self.must_be}, not {value!r}.")
        if self.must_be == "share" and not 0 <= size <= 1:
            raise InputError(f"must be from 0 to 1, not {value!r}.")
        return typed

    def resolved(self, value: SettingValue, target: Target) -> Number:
        return target.number(self.checked(value, target))

    def numbers(self, value: SettingValue, target: Target) -> Mapping[str, float]:
        return {"": self.resolved(value, target).approx}

    def places(self, value: SettingValue, target: Target) -> Sequence[float]:
        return [self.resolved(value, target).approx] * self.is_place


class Whole(Setting, frozen=True, tag="whole"):
    """A whole number, with a slider."""

    least: int
    most: int

    def checked(self, value: object, target: Target) -> int:
        if not _is_real(value) or not self.least <= value <= self.most or value % 1:
            limits = f"from {self.least} to {self.most:,}"
            raise InputError(f"must be a whole number {limits}, not {value!r:.40}.")
        return int(value)

    def numbers(self, value: SettingValue, target: Target) -> Mapping[str, float]:
        return {"": self.checked(value, target)}


class Bounds(Setting, frozen=True, tag="bounds"):
    """Two places, in either order: "riemann.on.0" and "riemann.on.1". It resolves to Numbers."""

    may_meet: bool = True

    def unit(self, target: Target) -> Unit:
        return target.x_unit

    def checked(self, value: object, target: Target) -> tuple[Typed, Typed]:
        ends = value.tolist() if isinstance(value, np.ndarray) else value
        if not isinstance(ends, list | tuple) or len(ends) != 2:
            raise InputError(f"must be two numbers, such as (0, 2), not {value!r:.40}.")
        a, b = (_typed(_in_unit(end, target.x_unit), target) for end in ends)
        if not self.may_meet and target.number(a).approx == target.number(b).approx:
            raise InputError(f"must have two different ends, not {value!r:.40}.")
        return a, b

    def resolved(self, value: SettingValue, target: Target) -> tuple[Number, Number]:
        a, b = self.checked(value, target)
        return target.number(a), target.number(b)

    def numbers(self, value: SettingValue, target: Target) -> Mapping[str, float]:
        return dict(zip((".0", ".1"), self.places(value, target), strict=True))

    def places(self, value: SettingValue, target: Target) -> Sequence[float]:
        return [end.approx for end in self.resolved(value, target)]


class Choice(Setting, frozen=True, tag="choice"):
    """One of some words. In programs it is the word's index."""

    options: tuple[str, ...]

    def checked(self, value: object, target: Target) -> str:
        if not isinstance(value, str) or value not in self.options:
            raise InputError(f"is wrong. {UnknownNameError.among(self.name, value, self.options)}")
        return value

    def numbers(self, value: SettingValue, target: Target) -> Mapping[str, float]:
        return {"": self.options.index(self.checked(value, target))}


class Axis(Setting, frozen=True, tag="axis"):
    """A level or upright line, such as "y=0" or "x=-1", kept in the formula's own letters.

    It resolves to its place and whether it is upright: "solid.axis.at", "solid.axis.upright".
    """

    # Of the upright and of the level lines. x and y serve too, unless the formula has turned them.
    letters: tuple[str, str] = ("x", "y")

    def lettered(self, target: Target) -> Self:
        return replace(self, letters=(target.variable, target.formula.height_name))

    def checked(self, value: object, target: Target) -> str:
        x, y = self.lettered(target).letters
        text = re.sub(r"^\W*(?:the )?(\w)\W?axis$", _as_equation, str(value).strip(), flags=re.I)
        letter, _, place = (part.strip() for part in text.partition("="))
        own = {"x": x, "y": y, x: x, y: y}.get(letter)
        with suppress(InputError):
            if own and isinstance(value, str):
                return f"{own}={_typed(place, target)}"
        raise InputError(f'must be a line such as "{y}=0" or "{x}=-1", not {value!r:.40}.')

    def resolved(self, value: SettingValue, target: Target) -> tuple[Number, bool]:
        letter, _, place = self.checked(value, target).partition("=")
        is_decimal = re.fullmatch(r"-?[\d.]+(e[-+]?\d+)?", place)  # as a handle leaves it
        return target.number(float(place) if is_decimal else place), letter == target.variable

    def numbers(self, value: SettingValue, target: Target) -> Mapping[str, float]:
        place, is_upright = self.resolved(value, target)
        return {".at": place.approx, ".upright": float(is_upright)}


AnySetting = Amount | Whole | Bounds | Choice | Axis


def _as_equation(axis: re.Match[str]) -> str:
    """The x-axis is the line y = 0."""
    return {"x": "y=0", "y": "x=0"}.get(axis[1].lower(), axis[0])


def in_order(ends: tuple[Number, Number]) -> tuple[Number, Number]:
    return ends if ends[0].approx <= ends[1].approx else (ends[1], ends[0])


def _is_real(value: object) -> TypeGuard[float]:
    return isinstance(value, Real) and not isinstance(value, bool)


def _in_unit(value: object, unit: Unit, *, is_step: bool = False) -> object:
    """A quantity as a number of `unit`. Anything else, such as "2 b", is left as it is."""
    if unit and not (is_step and unit.zero):
        with suppress(InputError):
            return in_unit(value, unit, "It")
    return value


def _typed(value: object, target: Target) -> Typed:
    """A finite number, or the text of one in the parameters. SymPy's numbers become text."""
    typed: Typed
    try:
        if isinstance(value, str):
            typed = value.strip()
        elif hasattr(value, "free_symbols") and not isinstance(value, Real):
            typed = read_formula(value).source
        elif _is_real(value):
            typed = int(value) if isinstance(value, Integral) else float(value)
        else:
            raise InputError
        if math.isfinite(target.number(typed).approx):
            return typed
    except (InputError, OverflowError):
        pass
    raise InputError(f'must be a finite number, such as 2 or "pi/2", not {value!r:.40}.')
