"""The points that a picture singles out: dots, and where measurement lines meet the curve."""

from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, distance, distances, runs
from algebench_widgets.graphs.measure.dots import PLUMP, Circle
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.pens import Pen
from algebench_widgets.graphs.measure.strokes import Drawing, InkPath

_LARGE = 1.6  # the radius of a dot that no clot matches, in stroke widths


def find_key_points(
    strokes: Sequence[InkPath],
    others: Sequence[InkPath],
    drawing: Drawing,
    guides: Sequence[Line],
    layout: Layout,
) -> list[Floats]:
    """Those of one curve. `others` are the other curves' strokes, and no guide is an asymptote."""
    points = list(_marked_dots(strokes, others, drawing, layout))
    end_dots = [end.dot.centre for stroke in strokes for end, _ in stroke.ends() if end.dot]
    for point in _measured_points(strokes, guides, layout):
        if all(distance(point, known) > layout.text_height for known in points + end_dots):
            points.append(point)
    return points


def has_doubtful_dot(strokes: Sequence[InkPath], drawing: Drawing, layout: Layout) -> bool:
    """Whether a blob on the curve is too large to dismiss, or passes but may be a clot."""
    width = strokes[0].width
    ends = [(end, way[-1]) for stroke in strokes for end, way in stroke.ends()]
    for dot, pen in drawing.dots.items():
        is_marker = any(distance(dot.centre, tip) < 1.3 * end.size for end, tip in ends)
        if dot.is_open or is_marker or not _is_on(dot, strokes):
            continue
        if not _is_round_enough(dot, pen, width, layout):
            if dot.radius > (_LARGE if pen is strokes[0].pen else PLUMP) * width:
                return True
        elif dot.radius < PLUMP * width and (
            layout.is_on_axis(dot.centre, dot.radius) or layout.is_among_labels(dot.centre)
        ):
            return True
    return False


def _is_round_enough(dot: Circle, pen: Pen, width: float, layout: Layout) -> bool:
    """Where other ink runs into the curve, the clot can look round as well."""
    fits_in_digit = dot.radius < 0.55 * layout.text_height
    if dot.radius < 1.1 * width + 0.5 or (
        pen.is_grey and fits_in_digit and layout.is_among_labels(dot.centre)
    ):
        return dot.roundness >= 0.93
    return dot.roundness >= (0.65 if dot.radius > _LARGE * width else 0.8)


def _marked_dots(
    strokes: Sequence[InkPath], others: Sequence[InkPath], drawing: Drawing, layout: Layout
) -> Iterator[Floats]:
    """Filled dots along the curve, and those that stand apart from it but are plainly its own."""
    ends = [(end, way[-1]) for stroke in strokes for end, way in stroke.ends()]
    holes = [end.dot for end, _ in ends if end.dot and end.dot.is_open]
    for dot, pen in drawing.dots.items():
        is_marker = any(
            end.dot is dot or (end.marker == "arrow" and distance(dot.centre, tip) < 1.3 * end.size)
            for end, tip in ends
        )
        if dot.is_open or is_marker or not _is_round_enough(dot, pen, strokes[0].width, layout):
            continue
        is_by_hole = any(abs(hole.centre[0] - dot.centre[0]) < dot.radius / 2 for hole in holes)
        is_own = is_by_hole or (pen is strokes[0].pen and dot.roundness >= 0.9)
        is_own &= not (pen.is_grey and layout.is_at_axis_tip(dot.centre))
        is_apart = _gap(dot.centre, [*strokes, *others]) > dot.radius
        if _is_on(dot, strokes) or (is_own and is_apart):
            yield dot.centre


def _measured_points(
    strokes: Sequence[InkPath], guides: Sequence[Line], layout: Layout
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
        # A short one may be only a label and its tick, or what was left of a grid line.
        is_suspect = layout.is_among_labels(guide.box.centre) or any(
            map(guide.lies_along, layout.rules)
        )
        shortest = (6 if is_suspect else 3.5) * slack
        if not guide.reaches(start, slack) or guide.length < shortest:
            continue
        along, across = stroke.points.T[:: 1 if guide.horizontal else -1]
        for first, last in runs(np.abs(across - guide.at) < 1):
            if last - first > 3 * slack:
                continue  # the curve runs along it
            middle = (first + last) // 2
            is_tip = min(abs(along[middle] - end) for end in (guide.start, guide.stop)) < slack
            before, after = across[[max(first - 3, 0), min(last + 3, len(across) - 1)]] - guide.at
            if is_tip or (before * after < 0 and guide.reaches(along[middle], 0)):
                yield stroke.points[middle]


def _is_on(dot: Circle, strokes: Sequence[InkPath]) -> bool:
    return _gap(dot.centre, strokes) < 0.6 * dot.radius


def _gap(point: Floats, strokes: Sequence[InkPath]) -> float:
    return min((float(distances(stroke.points, point).min()) for stroke in strokes), default=np.inf)
