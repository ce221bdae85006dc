"""Gather strokes into curves, and find what is marked on each."""

from collections.abc import Sequence

import cv2
import numpy as np

from algebench_widgets.graphs import reading
from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.graphs.measure.arrays import distances, sample
from algebench_widgets.graphs.measure.asymptotes import AsymptoteLines, find_asymptotes
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.doubts import combined, curve_doubts
from algebench_widgets.graphs.measure.guides import take_guides
from algebench_widgets.graphs.measure.key_points import find_key_points
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.overdrawn import find_overdrawn
from algebench_widgets.graphs.measure.pens import Pen, find_pens
from algebench_widgets.graphs.measure.strokes import Drawing, InkPath, find_drawing

_MOST_CURVES = 8
_TRACE_SPACING = 2  # pixels of the picture


def find_curves(canvas: Canvas, layout: Layout) -> list[reading.TracedCurve]:
    """The curves in a plot, the most prominent first."""
    pens = find_pens(canvas, layout)
    curves = _curves_of(pens, canvas, layout)
    if curves or len(pens) == 1:
        return curves
    # Compression leaves a pale colour in patches, so that neither it nor grey has the whole curve.
    return _curves_of(find_pens(canvas, layout, by_colour=False), canvas, layout)


def _curves_of(pens: Sequence[Pen], canvas: Canvas, layout: Layout) -> list[reading.TracedCurve]:
    guides = [guide for pen in pens for guide in take_guides(pen, layout)]
    drawing = find_drawing(canvas, pens, layout)
    groups = _grouped([s for s in drawing.strokes if _is_drawn_line(s, canvas, layout)])
    if not groups:
        return []
    strongest = max(group[0].pen.strength for group in groups)
    groups.sort(
        key=lambda group: (
            _is_ruled(group, guides) or _is_grid_remnant(group, strongest, layout),
            -_prominence(group),
        )
    )
    groups = groups[:1] + [
        group
        for group in groups[1:_MOST_CURVES]
        if not _is_ruled(group, guides)
        and _share_along(group, layout.rules) < 0.8
        and _prominence(group) > 0.12 * _prominence(groups[0])
    ]
    drawn = [stroke for group in groups for stroke in group]
    guides = [guide for guide in guides if not _is_part_of(guide, drawn)]
    return [_curve(group, groups, drawing, guides, canvas, layout) for group in groups]


def _is_drawn_line(stroke: InkPath, canvas: Canvas, layout: Layout) -> bool:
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


def _grouped(strokes: Sequence[InkPath]) -> list[list[InkPath]]:
    """Strokes of one pen belong to one function, unless they lie one above the other."""

    def overlap(first: InkPath, second: InkPath) -> bool:
        shared = min(first.span[1], second.span[1]) - max(first.span[0], second.span[0])
        return shared > 3 * first.width + 2

    groups: list[list[InkPath]] = []
    for stroke in sorted(strokes, key=lambda stroke: -len(stroke.points)):
        for group in groups:
            if group[0].pen is stroke.pen and not any(overlap(stroke, other) for other in group):
                group.append(stroke)
                break
        else:
            groups.append([stroke])
    return [sorted(group, key=lambda stroke: sum(stroke.span)) for group in groups]


def _prominence(group: Sequence[InkPath]) -> float:
    ink = sum(len(stroke.points) * stroke.width for stroke in group)
    return ink * (0.5 if group[0].pen.is_grey else 1)


def _is_ruled(group: Sequence[InkPath], guides: Sequence[Line]) -> bool:
    """Whether strokes are nothing but straight guides, with no marker to make them a function."""
    markers = {end.marker for stroke in group for end in (stroke.start, stroke.end)}
    return _share_along(group, guides) > 0.85 and not markers & {"open", "arrow"}


def _is_grid_remnant(group: Sequence[InkPath], strongest: float, layout: Layout) -> bool:
    """A grid line escapes erasing where a step lies on it, and then borrows the step's dots."""
    return group[0].pen.strength < 0.6 * strongest and _share_along(group, layout.rules) >= 0.8


def _share_along(group: Sequence[InkPath], lines: Sequence[Line]) -> float:
    points = np.concatenate([stroke.points for stroke in group])
    is_on_line = np.zeros(len(points), bool)
    for line in lines:
        is_on_line |= np.abs(points[:, int(line.horizontal)] - line.at) < line.width / 2 + 2
    return float(is_on_line.mean())


def _is_part_of(guide: Line, strokes: Sequence[InkPath]) -> bool:
    along, across = np.concatenate([s.points for s in strokes]).T[:: 1 if guide.horizontal else -1]
    is_on = (
        (np.abs(across - guide.at) < guide.width) & (along >= guide.start) & (along <= guide.stop)
    )
    return bool(is_on.sum() > 0.8 * guide.length)


def _curve(
    strokes: list[InkPath],
    groups: list[list[InkPath]],
    drawing: Drawing,
    guides: list[Line],
    canvas: Canvas,
    layout: Layout,
) -> reading.TracedCurve:
    level, upright = (find_asymptotes(strokes, guides, way, layout) for way in (True, False))
    others = [stroke for group in groups if group is not strokes for stroke in group]
    # A label may have cut an asymptote's guide in two.
    measuring = [g for g in guides if not any(map(g.lies_along, level.guides + upright.guides))]
    measuring += find_overdrawn(canvas.ink, strokes, layout)
    marked = find_key_points(strokes, others, drawing, measuring, layout)

    def on_lines(findings: AsymptoteLines, horizontal: bool) -> tuple[Pixel, ...] | None:
        middle = layout.plot.frame.middle(horizontal)
        points = [(middle, at) if horizontal else (at, middle) for at in findings.positions]
        return tuple(map(canvas.to_picture, np.array(points))) if findings.is_settled else None

    doubts = curve_doubts(strokes, others, drawing, canvas.ink, (level, upright), layout)
    confidence, notes = combined(doubts)
    longest = max(strokes, key=lambda stroke: len(stroke.points))
    colour = np.median(sample(canvas.colours, longest.points), axis=0).astype(np.uint8)
    return reading.TracedCurve(
        strokes=tuple(_in_picture(stroke, canvas) for stroke in strokes),
        key_points=tuple(sorted(map(canvas.to_picture, marked))),
        vertical_asymptotes=on_lines(upright, False),
        horizontal_asymptotes=on_lines(level, True),
        colour="#" + colour.tobytes().hex(),
        thickness=round(longest.width / canvas.zoom, 2),
        confidence=confidence,
        notes=notes,
    )


def _in_picture(stroke: InkPath, canvas: Canvas) -> reading.Stroke:
    spaced = np.arange(0, len(stroke.points), round(_TRACE_SPACING * canvas.grain))
    outline = cv2.approxPolyDP(stroke.points.astype(np.float32), 1, closed=False)[:, 0]
    corners = [distances(stroke.points, corner).argmin() for corner in outline]
    points = stroke.points[np.union1d(spaced, corners)]
    return reading.Stroke(
        tuple(map(canvas.to_picture, points)), stroke.start.marker, stroke.end.marker
    )
