"""Why a picture is not a graph."""

from collections.abc import Sequence

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Plane, bar, opened, sample
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.reading import TracedCurve

TOO_SMALL = "The picture is too small or narrow to hold a graph."
NOT_A_DRAWING = "The picture looks like a photograph or a texture, not a drawing."
BARS = "The picture looks like a bar chart or a histogram, not a curve."
NO_AXES = "No pair of axes was found."
NO_CURVE = "No solid curve is drawn against axes. A table, loose points or a bare grid is not one."
A_FIGURE = "The straight lines have no ticks or labels and end on the curve, as in a figure."


def is_mottled(ink: Plane) -> bool:
    """A drawing is mostly bare paper, even under the finest grid."""
    return bool(np.mean(ink > 10) > 0.75)


def find_refusal(
    canvas: Canvas, layout: Layout, curves: Sequence[TracedCurve], seen: Segmentation
) -> str | None:
    if _is_bar_chart(canvas, layout, curves):
        return BARS
    if not curves:
        return NO_CURVE
    if layout.x.scale and layout.y.scale:
        return None
    if not all(_has_axis(layout, way, seen) for way in (True, False)):
        return NO_AXES
    if any(axis.scale or axis.graduations.pitch for axis in (layout.x, layout.y)):
        return None
    shorter, longer = sorted((layout.plot.frame.width, layout.plot.frame.height))
    if layout.x.line is None or layout.y.line is None or shorter < 0.3 * longer:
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


def _has_axis(layout: Layout, horizontal: bool, seen: Segmentation) -> bool:
    """Whether the network takes some line across the plot for an axis, a frame or a grid line."""
    ruled = cv2.dilate(cv2.max(seen.layers.axis, seen.layers.grid), bar(3, 3))
    lines = (np.linspace(line.box[:2], line.box[2:]) for line in layout.plot.parallel(horizontal))
    return any(sample(ruled, seen.from_canvas(points)).mean() > 0.4 for points in lines)


def _is_bar_chart(canvas: Canvas, layout: Layout, curves: Sequence[TracedCurve]) -> bool:
    """Blocks of solid colour, with no long slanting curve to make them the area under one."""
    colours = canvas.colours[layout.plot.frame.window][::3, ::3].astype(np.int16)
    paper = np.median(colours[: len(colours) // 10 + 1].reshape(-1, 3), axis=0)
    is_coloured = np.abs(colours - paper).max(axis=2) > 60
    filled = opened(is_coloured.astype(np.uint8), bar(3 * canvas.grain, 9 * canvas.grain)).mean()
    strokes = curves[0].strokes if curves else ()
    slanting = sum(np.abs(np.diff(s.points, axis=0)).min(axis=1).sum() for s in strokes)
    return bool(filled > 0.05 and slanting * canvas.zoom < 0.15 * layout.plot.side)
