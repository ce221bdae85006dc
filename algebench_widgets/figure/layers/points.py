from collections.abc import Iterator

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.shapes import Marker, Symbol
from algebench_widgets.formula import Program


class PointsLayer(Layer, frozen=True, tag="points"):
    """A point, or with `repeat` or `columns` many. `label` names them."""

    x: Program
    y: Program
    symbol: Symbol = "dot"

    def draw(self, sheet: Sheet) -> Iterator[Marker]:
        if place := sheet.numbers(self.x, self.y):
            yield Marker(place[0], place[1], self.symbol)
