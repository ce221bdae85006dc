from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import STILL_SIZE, Layer, Sheet
from algebench_widgets.figure.programs import run
from algebench_widgets.figure.shapes import Marker, Polyline, Shape
from algebench_widgets.figure.solutions import euler, solution
from algebench_widgets.figure.svg import ticks
from algebench_widgets.formula import Program

# In pixels.
_SPACING, _HALF_DASH = 18, 7


class FieldLayer(Layer, frozen=True, tag="field"):
    """A dash with the slope `rate` at each point of a lattice."""

    rate: Program
    axes: tuple[str, str] = ("x", "y")

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        counts = round(STILL_SIZE.real / _SPACING), round(STILL_SIZE.imag / _SPACING)
        xs, ys = np.meshgrid(ticks(*sheet.x.range, counts[0]), ticks(*sheet.y.range, counts[1]))
        slopes = run(self.rate, {**sheet.values, self.axes[0]: xs, self.axes[1]: ys})
        unit = sheet.to_pixels(1, 1) - sheet.to_pixels(0, 0)
        ways = _HALF_DASH * np.exp(1j * np.arctan(slopes * unit.imag / unit.real))
        middles = sheet.to_pixels(0, 0) + xs * unit.real + 1j * ys * unit.imag
        yield sheet.strokes(np.stack([middles - ways, middles + ways], axis=-1).reshape(-1, 2))


class SolutionLayer(Layer, frozen=True, tag="solution"):
    """The solution of y′ = `rate` through (x, y). Given a `step`, Euler's `steps` from there."""

    rate: Program
    x: Program
    y: Program
    axes: tuple[str, str] = ("x", "y")
    step: Program = None
    steps: Program = 0

    def draw(self, sheet: Sheet) -> Iterator[Shape]:
        def rate(x: float, y: float) -> float:
            return float(run(self.rate, {**sheet.values, self.axes[0]: x, self.axes[1]: y}))

        if (start := sheet.numbers(self.x, self.y)) is None:
            return
        x, y = start
        if self.step is not None:
            points = euler(rate, x, y, sheet.number(self.step), int(sheet.number(self.steps)))
            xs, ys = np.transpose(points)
            yield Polyline(xs, sheet.y.near(ys))
            yield from (Marker(*point, "ring") for point in points[1:])
            return
        for end in (min(x, sheet.x.range[0]), max(x, sheet.x.range[1])):
            xs, ys = solution(rate, x, y, end, float(np.ptp(sheet.y.range)))
            yield Polyline(xs, sheet.y.near(ys))
