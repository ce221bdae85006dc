from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.figure.svg import ticks

_SPOKES = 12


class PolarGridLayer(Layer, frozen=True, tag="polar_grid"):
    """Circles about the origin, and a ray every π/6. It takes the place of the square grid."""

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        far = float(np.hypot(*(np.abs(scale.range).max() for scale in (sheet.x, sheet.y))))
        turn = np.exp(2j * np.pi * np.linspace(0, 1, 10 * _SPOKES + 1))
        lines = [radius * turn for radius in ticks(0, far, 8) if radius > 0]
        for line in (*lines, *(np.array([0, far * way]) for way in turn[:-1:10])):
            yield Polyline(line.real, line.imag)
