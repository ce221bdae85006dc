"""What every layer has, and the sheet that it is drawn on."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import msgspec
import numpy as np

from algebench_widgets.figure.programs import Floats, run
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Polyline, Shape
from algebench_widgets.formula import Program
from algebench_widgets.records import Record

# In a repeated layer, the name of the number of the repeat, from 0.
INDEX = "#"
MOST_REPEATS = 10_000
# The frame of a still picture in pixels, as a complex number, for what has a size on the screen.
STILL_SIZE = 628 + 300j

Marks = Literal["asymptote", "turn"]


class Style(Record, frozen=True):
    """`color` counts through the theme's series, or names one of its greys. Lengths are pixels."""

    color: int | Literal["axis", "text"] = 0
    width: float = 2.0
    dashes: tuple[float, ...] = ()
    opacity: float = 1.0


GUIDE = Style("axis", 1.25, (5, 4))


class Switch(Record, frozen=True):
    """An entry in the legend. It shows and hides all the layers that share its id."""

    id: str
    label: str
    on: bool = True


class Layer(Record, frozen=True, kw_only=True, tag_field="kind"):
    """A part of a figure. Its coordinates are programs over the figure's named values.

    It is drawn only `when` a condition holds. It is drawn `repeat` times, or once for each row of
    `columns`, whose names then stand for that row's numbers. Labels are text with $...$ maths.
    A guide that `marks` a feature of a lesson's main curve is hidden while the curve lacks it.
    """

    id: str = ""
    label: str = ""
    style: Style = Style()
    switch: Switch | None = None
    when: Program = 1
    marks: Marks | None = None
    repeat: Program = 1
    columns: dict[str, tuple[float, ...]] = msgspec.field(default_factory=dict)

    def draw(self, sheet: "Sheet") -> Iterator[Shape]:
        """The shapes of one repeat."""
        raise NotImplementedError

    def shapes(self, sheet: "Sheet") -> Iterator[Shape]:
        count = min(map(len, self.columns.values()), default=sheet.number(self.repeat))
        for index in range(int(min(count, MOST_REPEATS)) if count > 0 else 0):
            row = {name: column[index] for name, column in self.columns.items()}
            each = replace(sheet, values={**sheet.values, INDEX: index, **row})
            if each.number(self.when) > 0:
                yield from self.draw(each)


@dataclass(frozen=True)
class Sheet:
    x: Scale
    y: Scale
    values: Mapping[str, float]
    layers: Sequence[Layer] = ()

    def number(self, program: Program) -> float:
        return float(run(program, self.values))

    def numbers(self, *programs: Program) -> list[float] | None:
        """None unless every one is finite."""
        numbers = [self.number(program) for program in programs]
        return numbers if all(map(math.isfinite, numbers)) else None

    def to_pixels(self, x: float, y: float) -> complex:
        """From the frame's bottom left corner."""
        return complex(self.x.share(x) * STILL_SIZE.real, self.y.share(y) * STILL_SIZE.imag)

    def from_pixels(self, pixels: np.ndarray) -> tuple[Floats, Floats]:
        return self.x.at(pixels.real / STILL_SIZE.real), self.y.at(pixels.imag / STILL_SIZE.imag)

    def strokes(self, ends: np.ndarray) -> Polyline:
        """A straight stroke for each row of two ends, in pixels."""
        lifts = np.full((len(ends), 1), complex(np.nan, np.nan))
        return Polyline(*self.from_pixels(np.hstack([ends, lifts]).ravel()))

    def in_view(self, over: tuple[Program, Program] | None) -> tuple[float, float] | None:
        """What shows of a stretch of x, whichever end is given first. No stretch is all of x."""
        ends = self.x.range if over is None else tuple(map(self.number, over))
        lo, hi = max(min(ends), self.x.range[0]), min(max(ends), self.x.range[1])
        return (lo, hi) if lo < hi and not any(map(math.isnan, ends)) else None
