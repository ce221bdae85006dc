"""Self-checks. Each thing that does not add up lowers the confidence and leaves a note."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, Plane, components, headings, sample
from algebench_widgets.graphs.measure.asymptotes import AsymptoteLines
from algebench_widgets.graphs.measure.key_points import has_doubtful_dot
from algebench_widgets.graphs.measure.layout import Axis, Layout
from algebench_widgets.graphs.measure.strokes import Drawing, InkPath

_BEST_CONFIDENCE = 0.98


class Doubt(NamedTuple):
    factor: float  # the confidence is multiplied by it
    note: str


def combined(doubts: Iterable[Doubt]) -> tuple[float, tuple[str, ...]]:
    distinct = list(dict.fromkeys(doubts))
    confidence = _BEST_CONFIDENCE * math.prod(doubt.factor for doubt in distinct)
    return confidence, tuple(doubt.note for doubt in distinct)


def scale_doubts(axis: Axis, name: str, grain: float) -> Iterator[Doubt]:
    labels, scale = axis.labels, axis.scale
    if labels is None or scale is None:
        cause = "a note shifts its labels" if labels else "no tick labels could be read"
        yield Doubt(1, f"The scale of the {name} axis is unknown: {cause}.")
        return
    if labels.log:
        yield Doubt(1, f"The {name} axis is logarithmic.")
    if len(labels.values) < 3:
        yield Doubt(0.78, f"The {name} scale rests on too few labels to check one by another.")
    elif labels.dissent > 0.34 * len(labels.values):
        yield Doubt(0.75, f"Some labels on the {name} axis disagree with the rest.")
    if not labels.log and _straddle_zero(labels.values, scale.tick):
        yield Doubt(0.78, f"The {name} labels step over zero: every other one may be unread.")
    if axis.misses_origin:
        yield Doubt(0.75, f"By the labels, the {name} axis does not pass through zero.")
    if not scale.pinned:
        yield Doubt(
            0.78, f"The {name} labels have no tick marks or grid lines to place them exactly."
        )
    elif scale.misfit > 0.9 * grain or scale.pinned < 0.75:
        yield Doubt(0.75, f"The {name} ticks are unevenly spaced: the picture may be distorted.")


def _straddle_zero(values: Floats, step: float) -> bool:
    return bool(values.min() < 0 < values.max() and np.allclose(values / step % 1, 0.5))


def curve_doubts(
    strokes: Sequence[InkPath],
    others: Sequence[InkPath],
    drawing: Drawing,
    ink: Plane,
    asymptotes: tuple[AsymptoteLines, AsymptoteLines],
    layout: Layout,
) -> Iterator[Doubt]:
    for findings, name in zip(asymptotes, ("horizontal", "vertical"), strict=True):
        if not findings.is_settled:
            yield Doubt(0.8, f"Too little of the curve is shown to settle its {name} asymptotes.")
    if others:
        is_alike = any(other.pen is strokes[0].pen for other in others)
        yield Doubt(
            0.7 if is_alike else 0.8, "The picture holds several curves; this is one of them."
        )
    ends = [end for stroke in strokes for end in (stroke.start, stroke.end)]
    if any(end.marker is None for end in ends):
        yield Doubt(0.7, "The marker at one end of the curve cannot be made out.")
    if not all(end.is_sure for end in ends) or _stops_at_something(strokes, drawing, layout):
        yield Doubt(0.78, "How the curve ends is hard to tell at one place: check the markers.")
    if _goes_under_ink(strokes, ink):
        yield Doubt(0.78, "The curve seems to stop at a line that may hide the rest of it.")
    if any(end.marker == "plain" for end in ends[1:-1]):
        yield Doubt(
            0.7, "The curve breaks off without a dot or an arrow; part of it may be hidden."
        )
    if _has_stray_ring(strokes, others, drawing, layout):
        yield Doubt(0.7, "An open dot lies apart from the curve; a piece may have been missed.")
    if _ends_among_labels(strokes, layout):
        yield Doubt(0.8, "The curve ends among ticks and labels of its own colour.")
    if any(_doubles_back(stroke) for stroke in strokes):
        yield Doubt(0.5, "The curve doubles back, so it is not the graph of a function.")
    if _unexplained_ink(strokes, others, drawing, layout):
        yield Doubt(0.75, "Some ink that touches the curve is neither a dot nor an arrow.")
    if has_doubtful_dot(strokes, drawing, layout):
        yield Doubt(0.78, "A spot on the curve may or may not be a marked point.")


def _stops_at_something(strokes: Sequence[InkPath], drawing: Drawing, layout: Layout) -> bool:
    """Whether a bare end has ink ahead that may be a marker, or merges into a like axis."""
    for stroke in strokes:
        for end, way in stroke.ends():
            if end.marker != "plain":
                continue
            heading = way[-1] - way[-min(len(way), 8)]
            fan = headings(np.arctan2(heading[1], heading[0]) + np.linspace(-1.2, 1.2, 9))
            ahead = way[-1] + fan[:, None] * np.linspace(1.5, 3.5, 5)[:, None] * stroke.width
            merges = stroke.pen.is_grey and any(
                np.abs(way[-20:, int(axis.horizontal)] - axis.at).max() < stroke.width + axis.width
                for axis in layout.axes
            )
            if merges or np.mean(sample(drawing.cover, ahead).max(axis=1) > 0.4) > 0.5:
                return True
    return False


def _goes_under_ink(strokes: Sequence[InkPath], ink: Plane) -> bool:
    """Whether other ink carries straight on from a bare end, as a dash drawn over it does."""
    for stroke in strokes:
        for end, way in stroke.ends():
            last = way[-round(10 * stroke.width) :]
            ahead = last[-1] + np.linspace(0.1, 0.3, 5)[:, None] * (last[-1] - last[0])
            if end.marker == "plain" and sample(ink, ahead).min() > 0.4 * sample(ink, last).max():
                return True
    return False


def _has_stray_ring(
    strokes: Sequence[InkPath], others: Sequence[InkPath], drawing: Drawing, layout: Layout
) -> bool:
    """Whether a ring is left over that is as large as a marker, and not the loop of a letter."""
    used = {end.dot for stroke in (*strokes, *others) for end, _ in stroke.ends() if end.dot}
    markers = [dot.radius for dot in used if dot.roundness > 0.8]
    smallest = 0.85 * min(markers) if markers else 0.48 * layout.text_height
    return any(
        dot.is_open and dot not in used and dot.roundness > 0.8 and dot.radius > smallest
        for dot, pen in drawing.dots.items()
        if pen is strokes[0].pen and layout.plot.frame.depth(dot.centre) > -dot.radius
    )


def _ends_among_labels(strokes: Sequence[InkPath], layout: Layout) -> bool:
    return strokes[0].pen.is_grey and any(
        end.marker == "plain" and layout.is_among_labels(way[-1], layout.text_height)
        for stroke in strokes
        for end, way in stroke.ends()
    )


def _doubles_back(stroke: InkPath) -> bool:
    x = stroke.points[:, 0]
    return bool((np.maximum.accumulate(x) - x).max() > 2 * stroke.width + 2)


def _unexplained_ink(
    strokes: Sequence[InkPath], others: Sequence[InkPath], drawing: Drawing, layout: Layout
) -> bool:
    """Whether a patch of the curve's own ink is left once all that was found is painted out."""
    pen, width = strokes[0].pen, strokes[0].width
    found = np.zeros(pen.cover.shape, np.uint8)
    for stroke in (*strokes, *others):
        thickness = round(stroke.width + 3 * layout.grain)
        cv2.polylines(found, [np.round(stroke.points).astype(np.int32)], False, 1, thickness)
        for end, way in stroke.ends():
            reach = (1.9 if end.marker == "arrow" else 1) * end.size + stroke.width + layout.grain
            cv2.circle(found, np.round(way[-1]).astype(int).tolist(), round(reach), 1, cv2.FILLED)
    for dot in drawing.dots:
        reach = dot.radius + 2 * layout.grain
        cv2.circle(found, np.round(dot.centre).astype(int).tolist(), round(reach), 1, cv2.FILLED)
    if pen.is_grey:
        for strip in layout.label_strips:
            found[strip.grown(0.8 * layout.text_height).window] = 1
    numbers, _ = components(pen.cover > 0.5)
    columns, rows = np.round(np.concatenate([stroke.points for stroke in strokes])).astype(int).T
    touched = numbers[rows.clip(0, len(numbers) - 1), columns.clip(0, numbers.shape[1] - 1)]
    _, patches = components(np.isin(numbers, touched[touched > 0]) & (found == 0))
    return bool(patches[1:, 4].max(initial=0) > max(1.2 * width**2, 8 * layout.grain**2))
