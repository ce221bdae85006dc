"""Everything about a plot but its curves: where it is, its axes and their scales."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2

from algebench_widgets.graphs.measure.arrays import Floats, Plane
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.grids import find_dashed_grid
from algebench_widgets.graphs.measure.labels import (
    Labels,
    as_bounds,
    find_labels,
    read_from_origin,
    share_a_plot,
)
from algebench_widgets.graphs.measure.lines import Line, find_lines, straight_ink
from algebench_widgets.graphs.measure.multipliers import find_multiplier
from algebench_widgets.graphs.measure.plot import (
    Plot,
    labelled_plot,
    unlabelled_plots,
    without_echoes,
)
from algebench_widgets.graphs.measure.scales import (
    Graduations,
    Scale,
    find_graduations,
    fit_bounds,
    fit_scale,
)
from algebench_widgets.graphs.measure.words import Word, find_words

_MOST_PLOTS = 3
_AMPLE_SUPPORT = 2.5


@dataclass(frozen=True)
class Axis:
    line: Line | None  # the axis itself, if it is drawn
    graduations: Graduations
    labels: Labels | None
    scale: Scale | None
    misses_origin: bool = False  # it runs through the plot, but not at the other axis's zero

    @property
    def has_unread_labels(self) -> bool:
        return self.labels is not None and len(self.labels.read) < min(5, len(self.labels.words))

    @property
    def support(self) -> float:
        """How many labels vouch for the scale. A table's numbers, with no ticks, count little."""
        if self.labels is None or self.scale is None:
            return 0
        votes = max(1, len(self.labels.values) - self.labels.dissent / 2)
        return votes * max(self.scale.pinned, 1.5 / (votes + 2))


@dataclass(frozen=True)
class Layout:
    plot: Plot
    x: Axis
    y: Axis
    grain: float

    def axis(self, horizontal: bool) -> Line | None:
        return (self.x if horizontal else self.y).line

    def is_on_axis(self, point: Floats, margin: float) -> bool:
        return any(axis.box.depth(point) > -margin for axis in self.axes)

    def is_at_last_tick(self, point: Floats, slack: float) -> bool:
        """Whether a point is level with the outermost tick on some side, or beyond it."""
        for axis, at, horizontal in ((self.x, point[0], True), (self.y, point[1], False)):
            if not (axis.scale and axis.scale.pinned):
                continue
            step = axis.scale.tick / abs(axis.scale.slope)
            low, high = (edge - axis.scale.origin for edge in self.plot.frame.span(horizontal))
            first, last = math.ceil(low / step) * step, math.floor(high / step) * step
            if not first + slack < at - axis.scale.origin < last - slack:
                return True
        return False

    @property
    def axes(self) -> list[Line]:
        return [axis.line for axis in (self.x, self.y) if axis.line]

    @property
    def labels(self) -> list[Labels]:
        return [axis.labels for axis in (self.x, self.y) if axis.labels]

    @cached_property
    def text_height(self) -> float:
        """The height of a digit, or what it would be. Markers and dashes are sized to match."""
        heights = [labels.text_height for labels in self.labels] or [self.plot.side / 45]
        return max(min(heights), 6 * self.grain)


def find_layouts(canvas: Canvas, text: Plane | None = None) -> list[Layout]:
    """The plot that the tick labels span, or failing that each mesh of lines that may be one.

    `text` is how likely each pixel is to be lettering, if that is known.
    """
    shortest = max(25, canvas.side / 20)
    level, upright = (straight_ink(canvas.ink, way, shortest) for way in (True, False))
    straight = cv2.max(level, upright)
    lines = find_lines(level, True, shortest) + find_lines(upright, False, shortest)
    lines = without_echoes(lines, canvas.grain)
    lines += find_dashed_grid(canvas, straight, lines)
    words = find_words(canvas.ink, straight, lines, text)
    return [_multiplied(layout, canvas, words) for layout in _candidates(canvas, lines, words)]


def _candidates(canvas: Canvas, lines: Sequence[Line], words: Sequence[Word]) -> list[Layout]:
    found: list[Labels] = []
    labelled: list[Layout] = []
    for labels in find_labels(words):  # lazily, since reading is the slow part
        for other in found:
            x, y = (labels, other) if labels.horizontal else (other, labels)
            if share_a_plot(x, y):
                layout = _layout(canvas, labelled_plot(lines, x, y), x, y)
                if all(
                    axis.scale and _is_beside(axis.labels, layout.plot)
                    for axis in (layout.x, layout.y)
                ):
                    labelled.append(layout)
        found.append(labels)
        labelled.sort(key=lambda layout: -layout.x.support * layout.y.support)
        if labelled and min(labelled[0].x.support, labelled[0].y.support) >= _AMPLE_SUPPORT:
            return labelled[:1]
    meshes = [
        _layout(canvas, plot, *_labels_beside(plot, found))
        for plot in unlabelled_plots(lines, canvas.grain)[:_MOST_PLOTS]
    ]
    layouts = (_with_sparse_labels(layout, words) for layout in labelled[:1] + meshes)
    return sorted(layouts, key=lambda layout: -layout.x.support - layout.y.support)


def _multiplied(layout: Layout, canvas: Canvas, words: Sequence[Word]) -> Layout:
    def multiplied(axis: Axis) -> Axis:
        if axis.labels is None or axis.scale is None:
            return axis
        factor = find_multiplier(canvas.ink, words, axis.labels, layout.plot.frame)
        return replace(axis, scale=axis.scale.times(factor) if factor else None)

    return replace(layout, x=multiplied(layout.x), y=multiplied(layout.y))


def _is_beside(labels: Labels | None, plot: Plot) -> bool:
    """Whether labels are close to a plot. A table's column stands further off."""
    if labels is None:
        return False
    shared = labels.box.within(plot.frame.grown(4 * labels.text_height))
    return min(shared.width, shared.height) >= 0


def _labels_beside(plot: Plot, found: Sequence[Labels]) -> Iterator[Labels | None]:
    """The fullest row and the fullest column of labels that lie along a plot."""
    for horizontal in (True, False):
        beside = [
            labels
            for labels in found
            if labels.horizontal == horizontal
            and len(labels.values) > 2
            and _is_beside(labels, plot)
        ]
        yield max(beside, key=lambda labels: len(labels.values), default=None)


def _layout(canvas: Canvas, plot: Plot, x_labels: Labels | None, y_labels: Labels | None) -> Layout:
    x, y = _graduated(canvas, plot, x_labels, True), _graduated(canvas, plot, y_labels, False)

    def placed(axis: Axis, other: Axis, horizontal: bool) -> Axis:
        """An axis lies at the other's zero, however lightly it is drawn."""
        if not (other.scale and other.labels) or other.labels.log:
            return axis
        zero, reach = other.scale.origin, 3 * canvas.grain
        at_zero = [line for line in plot.parallel(horizontal) if abs(line.at - zero) <= reach]
        drawn = axis.labels and _baseline(plot, axis.labels)
        is_inner = drawn and drawn == axis.line and not plot.is_near_frame(drawn.box.centre)
        return replace(
            axis,
            line=max(at_zero, key=lambda line: line.weight, default=None),
            misses_origin=bool(is_inner and drawn not in at_zero),
        )

    return Layout(plot, placed(x, y, True), placed(y, x, False), canvas.grain)


def _baseline(plot: Plot, labels: Labels) -> Line | None:
    """The line that labels are written along."""
    for reach in (2, 3.5):
        low, high = labels.box.grown(reach * labels.text_height).span(not labels.horizontal)
        if beside := [line for line in plot.parallel(labels.horizontal) if low <= line.at <= high]:
            return max(beside, key=lambda line: line.weight)
    return None


def _graduated(canvas: Canvas, plot: Plot, labels: Labels | None, horizontal: bool) -> Axis:
    line = plot.heaviest_axis(horizontal)
    baseline = _baseline(plot, labels) if labels else line
    graduations = find_graduations(canvas, plot, baseline, labels, horizontal)
    scale = fit_scale(labels, graduations, canvas.grain) if labels else None
    # Any two numbers make a scale, so two must be all there are, and both must have graduations.
    if labels and scale and len(labels.values) < 3 and (scale.pinned < 1 or len(labels.words) > 3):
        labels = scale = None
    return Axis(line, graduations, labels, scale)


def _with_sparse_labels(layout: Layout, words: Sequence[Word]) -> Layout:
    """Many books label one or two ticks, and leave the origin to the crossing of the axes."""

    def completed(axis: Axis, other: Axis) -> Axis:
        count = len(axis.labels.values) if axis.labels and axis.scale else 0
        if count > 3 or not (axis.line and other.line):
            return axis
        labels = read_from_origin(words, axis.line, other.line.at)
        if labels and (bounds := as_bounds(labels, layout.plot.frame)):
            return replace(
                axis, labels=bounds, scale=fit_bounds(bounds, axis.graduations, layout.grain)
            )
        if labels is None or len(labels.values) <= count:
            return axis
        scale = fit_scale(labels, axis.graduations, layout.grain)
        is_checked = scale.pinned == 1 or len(labels.values) > 2
        return replace(axis, labels=labels, scale=scale) if is_checked else axis

    x, y = completed(layout.x, layout.y), completed(layout.y, layout.x)
    if not (x.labels and y.labels):
        return layout
    # Any speck can be read as a 1, so a lone label must be lettered like the other axis.
    is_lone = min(len(x.labels.values), len(y.labels.values)) < 3
    is_alike = abs(math.log(x.labels.text_height / y.labels.text_height)) < (
        0.22 if is_lone else 0.5
    )
    return replace(layout, x=x, y=y) if is_alike else layout
