"""Run the stages in order, and decide whether what they found is a graph."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from PIL import Image

from algebench_widgets.graphs.calibration import AxisScale, Calibration
from algebench_widgets.graphs.measure.arrays import Box, Plane, bar, opened
from algebench_widgets.graphs.measure.canvas import Canvas, cut_canvas, whole_canvas
from algebench_widgets.graphs.measure.curves import find_curves
from algebench_widgets.graphs.measure.doubts import combined, scale_doubts
from algebench_widgets.graphs.measure.layout import Axis, Layout, find_layouts
from algebench_widgets.graphs.reading import Curve, Reading, Ruler

_SMALLEST_PICTURE = 48

TOO_SMALL = "The picture is too small to hold a graph."
NOT_A_DRAWING = "The picture looks like a photograph or a texture, not a drawing."
BARS = "The picture looks like a bar chart or a histogram, not a curve."
NO_AXES = "No pair of axes was found."
NO_CURVE = (
    "No curve is drawn against axes: a table, bars, loose points or an empty grid is not one."
)
A_FIGURE = "The straight lines have no ticks or labels and end on the curve, as in a figure."


def measure(picture: Image.Image, progress: Callable[[str, float], None]) -> Reading:
    if min(picture.size) < _SMALLEST_PICTURE:
        return Reading(picture.size, TOO_SMALL)
    progress("Levelling the picture", 0.0)
    whole = whole_canvas(picture)
    if _is_mottled(whole.ink):
        return Reading(picture.size, NOT_A_DRAWING)
    progress("Reading the axes", 0.2)
    refused = None
    for canvas, layout in _close_ups(picture, whole):
        if _is_mottled(canvas.ink[layout.plot.frame.window]):
            refused = refused or Reading(picture.size, NOT_A_DRAWING)
            continue
        progress("Tracing the curve", 0.6)
        reading = _reading(picture.size, canvas, layout, find_curves(canvas, layout))
        if reading.refusal is None:
            return reading
        refused = refused or reading
    return refused or Reading(picture.size, NO_AXES)


def _is_mottled(ink: Plane) -> bool:
    """A drawing is mostly bare paper, even under the finest grid."""
    return bool(np.mean(ink > 10) > 0.75)


def _close_ups(picture: Image.Image, whole: Canvas) -> Iterator[tuple[Canvas, Layout]]:
    """Each possible plot. One that fills little of a large picture is looked at again, closer."""
    for layout in find_layouts(whole):
        region = whole.upright_box(layout.plot.reach.grown(0.2 * layout.plot.side))
        if layout.plot.side < 0.45 * whole.side and whole.zoom < 2:
            page = whole.upright_box(Box(0, 0, *whole.ink.shape[::-1]).grown(-0.5))
            canvas = cut_canvas(picture, region.within(page), whole.angle)
            if closer := find_layouts(canvas):
                yield canvas, closer[0]
                continue
        yield whole, layout


def _reading(
    size: tuple[int, int], canvas: Canvas, layout: Layout, curves: Sequence[Curve]
) -> Reading:
    x, y = _axis_scale(canvas, layout.x, True), _axis_scale(canvas, layout.y, False)
    doubts = [
        *scale_doubts(layout.x, "x", canvas.grain),
        *scale_doubts(layout.y, "y", canvas.grain),
    ]
    confidence, notes = combined(doubts)
    left, top, right, bottom = canvas.upright_box(layout.plot.frame)
    thickness = curves[0].thickness if curves else 0
    return Reading(
        size=size,
        refusal=_refusal(canvas, layout, curves),
        curves=tuple(curves),
        calibration=Calibration(x, y, canvas.angle),
        x_ruler=_ruler(canvas, layout, True),
        y_ruler=_ruler(canvas, layout, False),
        frame=(left, top, right, bottom),
        precision=max(1.2 * canvas.grain / canvas.zoom, 1.2, 0.45 * thickness),
        scale_confidence=confidence,
        scale_notes=notes,
    )


def _refusal(canvas: Canvas, layout: Layout, curves: Sequence[Curve]) -> str | None:
    if _is_bar_chart(canvas, layout, curves):
        return BARS
    if not curves:
        return NO_CURVE
    if any(axis.scale or axis.graduations.pitch for axis in (layout.x, layout.y)):
        return None
    if layout.x.line is None or layout.y.line is None:
        return NO_AXES
    # Bare axes run on past the curve, where the sides of a triangle or a circle's diameters do not.
    drawn = np.array(
        [point for curve in curves for stroke in curve.strokes for point in stroke.points]
    )
    reach = 1.5 * layout.text_height / canvas.zoom

    def ends_on_curve(corner: tuple[float, float]) -> bool:
        return bool(
            np.linalg.norm(drawn - canvas.to_picture(np.array(corner)), axis=1).min() < reach
        )

    boxes = layout.x.line.box, layout.y.line.box
    is_closed = all(ends_on_curve(box[:2]) or ends_on_curve(box[2:]) for box in boxes)
    return A_FIGURE if is_closed else None


def _is_bar_chart(canvas: Canvas, layout: Layout, curves: Sequence[Curve]) -> bool:
    """Blocks of solid colour, with no long slanting curve to make them the area under one."""
    colours = canvas.colours[layout.plot.frame.window][::3, ::3].astype(np.int16)
    paper = np.median(colours[: len(colours) // 10 + 1].reshape(-1, 3), axis=0)
    is_coloured = np.abs(colours - paper).max(axis=2) > 60
    filled = opened(is_coloured.astype(np.uint8), bar(3 * canvas.grain, 9 * canvas.grain)).mean()
    strokes = curves[0].strokes if curves else ()
    slanting = sum(np.abs(np.diff(s.points, axis=0)).min(axis=1).sum() for s in strokes)
    return bool(filled > 0.05 and slanting * canvas.zoom < 0.15 * layout.plot.side)


def _axis_scale(canvas: Canvas, axis: Axis, horizontal: bool) -> AxisScale | None:
    if axis.scale is None or axis.labels is None:
        return None
    origin, per_pixel = (
        canvas.upright(axis.scale.origin, horizontal),
        axis.scale.slope * canvas.zoom,
    )
    if axis.labels.log:
        return AxisScale(origin, per_pixel, log=True)
    return AxisScale(origin, per_pixel, axis.scale.tick, axis.scale.grid)


def _ruler(canvas: Canvas, layout: Layout, horizontal: bool) -> Ruler:
    axis, crossing = layout.x if horizontal else layout.y, layout.axis(not horizontal)
    pitch, scale = axis.graduations.pitch, axis.scale
    return Ruler(
        zero=canvas.upright(crossing.at, horizontal) if crossing else None,
        grid_pitch=pitch / canvas.zoom if pitch else None,
        tick_pitch=abs(scale.tick / scale.slope) / canvas.zoom if scale else None,
    )
