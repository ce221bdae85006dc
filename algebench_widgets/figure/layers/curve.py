from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.programs import Floats, run
from algebench_widgets.figure.sampling import trace
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.formula import Program

SAMPLES = 600


class CurveLayer(Layer, frozen=True, tag="curve"):
    """The graph of `y` along `variable`, `over` a stretch or right across. `label` names it.

    The page finds its holes and jumps at any values, and gives them a textbook's `dots`.
    A derivative names the id of the curve that it `derives` from, and is drawn only where that is.
    `landmarks` are places that no sampling may miss, such as the top of a spike.
    """

    y: Program
    variable: str = "x"
    over: tuple[Program, Program] | None = None
    dots: bool = True
    derives: str | None = None
    landmarks: tuple[float, ...] = ()
    # The formula, for a screen reader.
    text: str = ""
    # The first and second derivatives, by which the page finds the markers of a further curve.
    derivatives: tuple[Program, ...] = ()

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        if stretch := sheet.in_view(self.over):
            within = [x for x in self.landmarks if stretch[0] <= x <= stretch[1]]
            grid = np.union1d(sheet.x.spread(*stretch, SAMPLES), within)
            yield trace(lambda xs: (xs, self.heights(xs, sheet)), grid, sheet.x, sheet.y)

    def heights(self, xs: Floats, sheet: Sheet) -> Floats:
        ys = run(self.y, {**sheet.values, self.variable: xs})
        for layer in sheet.layers:
            if isinstance(layer, CurveLayer) and layer.id == self.derives:
                return np.where(np.isnan(layer.heights(xs, sheet)), np.nan, ys)
        return ys
