"""Run the stages in order."""

from collections.abc import Callable, Iterator, Sequence

from PIL import Image

from algebench_widgets.graphs.calibration import AxisScale, Calibration
from algebench_widgets.graphs.measure.arrays import Box
from algebench_widgets.graphs.measure.canvas import Canvas, cut_canvas, whole_canvas
from algebench_widgets.graphs.measure.curves import find_curves
from algebench_widgets.graphs.measure.doubts import combined, scale_doubts
from algebench_widgets.graphs.measure.layout import Axis, Layout, find_layouts
from algebench_widgets.graphs.measure.refusals import (
    NO_AXES,
    NOT_A_DRAWING,
    TOO_SMALL,
    find_refusal,
    is_mottled,
)
from algebench_widgets.graphs.reading import Reading, Ruler, TracedCurve

_SMALLEST_PICTURE = 48


def measure(picture: Image.Image, progress: Callable[[str, float], None]) -> Reading:
    """The reading of the first plot that holds a curve, or else of the likeliest one."""
    progress("Levelling the picture", 0.0)
    whole = whole_canvas(picture)
    if min(whole.ink.shape) < _SMALLEST_PICTURE:
        return Reading(picture.size, TOO_SMALL)
    if is_mottled(whole.ink):
        return Reading(picture.size, NOT_A_DRAWING)
    progress("Reading the axes", 0.2)
    refused = None
    for canvas, layout in _close_ups(picture, whole):
        if is_mottled(canvas.ink[layout.plot.frame.window]):
            refused = refused or Reading(picture.size, NOT_A_DRAWING)
            continue
        progress("Tracing the curve", 0.6)
        reading = _reading(picture.size, canvas, layout, find_curves(canvas, layout))
        if reading.refusal is None:
            return reading
        refused = refused or reading
    return refused or Reading(picture.size, NO_AXES)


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
    size: tuple[int, int], canvas: Canvas, layout: Layout, curves: Sequence[TracedCurve]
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
        refusal=find_refusal(canvas, layout, curves),
        curves=tuple(curves),
        calibration=Calibration(x, y, canvas.angle),
        x_ruler=_ruler(canvas, layout, True),
        y_ruler=_ruler(canvas, layout, False),
        frame=(left, top, right, bottom),
        precision=max(1.2 * canvas.grain / canvas.zoom, 1.2, 0.45 * thickness),
        scale_confidence=confidence,
        scale_notes=notes,
    )


def _axis_scale(canvas: Canvas, axis: Axis, horizontal: bool) -> AxisScale | None:
    if axis.scale is None or axis.labels is None:
        return None
    origin = canvas.upright(axis.scale.origin, horizontal)
    per_pixel = axis.scale.slope * canvas.zoom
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
