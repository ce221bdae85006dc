"""The points that a picture singles out: dots, and where measurement lines meet the curve."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, distance, distances, runs
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.strokes import Drawing, Stroke


def find_key_points(
    strokes: Sequence[Stroke],
    others: Sequence[Stroke],
    drawing: Drawing,
    guides: Sequence[Line],
    layout: Layout,
) -> list[Floats]:
    """Those of one curve. `others` are the other curves' strokes, and no guide is an asymptote."""
    points = list(_marked_dots(strokes, others, drawing))
    end_dots = [end.dot.centre for stroke in strokes for end, _ in stroke.ends() if end.dot]
    for point in _measured_points(strokes, guides, layout):
        if all(distance(point, known) > layout.text_height for known in points + end_dots):
            points.append(point)
    return points


def _marked_dots(
    strokes: Sequence[Stroke], others: Sequence[Stroke], drawing: Drawing
) -> Iterator[Floats]:
    """Filled dots along the curve, and those of its own colour that stand apart from it."""
    ends = [end for stroke in strokes for end in stroke.ends()]
    for dot, pen in drawing.dots.items():
        is_at_end = any(
            end.dot is dot
            or (end.marker == "arrow" and distance(dot.centre, way[-1]) < 1.3 * end.size)
            for end, way in ends
        )
        is_swelling = dot.radius < 1.1 * strokes[0].width + 0.5 and dot.roundness < 0.95
        if dot.is_open or is_at_end or is_swelling:
            continue
        is_on_curve = _gap(dot.centre, strokes) < 0.6 * dot.radius
        is_by_hole = any(
            end.dot and end.dot.is_open and abs(end.dot.centre[0] - dot.centre[0]) < dot.radius / 2
            for end, _ in ends
        )
        is_apart = _gap(dot.centre, [*strokes, *others]) > dot.radius
        is_own = (pen is strokes[0].pen or is_by_hole) and is_apart
        if dot.roundness >= (0.75 if is_on_curve or is_by_hole else 0.9) and (
            is_on_curve or is_own
        ):
            yield dot.centre


def _measured_points(
    strokes: Sequence[Stroke], guides: Sequence[Line], layout: Layout
) -> Iterator[Floats]:
    """Where two guides cross on the curve, and where a lone guide from an axis meets it."""
    slack = layout.text_height
    lone = list(guides)
    for level, upright in product(guides, guides):
        corner = np.array([upright.at, level.at])
        is_pair = level.horizontal and not upright.horizontal
        if (
            is_pair
            and level.reaches(upright.at, 2 * slack)
            and upright.reaches(level.at, 2 * slack)
            and _gap(corner, strokes) < strokes[0].width + 2 * layout.grain
        ):
            lone = [guide for guide in lone if guide not in (level, upright)]
            yield corner
    for guide, stroke in product(lone, strokes):
        axis = layout.axis(not guide.horizontal)
        start = axis.at if axis else layout.plot.frame.span(guide.horizontal)[not guide.horizontal]
        if not guide.reaches(start, slack) or guide.length < 3.5 * slack:
            continue
        along, across = stroke.points.T[:: 1 if guide.horizontal else -1]
        for first, last in runs(np.abs(across - guide.at) < 1):
            middle = (first + last) // 2
            is_tip = min(abs(along[middle] - end) for end in (guide.start, guide.stop)) < slack
            before, after = across[[max(first - 3, 0), min(last + 3, len(across) - 1)]] - guide.at
            if is_tip or (before * after < 0 and guide.reaches(along[middle], 0)):
                yield stroke.points[middle]


def _gap(point: Floats, strokes: Sequence[Stroke]) -> float:
    return min((float(distances(stroke.points, point).min()) for stroke in strokes), default=np.inf)
