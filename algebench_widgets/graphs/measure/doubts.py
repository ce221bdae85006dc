"""Self-checks. Each thing that does not add up is a doubt about one part of the reading."""

from collections.abc import Iterator, Sequence
from typing import Literal

import cv2
import numpy as np

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.confidence import CONFIDENT
from algebench_widgets.graphs.measure.arrays import Floats, bar, components, distance, runs, sample
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.joins import hue_of
from algebench_widgets.graphs.measure.layout import Axis, Layout
from algebench_widgets.graphs.measure.scales import Scale
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import Spot
from algebench_widgets.graphs.measure.straightening import is_on_its_side
from algebench_widgets.graphs.measure.strokes import SAME_HUE, InkPath
from algebench_widgets.graphs.reading import Doubt, DoubtAbout


def scale_doubts(layout: Layout, name: Literal["x", "y"]) -> Iterator[Doubt]:
    axis, other = (layout.x, layout.y) if name == "x" else (layout.y, layout.x)
    labels, scale = axis.labels, axis.scale
    if labels is None or scale is None:
        cause = "a note shifts its labels" if labels else "no tick labels could be read"
        yield Doubt(name, 1, f"The scale of the {name} axis is unknown: {cause}.")
        return
    if is_on_its_side(layout):
        yield Doubt(name, 0.5, "The picture seems to lie on its side. Turn it, and try again.")
    if labels.log:
        yield Doubt(name, 1, f"The {name} axis is logarithmic.")
    if len(labels.values) < 3 and not _vouches_for(other, scale):
        yield Doubt(name, 0.7, f"The {name} scale rests on too few labels to check one by another.")
    elif labels.dissent > 0.34 * len(labels.values):
        yield Doubt(name, 0.7, f"Some labels on the {name} axis disagree with the rest.")
    if not labels.log and _straddle_zero(labels.values, scale.tick):
        yield Doubt(name, 0.75, f"The {name} labels step over zero: every other one may be unread.")
    if axis.misses_origin:
        note = f"By the labels, the {name} axis does not pass through zero."
        yield Doubt("y" if name == "x" else "x", 0.7, note)
    is_loose = scale.pinned < (0.75 if len(labels.values) > 3 else 1)
    if not scale.pinned:
        yield Doubt(
            name, 0.75, f"The {name} labels have no ticks or grid lines to place them exactly."
        )
    elif scale.misfit > 0.9 * layout.grain or (is_loose and not _vouches_for(other, scale)):
        yield Doubt(
            name, 0.7, f"The {name} ticks are unevenly spaced: the picture may be distorted."
        )


def _vouches_for(other: Axis, scale: Scale) -> bool:
    """A misread label would hardly give a unit just as long as that of the other axis."""
    if other.scale is None or other.labels is None or len(other.labels.values) < 3:
        return False
    return abs(abs(scale.slope / other.scale.slope) - 1) < 0.02


def _straddle_zero(values: Floats, step: float) -> bool:
    return bool(values.min() < 0 < values.max() and np.allclose(values / step % 1, 0.5))


def stroke_doubts(
    strokes: Sequence[InkPath], seen: Segmentation, canvas: Canvas
) -> Iterator[Doubt]:
    ends = [(end, way[-1]) for stroke in strokes for end, way in stroke.ends()]
    for index, (end, tip) in enumerate(ends):
        at = canvas.to_picture(tip)
        yield graded("end", end.confidence, "How the curve ends is hard to tell at one place.", at)
        if end.marker == "plain" and 0 < index < len(ends) - 1:
            note = "The curve breaks off without a dot or an arrow; part of it may be hidden."
            yield Doubt("end", 0.7, note, at)
    for stroke in strokes:
        x = stroke.points[:, 0]
        if (np.maximum.accumulate(x) - x).max() > 2 * stroke.width + 2 or np.ptp(x) < stroke.width:
            yield Doubt(
                "curve", 0.5, "The curve doubles back, so it is not the graph of a function."
            )
        path = seen.from_canvas(stroke.points)
        support = sample(cv2.dilate(seen.layers.curve, bar(3, 3)), path)
        is_hidden = (support < 0.2) & (seen.cover(path, path) < 0.5)
        margin = round(max(stroke.start.size, stroke.end.size, 6 * seen.unit))
        for first, last in runs(is_hidden[margin:-margin]):
            if last - first > 14 * seen.unit:
                at = canvas.to_picture(stroke.points[margin + (first + last) // 2])
                yield Doubt("trace", 0.75, "A stretch of the curve is hidden or faint.", at)


def spot_doubt(spot: Spot, is_on_curve: bool, seen: Segmentation, canvas: Canvas) -> Doubt:
    """For a spot that ends no stroke."""
    at = canvas.to_picture(seen.to_canvas(spot.centre))
    if spot.likeliest == "open" and not is_on_curve:
        note = "An open dot lies apart from the curve; a piece may have been missed."
        return graded("curve", 0.7 if spot.kind else 1, note)
    if spot.likeliest == "arrow":
        note = "An arrowhead lies on the curve, which may break there."
        return graded("trace", 0.7 if spot.kind and is_on_curve else 1, note, at)
    about: Literal["dot", "trace"] = "dot" if spot.likeliest == "closed" else "trace"
    return graded(about, spot.confidence, "A spot may or may not be a marked point.", at)


def has_ink_left_over(
    strokes: Sequence[InkPath], drawn: Sequence[InkPath], seen: Segmentation
) -> bool:
    """Whether a line of the curve's colour is left once every stroke is painted out."""
    left = (seen.layers.curve > 0.4).view(np.uint8)
    paths = [seen.from_canvas(stroke.points).round().astype(np.int32) for stroke in drawn]
    cv2.polylines(left, paths, False, 0, 13)
    numbers, stats = components(left)
    patches = (
        np.argwhere(numbers == n) for n in np.flatnonzero(np.hypot(*stats[:, 2:4].T) > 28) if n
    )
    return any(
        distance(hue_of(p[::4, ::-1] * 1.0, seen), strokes[0].hue) < SAME_HUE for p in patches
    )


def graded(about: DoubtAbout, confidence: float, note: str, at: Pixel | None = None) -> Doubt:
    """A doubt that has its note only if it is serious."""
    return Doubt(
        about, round(float(min(confidence, 1)), 2), note if confidence < CONFIDENT else "", at
    )
