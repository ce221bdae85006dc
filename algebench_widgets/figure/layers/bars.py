from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.layers.line import segment
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.formula import Program

# As a share of the axis. The outlines of thinner bars would run together.
_THINNEST_OUTLINED = 1 / 320


class BarsLayer(Layer, frozen=True, tag="bars"):
    """A shaded, outlined rectangle, or with `repeat` many. `right_top` makes it a trapezoid."""

    left: Program
    right: Program
    top: Program
    base: Program = 0
    right_top: Program = None

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        slanted = () if self.right_top is None else (self.right_top,)
        if numbers := sheet.numbers(self.left, self.right, self.base, self.top, *slanted):
            left, right, base, *tops = numbers
            lid = segment(sheet, left, tops[0], right, tops[-1])
            xs = sheet.x.near(np.r_[left, lid.xs, right, left])
            ys = sheet.y.near(np.r_[base, lid.ys, base, base])
            yield Polyline(xs, ys, filled=True)
            if np.ptp(sheet.x.share(xs)) >= _THINNEST_OUTLINED:
                yield Polyline(xs, ys)
