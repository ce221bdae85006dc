from collections.abc import Collection, Iterator
from typing import Self

import msgspec
from msgspec.structs import replace

from algebench_widgets.figure.layers import AnyLayer, PolarGridLayer
from algebench_widgets.figure.layers.base import Sheet
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Shape
from algebench_widgets.records import Record


class Figure(Record, frozen=True):
    """Scales and layers, and the named values that the layers' programs read.

    Shading is drawn first, then lines, then points; among lines, the first layer is on top.
    With `equal`, one range is widened until a unit is as long on both axes.
    """

    x: Scale
    y: Scale
    layers: tuple[AnyLayer, ...] = ()
    values: dict[str, float] = msgspec.field(default_factory=dict)
    equal: bool = False
    # Under the title of a still picture.
    caption: str = ""

    @property
    def has_square_grid(self) -> bool:
        return not any(isinstance(layer, PolarGridLayer) for layer in self.layers)

    def switched(self, shown: Collection[str]) -> Self:
        """With just these switches on."""
        layers = tuple(
            replace(layer, switch=replace(layer.switch, on=layer.switch.id in shown))
            if layer.switch
            else layer
            for layer in self.layers
        )
        return replace(self, layers=layers)

    def fitted(self, width: float, height: float) -> Self:
        """With the ranges that it has in a frame of this size."""
        if not self.equal:
            return self
        (left, right), (bottom, top) = self.x.range, self.y.range
        ratio = ((top - bottom) / height) / ((right - left) / width)
        return replace(
            self, x=self.x.stretched(max(1, ratio)), y=self.y.stretched(max(1, 1 / ratio))
        )

    def drawn(self) -> Iterator[tuple[AnyLayer, list[Shape]]]:
        """Each layer that is switched on, with its shapes."""
        sheet = Sheet(self.x, self.y, self.values, self.layers)
        for layer in self.layers:
            if layer.switch is None or layer.switch.on:
                yield layer, list(layer.shapes(sheet))
