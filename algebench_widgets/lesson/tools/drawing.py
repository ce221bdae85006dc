"""The open tools in a still picture."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.programs import run
from algebench_widgets.figure.scales import ScaleKind
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.lesson import View
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.lesson.tools.catalogue import TOOLS
from algebench_widgets.lesson.tools.quantities import Value
from algebench_widgets.lesson.tools.settings import Axis
from algebench_widgets.lesson.tools.state import OpenTools, Solved
from algebench_widgets.lesson.tools.target import Target

_MARGIN = 0.08


def with_tools(
    figure: Figure, solved: Mapping[str, Solved], target: Target, about: str = ""
) -> Figure:
    """The kernel's numbers stand where the page would work out its own.

    `about` labels the curve that the tools are on, where that is one of a family.
    """
    for name, found in solved.items():
        sketch = TOOLS[name].sketch(target)
        values = figure.values | {k: math.nan if x is None else x for k, x in found.numbers.items()}
        values |= {f"{k}.{n}": x for k, xs in found.lists.items() for n, x in enumerate(xs)}
        for each in sketch.quantities:
            if isinstance(each, Value) and each.name not in values:
                values[each.name] = float(run(each.program, values))
        layers = tuple(
            replace(layer, columns={k: found.lists.get(k, xs) for k, xs in layer.columns.items()})
            for layer in sketch.layers
        )
        results = (f"{line} for {about}" if about else line for line in found.card.lines[:1])
        caption = ";  ".join(filter(None, (figure.caption, *results)))
        figure = replace(figure, layers=figure.layers + layers, values=values, caption=caption)
        figure = replace(figure, equal=figure.equal or sketch.equal)
    return figure


def rearranged(
    before: OpenTools, after: OpenTools, arrangement: Arrangement, view: View, target: Target
) -> Arrangement:
    """With the window of a tool that is new or has a new axis, and every new place in sight."""
    for name, settings in after.settings.items():
        old = before.settings.get(name)
        axes = (each.name for each in TOOLS[name].settings if isinstance(each, Axis))
        is_new = old is None or any(old[axis] != settings[axis] for axis in axes)
        if is_new and (ranges := TOOLS[name].ranges(target, settings)):
            # Only a tool that draws a true shape takes the chart off a log axis.
            shown = arrangement.framed(view)
            if "log" in (shown.x_scale, shown.y_scale):
                sketch = TOOLS[name].sketch(target)
                if not (sketch.equal or sketch.sights):
                    continue
                arrangement = replace(arrangement, x_scale="linear", y_scale="linear")
            x_range, y_range = ranges
            arrangement = replace(arrangement, x_range=x_range, y_range=y_range)
    new = set(after.places(target)) - set(before.places(target))
    return _showing(sorted(new), arrangement, arrangement.framed(view), target)


def _showing(
    places: Sequence[float], arrangement: Arrangement, view: View, target: Target
) -> Arrangement:
    """Zoomed out, if need be, until the curve is in sight at each place."""
    lo, hi = view.x_range
    places = [x for x in places if x < lo or x > hi]
    if not places:
        return arrangement
    heights = [y for y in target.curve(np.array(places)).tolist() if math.isfinite(y)]
    x_range = _including((lo, hi), places, view.x_scale)
    y_range = _including(view.y_range, heights, view.y_scale)
    fits = all(b - a < math.inf for a, b in (x_range, y_range))
    return replace(arrangement, x_range=x_range, y_range=y_range) if fits else arrangement


def _including(ends: Range, places: Sequence[float], scale: ScaleKind) -> Range:
    lo, hi = min([ends[0], *places]), max([ends[1], *places])
    if scale == "log" and lo > 0:
        return lo / 2 ** (lo < ends[0]), hi * 2 ** (hi > ends[1])
    margin = _MARGIN * (hi - lo)
    return lo - margin * (lo < ends[0]), hi + margin * (hi > ends[1])
