from collections.abc import Iterator

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.shapes import Caption
from algebench_widgets.formula import Program


class LabelLayer(Layer, frozen=True, tag="label"):
    """`label`, written beside a point. A `coloured` one takes its style's colour."""

    x: Program
    y: Program
    coloured: bool = False

    def draw(self, sheet: Sheet) -> Iterator[Caption]:
        if place := sheet.numbers(self.x, self.y):
            yield Caption(place[0], place[1], self.label)
