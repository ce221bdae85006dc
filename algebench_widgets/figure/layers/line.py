from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.shapes import Caption, Polyline, Rule, Shape
from algebench_widgets.formula import Program

# A straight line bends on a log scale.
POINTS_IF_BENT = 200


class LineLayer(Layer, frozen=True, tag="line"):
    """An upright line at `x` alone, or a level one at `y` alone. `label` is written beside it.

    Given both, it is the segment from (x, y) `to` another point, or else the whole line through
    (x, y) with a `slope`.
    """

    x: Program = None
    y: Program = None
    slope: Program = 0
    to: tuple[Program, Program] | None = None

    def draw(self, sheet: Sheet) -> Iterator[Shape]:
        if self.x is None or self.y is None:
            if at := sheet.numbers(self.y if self.x is None else self.x):
                yield Rule("y" if self.x is None else "x", at[0], label=self.label)
            return
        numbers = sheet.numbers(self.x, self.y, *(self.to or [self.slope]))
        if numbers is None:
            return
        if self.to:
            x, y, to_x, to_y = numbers
            yield segment(sheet, x, y, to_x, to_y)
            x, y = (x + to_x) / 2, (y + to_y) / 2
        else:
            (x, y, slope), (lo, hi) = numbers, sheet.x.range
            yield segment(sheet, lo, y + slope * (lo - x), hi, y + slope * (hi - x))
        if self.label:
            yield Caption(x, y, self.label)


def segment(sheet: Sheet, x: float, y: float, to_x: float, to_y: float) -> Polyline:
    if sheet.x.kind == sheet.y.kind == "linear" or x == to_x or y == to_y:
        return Polyline(np.array([x, to_x]), np.array([y, to_y]))
    first, last = sheet.x.near([x, to_x])
    xs = sheet.x.spread(first, last, POINTS_IF_BENT)
    return Polyline(xs, sheet.y.near(y + (xs - x) * (to_y - y) / (to_x - x)))
