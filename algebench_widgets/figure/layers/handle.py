from collections.abc import Iterator

from algebench_widgets.figure.layers.base import Layer, Sheet
from algebench_widgets.figure.shapes import Marker
from algebench_widgets.formula import Program

# In a handle's `sets`, the names of the place that it has been dragged to.
DRAGGED_X, DRAGGED_Y = "#x", "#y"


class HandleLayer(Layer, frozen=True, tag="handle"):
    """A point that drags by mouse, touch or arrow keys. `label` names it to a screen reader.

    `sets` gives each named value that it changes as a program of DRAGGED_X, DRAGGED_Y or both:
    `{"at": DRAGGED_X}`, or `{"h": program("p - a", p=DRAGGED_X, a="at")}`. The place first snaps
    to a near feature of the main curve, or else to a round number. Where `y` is undefined, the
    handle waits on the x axis. In a still picture it is a dot.
    """

    x: Program
    y: Program
    sets: dict[str, Program]

    def draw(self, sheet: Sheet) -> Iterator[Marker]:
        if place := sheet.numbers(self.x, self.y):
            yield Marker(place[0], place[1], "dot")
