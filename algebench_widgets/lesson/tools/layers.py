"""The layers and colours that several tools share."""

from algebench_widgets.figure.layers import DRAGGED_X, HandleLayer, LineLayer, Style
from algebench_widgets.formula import Program
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.wording.tools.common import Common

# What the tool constructs, and what that is compared with.
FIRST, SECOND = Style(1, 2), Style(2, 2, (7, 4))
THIN = Style("axis", 1.25, (2, 3))


def handle_on_curve(target: Target, name: str, label: str) -> HandleLayer:
    """A point of the curve that drags the named place."""
    return HandleLayer(name, target.f(name), {name: DRAGGED_X}, id=name, label=label, style=FIRST)


def handles_on_curve(target: Target, name: str, label: str) -> tuple[HandleLayer, HandleLayer]:
    """One for each of the named bounds."""
    return (
        handle_on_curve(target, f"{name}.0", Common.FROM.value.format(what=label)),
        handle_on_curve(target, f"{name}.1", Common.TO.value.format(what=label)),
    )


def drop(x: Program, y: Program, when: Program = 1) -> LineLayer:
    """A dotted line from a point to the x axis."""
    return LineLayer(x, y, to=(x, 0), style=THIN, when=when)
