"""Everything about a plot but its curves: where it is, its axes and their scales."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Box
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.labels import Labels, find_labels, read_from_origin
from algebench_widgets.graphs.measure.lines import Line, find_lines, straight_ink
from algebench_widgets.graphs.measure.plot import (
    Plot,
    labelled_plot,
    unlabelled_plots,
    without_echoes,
)
from algebench_widgets.graphs.measure.scales import Graduations, Scale, find_graduations, fit_scale
from algebench_widgets.graphs.measure.words import Word, find_words

_MOST_PLOTS = 3


@dataclass(frozen=True)
class Axis:
    line: Line | None  # the axis itself, if it is drawn
    graduations: Graduations
    labels: Labels | None
    scale: Scale | None


@dataclass(frozen=True)
class Layout:
    plot: Plot
    x: Axis
    y: Axis
    grain: float

    def axis(self, horizontal: bool) -> Line | None:
        return (self.x if horizontal else self.y).line

    @property
    def labels(self) -> list[Labels]:
        return [axis.labels for axis in (self.x, self.y) if axis.labels]

    @property
    def label_strips(self) -> list[Box]:
        """The bands, as long as the plot, in which tick labels are written."""
        reach = self.plot.reach
        return [
            labels.box._replace(left=reach.left, right=reach.right).grown(2)
            if labels.horizontal
            else labels.box._replace(top=reach.top, bottom=reach.bottom).grown(2)
            for labels in self.labels
        ]

    @property
    def text_height(self) -> float:
        """The height of a digit, or what it would be. Markers and dashes are sized to match."""
        heights = [labels.text_height for labels in self.labels] or [self.plot.side / 45]
        return max(min(heights), 6 * self.grain)

    @property
    def rules(self) -> list[Line]:
        return self.plot.rules([axis.line for axis in (self.x, self.y) if axis.line])


def find_layouts(canvas: Canvas) -> list[Layout]:
    """The plot that the tick labels span, or failing that each mesh of lines that may be one."""
    shortest = max(25, canvas.side / 20)
    level, upright = (straight_ink(canvas.ink, way, shortest) for way in (True, False))
    lines = find_lines(level, True, shortest) + find_lines(upright, False, shortest)
    lines = without_echoes(lines, canvas.grain)
    words = find_words(canvas.ink, cv2.max(level, upright))
    x_labels, y_labels = find_labels(words)
    layouts = []
    if x_labels and y_labels:
        plot = labelled_plot(lines, x_labels, y_labels)
        layouts.append(_layout(canvas, plot, x_labels, y_labels))
        if min(len(x_labels.values), len(y_labels.values)) > 2:
            return layouts
    for plot in unlabelled_plots(lines, canvas.grain)[:_MOST_PLOTS]:
        own = (_if_beside(labels, plot) for labels in (x_labels, y_labels))
        layouts.append(_with_sparse_labels(_layout(canvas, plot, *own), words))
    return layouts[1:] + layouts[:1] if x_labels and y_labels else layouts


def _if_beside(labels: Labels | None, plot: Plot) -> Labels | None:
    if labels is None:
        return None
    middle = np.array([labels.box.middle(True), labels.box.middle(False)])
    return labels if plot.frame.depth(middle) > -4 * labels.text_height else None


def _layout(canvas: Canvas, plot: Plot, x: Labels | None, y: Labels | None) -> Layout:
    axes = [_graduated(canvas, plot, x, True), _graduated(canvas, plot, y, False)]
    for index, horizontal in enumerate((True, False)):
        other = axes[1 - index]
        if other.scale and other.labels and not other.labels.log:
            zero = other.scale.origin
            at_zero = [
                ln for ln in plot.parallel(horizontal) if abs(ln.at - zero) <= 3 * canvas.grain
            ]
            line = max(at_zero, key=lambda ln: ln.weight, default=None)
            axes[index] = replace(axes[index], line=line)
    return Layout(plot, axes[0], axes[1], canvas.grain)


def _graduated(canvas: Canvas, plot: Plot, labels: Labels | None, horizontal: bool) -> Axis:
    line = baseline = plot.heaviest_axis(horizontal)
    if labels:
        low, high = labels.box.grown(2 * labels.text_height).span(not horizontal)
        beside = [ln for ln in plot.parallel(horizontal) if low <= ln.at <= high]
        baseline = max(beside, key=lambda ln: ln.weight, default=None)
    graduations = find_graduations(canvas, plot, baseline, horizontal)
    scale = fit_scale(labels, graduations, canvas.grain) if labels else None
    if labels and scale and len(labels.values) < 3 and not scale.pinned:
        labels = scale = None  # any two numbers make a scale, so two need graduations as well
    return Axis(line, graduations, labels, scale)


def _with_sparse_labels(layout: Layout, words: Sequence[Word]) -> Layout:
    """Many books label one or two ticks, and leave the origin to the crossing of the axes."""
    axes = {"x": layout.x, "y": layout.y}
    for name, axis, other in (("x", layout.x, layout.y), ("y", layout.y, layout.x)):
        if axis.scale is None and axis.line and other.line:
            labels = read_from_origin(words, axis.line, other.line.at)
            scale = fit_scale(labels, axis.graduations, layout.grain) if labels else None
            if scale and scale.pinned == 1:
                axes[name] = replace(axis, labels=labels, scale=scale)
    return replace(layout, x=axes["x"], y=axes["y"])
