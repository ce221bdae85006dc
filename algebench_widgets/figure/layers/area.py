from collections.abc import Iterator

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.layers.curve import CurveLayer
from algebench_widgets.figure.sampling import pieces
from algebench_widgets.figure.shapes import Caption, Polyline, Rule, Shape
from algebench_widgets.formula import Program


class AreaLayer(Layer, frozen=True, tag="area"):
    """Shading between the graphs of `y` and `base`, `over` a stretch or right across.

    With no `y` it is an upright band. `label` is written on it.
    """

    y: Program = None
    base: Program = 0
    variable: str = "x"
    over: tuple[Program, Program] | None = None

    def draw(self, sheet: Sheet) -> Iterator[Shape]:
        stretch = sheet.in_view(self.over)
        if stretch is None:
            return
        if self.y is None:
            yield Rule("x", *stretch, label=self.label)
            return

        def edges(y: Program, lo: float, hi: float) -> list[Polyline]:
            lines = CurveLayer(y, self.variable, (lo, hi)).draw(sheet)
            return [piece for line in lines for piece in pieces(line)]

        # Each edge may break where the other does not, so each is cut at the other's ends.
        for whole in edges(self.y, *stretch):
            for base in edges(self.base, whole.xs[0], whole.xs[-1]):
                top = np.interp(base.xs[[0, -1]], whole.xs, whole.ys)
                inside = (base.xs[0] < whole.xs) & (whole.xs < base.xs[-1])
                xs = np.r_[base.xs[0], whole.xs[inside], base.xs[-1], base.xs[::-1]]
                yield Polyline(xs, np.r_[top[0], whole.ys[inside], top[1], base.ys[::-1]], True)
        x = {self.variable: float(sheet.x.spread(*stretch, 3)[1])}
        middle = Sheet(sheet.x, sheet.y, {**sheet.values, **x}).numbers(self.y, self.base)
        if self.label and middle:
            yield Caption(x[self.variable], sum(middle) / 2, self.label)
