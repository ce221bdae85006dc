"""Gather strokes into curves, and find what is marked on each."""

from collections.abc import Iterator, Sequence
from itertools import product

import cv2
import numpy as np

from algebench_widgets.graphs import reading
from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.measure.arrays import Floats, distance, distances, runs, sample
from algebench_widgets.graphs.measure.asymptotes import Findings, find_asymptotes
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.doubts import combined, curve_doubts
from algebench_widgets.graphs.measure.guides import take_guides
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.pens import find_pens
from algebench_widgets.graphs.measure.strokes import Drawing, End, Stroke, find_drawing

_MOST_CURVES = 8
_TRACE_SPACING = 2  # pixels of the picture


def find_curves(canvas: Canvas, layout: Layout) -> list[reading.Curve]:
    """The curves in a plot, the most prominent first."""
    pens = find_pens(canvas, layout)
    guides = [guide for pen in pens for guide in take_guides(pen, layout)]
    drawing = find_drawing(canvas, pens, layout)
    groups = _grouped([s for s in drawing.strokes if _is_drawn_line(s, canvas, layout)])
    if not groups:
        return []
    groups.sort(key=lambda group: (_is_ruled(group, guides), -_prominence(group)))
    groups = groups[:1] + [
        group
        for group in groups[1:_MOST_CURVES]
        if not _is_ruled(group, guides) and _prominence(group) > 0.12 * _prominence(groups[0])
    ]
    drawn = [stroke for group in groups for stroke in group]
    guides = [guide for guide in guides if not _is_part_of(guide, drawn)]
    return [_curve(group, groups, drawing, guides, canvas, layout) for group in groups]


def _is_drawn_line(stroke: Stroke, canvas: Canvas, layout: Layout) -> bool:
    """False for an upright line, for the edge of a filled shape, and for ink outside the frame."""
    points = stroke.points
    if np.ptp(points[:, 0]) < 2 * stroke.width or stroke.width > layout.plot.side / 35:
        return False
    if np.mean([layout.plot.frame.depth(point) > -stroke.width for point in points[::5]]) < 0.6:
        return False
    tangents = np.gradient(points, axis=0)
    aside = tangents[:, ::-1] * (1, -1) * (stroke.width + 2 * layout.grain)
    middle, *sides = (
        sample(canvas.colours, points + way * aside).astype(float) for way in (0, -1, 1)
    )
    contrast = np.min([np.linalg.norm(side - middle, axis=1) for side in sides], axis=0)
    return bool(np.median(contrast) > 0.6 * np.median(sample(canvas.ink, points)))


def _grouped(strokes: Sequence[Stroke]) -> list[list[Stroke]]:
    """Strokes of one pen belong to one function, unless they lie one above the other."""

    def overlap(first: Stroke, second: Stroke) -> bool:
        shared = min(first.span[1], second.span[1]) - max(first.span[0], second.span[0])
        return shared > 3 * first.width + 2

    groups: list[list[Stroke]] = []
    for stroke in sorted(strokes, key=lambda stroke: -len(stroke.points)):
        for group in groups:
            if group[0].pen is stroke.pen and not any(overlap(stroke, other) for other in group):
                group.append(stroke)
                break
        else:
            groups.append([stroke])
    return [sorted(group, key=lambda stroke: sum(stroke.span)) for group in groups]


def _prominence(group: Sequence[Stroke]) -> float:
    ink = sum(len(stroke.points) * stroke.width for stroke in group)
    return ink * (0.5 if group[0].pen.is_grey else 1)


def _is_ruled(group: Sequence[Stroke], guides: Sequence[Line]) -> bool:
    """Whether strokes are nothing but straight guides, with no marker to make them a function."""
    points = np.concatenate([stroke.points for stroke in group])
    on_guide = np.zeros(len(points), bool)
    for guide in guides:
        on_guide |= np.abs(points[:, int(guide.horizontal)] - guide.at) < guide.width + 1
    markers = {end.marker for stroke in group for end in (stroke.start, stroke.end)}
    return bool(on_guide.mean() > 0.85) and not markers & {"open", "arrow"}


def _is_part_of(guide: Line, strokes: Sequence[Stroke]) -> bool:
    along, across = np.concatenate([s.points for s in strokes]).T[:: 1 if guide.horizontal else -1]
    is_on = (
        (np.abs(across - guide.at) < guide.width) & (along >= guide.start) & (along <= guide.stop)
    )
    return bool(is_on.sum() > 0.8 * guide.length)


def _curve(
    strokes: list[Stroke],
    groups: list[list[Stroke]],
    drawing: Drawing,
    guides: list[Line],
    canvas: Canvas,
    layout: Layout,
) -> reading.Curve:
    level, upright = (find_asymptotes(strokes, guides, way, layout) for way in (True, False))
    others = [stroke for group in groups if group is not strokes for stroke in group]
    measuring = [guide for guide in guides if guide not in level.guides + upright.guides]
    marked = list(_marked_dots(strokes, others, drawing))
    end_dots = [end.dot for stroke in strokes for end, _ in stroke.ends() if end.dot]
    for point in _measured_points(strokes, measuring, layout):
        known = [*marked, *(dot.centre for dot in end_dots)]
        if all(distance(point, other) > layout.text_height for other in known):
            marked.append(point)

    def on_lines(findings: Findings, horizontal: bool) -> tuple[Pixel, ...] | None:
        middle = layout.plot.frame.middle(horizontal)
        points = [(middle, at) if horizontal else (at, middle) for at in findings.positions]
        return tuple(map(canvas.to_picture, np.array(points))) if findings.is_settled else None

    doubts = list(curve_doubts(strokes, others, drawing, (level, upright), layout))
    confidence, notes = combined(doubts)
    longest = max(strokes, key=lambda stroke: len(stroke.points))
    colour = np.median(sample(canvas.colours, longest.points), axis=0).astype(np.uint8)
    return reading.Curve(
        strokes=tuple(_in_picture(stroke, canvas) for stroke in strokes),
        key_points=tuple(sorted(map(canvas.to_picture, marked))),
        vertical_asymptotes=on_lines(upright, False),
        horizontal_asymptotes=on_lines(level, True),
        colour="#" + colour.tobytes().hex(),
        thickness=round(longest.width / canvas.zoom, 2),
        confidence=confidence,
        notes=notes,
    )


def _in_picture(stroke: Stroke, canvas: Canvas) -> reading.Stroke:
    spaced = np.arange(0, len(stroke.points), round(_TRACE_SPACING * canvas.grain))
    outline = cv2.approxPolyDP(stroke.points.astype(np.float32), 1, closed=False)[:, 0]
    corners = [distances(stroke.points, corner).argmin() for corner in outline]
    points = stroke.points[np.union1d(spaced, corners)]
    return reading.Stroke(
        tuple(map(canvas.to_picture, points)), stroke.start.marker, stroke.end.marker
    )


def _gap(point: Floats, strokes: Sequence[Stroke]) -> float:
    return min((float(distances(stroke.points, point).min()) for stroke in strokes), default=np.inf)


def _marked_dots(
    strokes: Sequence[Stroke], others: Sequence[Stroke], drawing: Drawing
) -> Iterator[Floats]:
    """Filled dots along the curve, and those of its own colour that stand apart from it."""
    ends: list[tuple[End, Floats]] = [end for stroke in strokes for end in stroke.ends()]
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
