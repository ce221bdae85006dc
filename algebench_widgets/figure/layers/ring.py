from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.formula import Program

# How flat a circle looks, and the width over the height of a usual frame.
_SLANT, _ASPECT = 0.22, 1.4
_ANGLES = np.linspace(0, 2 * np.pi, 65)
_HALF = 32


class RingLayer(Layer, frozen=True, tag="ring"):
    """A circle about the point (`x`, `y`) of a level or `upright` axis, seen at a slant.

    With a `hole`, even of radius 0, it is a shaded washer. With a `length` along the axis it is a
    shaded tube. A log scale has no circles, and shows none.
    """

    x: Program
    y: Program
    radius: Program
    upright: bool = False
    hole: Program = None
    length: Program = None

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        numbers = sheet.numbers(self.x, self.y, self.radius, self.hole or 0, self.length or 0)
        if numbers is None or "log" in (sheet.x.kind, sheet.y.kind):
            return
        x, y, radius, hole, length = numbers
        ratio = float(np.ptp(sheet.y.range) / np.ptp(sheet.x.range)) * _ASPECT
        depth = _SLANT * (ratio if self.upright else 1 / ratio)

        def circle(size: float, shift: float = 0) -> Floats:
            across, along = size * np.cos(_ANGLES), size * depth * np.sin(_ANGLES) + shift
            dx, dy = (across, along) if self.upright else (along, across)
            return np.array([sheet.x.near(x + dx), sheet.y.near(y + dy)])

        def shape(*parts: Floats, filled: bool = False) -> Polyline:
            xs, ys = np.hstack(parts)
            return Polyline(xs, ys, filled)

        rim = circle(abs(radius), min(length, 0))
        if self.length is not None:
            top = circle(abs(radius), max(length, 0))
            yield shape(top[:, : _HALF + 1], rim[:, _HALF:], filled=True)
            yield from (shape(top, rim), shape(top[:, [_HALF]], rim[:, [_HALF]]))
        elif self.hole is not None:
            yield shape(rim, circle(abs(hole))[:, ::-1], filled=True)
            yield from (shape(rim), shape(circle(abs(hole))))
        else:
            yield shape(rim)
