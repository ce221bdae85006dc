"""Level and upright guides: asymptotes, and the lines that measure a point."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, bar, closed, distances
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line, find_lines, straight_ink
from algebench_widgets.graphs.measure.segmentation import Segmentation

_FAINTEST = 75  # of 255


def find_guides(seen: Segmentation, canvas: Canvas, layout: Layout) -> list[Line]:
    layer, like_axes = (
        seen.on_canvas(cv2.convertScaleAbs(each, alpha=255), canvas)
        for each in (seen.layers.guide, seen.layers.axis)
    )
    # From close by, a solid black guide looks like an axis. The real ones cross the whole plot.
    for line in layout.plot.lines:
        is_whole = np.percentile(line.band(like_axes, seen.unit).max(axis=0), 30) > _FAINTEST
        if is_whole or line in layout.axes or layout.plot.is_border(line):
            replace(line, start=0, stop=canvas.side).band(like_axes, 4 * seen.unit)[:] = 0
    layer = cv2.add(layer, like_axes)
    gap, shortest = layout.text_height, 2.2 * layout.text_height
    guides = []
    for horizontal, along in ((True, bar(gap, 1)), (False, bar(1, gap))):
        straight = straight_ink(closed(layer, along), horizontal, shortest)
        guides += find_lines(straight, horizontal, shortest, _FAINTEST)
    return _apart_from_grid(guides, canvas, layout)


def _apart_from_grid(guides: list[Line], canvas: Canvas, layout: Layout) -> list[Line]:
    """The major lines of a grid stand out as guides do, but there are several each way."""
    plot = layout.plot
    ruled = [
        *plot.lines,
        *(a for a in _at_labels(layout) if not any(map(a.lies_along, plot.lines))),
    ]
    inside = (line for line in ruled if plot.frame.depth(line.box.centre) > 0)
    grid = [line for line in inside if line not in layout.axes and not plot.is_border(line)]
    inks = np.reshape([_ink_of(line, canvas) for line in grid], (-1, 3))
    is_level = np.array([line.horizontal for line in grid], bool)

    def is_grid(guide: Line) -> bool:
        ink = _ink_of(guide, canvas)
        is_alike = distances(inks, ink) < 0.2 * np.linalg.norm(ink)
        return bool(is_alike.sum() >= 4 and len(set(is_level[is_alike])) == 2)

    return [guide for guide in guides if not is_grid(guide)]


def _at_labels(layout: Layout) -> Iterator[Line]:
    """Where the major lines would be."""
    for axis, horizontal in ((layout.x, False), (layout.y, True)):
        start, stop = map(round, layout.plot.frame.span(horizontal))
        if axis.labels and (scale := axis.scale):
            for value in axis.labels.values:
                yield Line(
                    horizontal, scale.origin + value / scale.slope, start, stop, 0, 2 * layout.grain
                )


def _ink_of(line: Line, canvas: Canvas) -> Floats:
    """The tint summed across a line, where it is neither between dashes nor crossed."""
    planes = np.moveaxis(canvas.tint, 2, 0)
    sums = np.array(
        [replace(line, width=0).band(p, 2 * canvas.grain).sum(axis=0) for p in planes]
    ).T
    order = np.argsort(np.linalg.norm(sums, axis=1))
    return np.asarray(sums[order[len(order) * 6 // 10 : len(order) * 3 // 4 + 1]].mean(axis=0))


def is_measuring(guide: Line, guides: list[Line], layout: Layout) -> bool:
    """Whether a guide is one of a pair that run from a point to the two axes."""

    def runs_to_axis(leg: Line, corner: float) -> bool:
        axis, slack = layout.axis(not leg.horizontal), 1.5 * layout.text_height
        return axis is not None and any(
            abs(near - corner) < 2 * slack and abs(far - axis.at) < slack
            for near, far in ((leg.start, leg.stop), (leg.stop, leg.start))
        )

    return any(
        runs_to_axis(guide, other.at) and runs_to_axis(other, guide.at)
        for other in guides
        if other.horizontal != guide.horizontal
    )
