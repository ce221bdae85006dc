from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.formula import Program

# From the tip, in pixels, for an arrow that points to the right.
_BARB = -9 + 5j


class ArrowLayer(Layer, frozen=True, tag="arrow"):
    """From (x, y) along (dx, dy). With no `shaft`, it is only a head at (x, y) that points so."""

    x: Program
    y: Program
    dx: Program
    dy: Program
    shaft: bool = True

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        if numbers := sheet.numbers(self.x, self.y, self.dx, self.dy):
            x, y, dx, dy = numbers
            tail, far = sheet.to_pixels(x, y), sheet.to_pixels(x + dx, y + dy)
            if abs(far - tail) > 1e-6:
                way, tip = (far - tail) / abs(far - tail), far if self.shaft else tail
                ends = (tail, tip + way * _BARB, tip + way * _BARB.conjugate())
                yield sheet.strokes(np.array([(end, tip) for end in ends]))
