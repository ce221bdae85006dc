"""Where the plot lies in the picture, and which lines are its frame, axes and grid."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import repeat

import numpy as np
from scipy.sparse.csgraph import connected_components

from algebench_widgets.graphs.measure.arrays import Box, Floats
from algebench_widgets.graphs.measure.labels import Labels
from algebench_widgets.graphs.measure.lines import Line

_SMALLEST_PLOT = 60


@dataclass(frozen=True)
class Plot:
    frame: Box  # where a curve would be cut off
    reach: Box  # the frame, and the axes where they stick out
    lines: tuple[Line, ...]  # those that run right across it

    @property
    def side(self) -> float:
        return max(self.frame.width, self.frame.height)

    @property
    def is_bare(self) -> bool:
        """Whether there are only axes, with no frame or grid to show where the plot stops."""
        return len(self.lines) <= 4 and sum(map(self.is_border, self.lines)) < 3

    def is_near_frame(self, point: Floats) -> bool:
        return self.frame.depth(point) < 0.07 * self.side

    def parallel(self, horizontal: bool) -> list[Line]:
        return [line for line in self.lines if line.horizontal == horizontal]

    def is_border(self, line: Line) -> bool:
        edges = self.frame.span(not line.horizontal)
        return min(abs(line.at - edge) for edge in edges) <= line.width + 2

    def heaviest_axis(self, horizontal: bool) -> Line | None:
        """The line that stands out as an axis, for when no labels say where zero is."""
        lines = self.parallel(horizontal)
        inner = sorted((ln for ln in lines if not self.is_border(ln)), key=lambda ln: -ln.weight)
        if len(inner) == 1 or (inner and inner[0].weight > 1.25 * inner[len(inner) // 2].weight):
            return inner[0]
        bottom_or_left = sorted(lines, key=lambda line: -line.at if horizontal else line.at)
        return next(iter(bottom_or_left), None)


def without_echoes(lines: Sequence[Line], grain: float) -> list[Line]:
    """Drop the faint copies that JPEG and sharpening leave beside a dark line."""

    def is_echo(line: Line) -> bool:
        return any(
            other.horizontal == line.horizontal
            and line.peak < 0.2 * other.peak
            and abs(other.at - line.at) < other.width / 2 + 5 * grain
            and other.overlap(line.start, line.stop) > 0.5
            for other in lines
        )

    return [line for line in lines if not is_echo(line)]


def labelled_plot(lines: Sequence[Line], x: Labels, y: Labels) -> Plot:
    """The plot that two axes' labels span."""
    core = Box(x.span[0], y.span[0], x.span[1], y.span[1])
    spanning: list[Line] = []
    for along, across in ((x, y), (y, x)):
        long = [
            line
            for line in lines
            if line.horizontal == along.horizontal and line.overlap(*along.span) > 0.75
        ]
        low, high = across.span
        own_labels = along.box.middle(across.horizontal)
        low, high = min(low - across.text_height, own_labels), max(high + 3, own_labels)
        reach = 2 * along.text_height
        spanning += [ln for ln in long if low <= ln.at <= high] or [
            ln for ln in long if low - reach <= ln.at <= high + reach
        ]
    return _plot(lines, spanning, core, x.text_height)


def unlabelled_plots(lines: Sequence[Line], grain: float) -> list[Plot]:
    """Each mesh of crossing lines, the likeliest plot first."""
    level = [line for line in lines if line.horizontal]
    upright = [line for line in lines if not line.horizontal]
    if not level or not upright:
        return []
    meets = _reaches(level, upright, 4 * grain) & _reaches(upright, level, 4 * grain).T
    links = np.zeros((len(lines), len(lines)), bool)
    links[: len(level), len(level) :] = meets
    count, meshes = connected_components(links, directed=False)
    ordered = level + upright
    plots = []
    for number in range(count):
        mesh = [ordered[i] for i in np.flatnonzero(meshes == number)]
        if len({line.horizontal for line in mesh}) == 2:
            plots.append(_plot(lines, mesh, None, 8 * grain))
    large = [p for p in plots if min(p.frame.width, p.frame.height) >= _SMALLEST_PLOT]
    return sorted(large, key=lambda plot: -plot.side * min(len(plot.lines), 12))


def _reaches(lines: Sequence[Line], others: Sequence[Line], slack: float) -> np.ndarray:
    start, stop = np.array([(line.start, line.stop) for line in lines]).T[..., None]
    at = np.array([line.at for line in others])
    return np.asarray((start - slack <= at) & (at <= stop + slack))


def _plot(lines: Sequence[Line], seeds: Sequence[Line], core: Box | None, tick: float) -> Plot:
    """The frame is as long as the typical line, less any tick marks at that line's ends."""
    # Closing the gaps of a dashed line also joins it to the labels beyond its ends.
    frame = _typical_box(seeds, core)
    frame = frame.within(_typical_box([line for line in seeds if not line.gap], frame))
    if core:
        frame = frame.joined(core.grown(-tick))
    across = tuple(
        line
        for line in lines
        if line.overlap(*frame.span(line.horizontal)) > 0.75
        and frame.depth(line.box.centre) >= -tick
    )
    columns, rows = (
        [ln.at for ln in across if ln.horizontal == way and not ln.gap] for way in (False, True)
    )
    frame = Box(*map(_nearest, (columns, rows) * 2, frame, repeat(tick)))
    frame = _drawn_box(across, frame, 2 * tick) or frame
    reach = reduce(Box.joined, (line.box for line in across), frame)
    return Plot(frame, reach.within(frame.grown(0.12 * max(frame.width, frame.height))), across)


def _drawn_box(lines: Sequence[Line], frame: Box, reach: float) -> Box | None:
    """A dark box on all four sides is the frame, however far its ticks stick out."""
    darkest = max((line.peak for line in lines), default=0)
    columns, rows = (
        [ln.at for ln in lines if ln.horizontal == way and ln.peak > 0.6 * darkest]
        for way in (False, True)
    )
    box = Box(*map(_nearest, (columns, rows) * 2, frame, repeat(reach)))
    return box if {*box[::2]} <= {*columns} and {*box[1::2]} <= {*rows} else None


def _typical_box(lines: Sequence[Line], core: Box | None) -> Box:
    (left, right), (top, bottom) = (_typical_span(lines, way, core) for way in (True, False))
    return Box(left, top, right, bottom)


def _typical_span(lines: Sequence[Line], horizontal: bool, core: Box | None) -> tuple[float, float]:
    parallel = sorted(
        (ln for ln in lines if ln.horizontal == horizontal), key=lambda ln: -ln.length
    )
    long = [line for line in parallel if line.length > 0.7 * parallel[0].length]
    box = long[(len(long) - 1) // 2].box if long else core
    assert box is not None
    return box.span(horizontal)


def _nearest(positions: Sequence[float], target: float, reach: float) -> float:
    near = [at for at in positions if abs(at - target) <= reach]
    return min(near, key=lambda at: abs(at - target), default=target)
