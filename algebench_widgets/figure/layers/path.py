from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.programs import Floats, run
from algebench_widgets.figure.sampling import trace
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.formula import Program

SAMPLES = 2000


class PathLayer(Layer, frozen=True, tag="path"):
    """The points (`x`, `y`) as `variable` runs `over` a range. `label` names it."""

    x: Program
    y: Program
    over: tuple[Program, Program]
    variable: str = "t"
    filled: bool = False

    def draw(self, sheet: Sheet) -> Iterator[Polyline]:
        def point(ts: Floats) -> tuple[Floats, Floats]:
            values: dict[str, Floats | float] = {**sheet.values, self.variable: ts}
            return run(self.x, values), run(self.y, values)

        if ends := sheet.numbers(*self.over):
            ts = np.linspace(min(ends), max(ends), SAMPLES)
            yield replace(trace(point, ts, sheet.x, sheet.y), filled=self.filled)
