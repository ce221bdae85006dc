from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.contours import chords
from algebench_widgets.figure.layers.base import STILL_SIZE, Layer, Sheet
from algebench_widgets.figure.programs import Floats, run
from algebench_widgets.figure.shapes import Caption, Shape
from algebench_widgets.formula import Program

TOO_FINE = "Some detail is too fine to draw. Zoom in."


class ContourLayer(Layer, frozen=True, tag="contour"):
    """The points at which `height` is zero. No sampling may miss the `landmarks`."""

    height: Program
    axes: tuple[str, str] = ("x", "y")
    landmarks: tuple[tuple[float, float], ...] = ()

    def draw(self, sheet: Sheet) -> Iterator[Shape]:
        def height(pixels: np.ndarray) -> Floats:
            place = dict(zip(self.axes, sheet.from_pixels(pixels), strict=True))
            return np.broadcast_to(run(self.height, {**sheet.values, **place}), pixels.shape)

        through = [sheet.to_pixels(x, y) for x, y in ((0, 0), *self.landmarks)]
        with np.errstate(all="ignore"):
            ends, is_resolved = chords(height, STILL_SIZE, through)
        yield sheet.strokes(ends)
        if not is_resolved:
            yield Caption(float(sheet.x.at(0.5)), float(sheet.y.at(0.9)), TOO_FINE)
