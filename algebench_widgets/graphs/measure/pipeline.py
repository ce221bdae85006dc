"""Run the stages in order."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace
from PIL import Image

from algebench_widgets.graphs.calibration import AxisScale, Calibration
from algebench_widgets.graphs.image import straightened
from algebench_widgets.graphs.measure.arrays import Box
from algebench_widgets.graphs.measure.canvas import Canvas, cut_canvas, whole_canvas
from algebench_widgets.graphs.measure.curves import find_curves
from algebench_widgets.graphs.measure.doubts import scale_doubts
from algebench_widgets.graphs.measure.layout import Axis, Layout, find_layouts
from algebench_widgets.graphs.measure.refusals import (
    NO_AXES,
    NOT_A_DRAWING,
    TOO_SMALL,
    find_refusal,
    is_mottled,
)
from algebench_widgets.graphs.measure.segmentation import Segmentation, segment
from algebench_widgets.graphs.measure.straightening import (
    is_upside_down,
    perspective,
    quarter_turns,
)
from algebench_widgets.graphs.reading import Reading, Ruler

_SMALLEST_PICTURE = 48
_AXES: tuple[Literal["x", "y"], ...] = ("x", "y")

Progress = Callable[[str, float], None]


def measure(picture: Image.Image, progress: Progress) -> Reading:
    """If a scale is in doubt, the picture is straightened or turned to see whether that helps."""
    progress("Levelling the picture", 0.0)
    best = _measure(picture, progress)
    if _sure_scales(best) == 2:
        return best
    turns = quarter_turns(picture) if best.curves and not _sure_scales(best) else []
    for warp, size in filter(None, [perspective(picture), *turns]):
        image = straightened(picture, warp, size)
        other = _measure(image, lambda *_: progress("Straightening the picture", 0.8), True)
        if other.refusal is None and _sure_scales(other) == 2:
            note = "The picture was slanted or on its side, and has been set straight."
            return replace(other, straightening=tuple(map(float, warp)), scale_notes=(note,))
    return best


def _sure_scales(reading: Reading) -> int:
    doubted = {doubt.about for doubt in reading.scale_doubts if doubt.factor < 1}
    return sum(bool(getattr(reading.calibration, name)) and name not in doubted for name in _AXES)


def _measure(picture: Image.Image, progress: Progress, needs_labels: bool = False) -> Reading:
    """The reading of the first plot that holds a curve, or else of the likeliest one."""
    whole = whole_canvas(picture)
    if min(whole.ink.shape) < _SMALLEST_PICTURE:
        return Reading(picture.size, TOO_SMALL)
    if is_mottled(whole.ink):
        return Reading(picture.size, NOT_A_DRAWING)
    progress("Reading the axes", 0.2)
    refused = None
    for canvas, layout in _close_ups(picture, whole):
        if needs_labels and (len(layout.labels) < 2 or is_upside_down(layout)):
            continue
        if is_mottled(canvas.ink[layout.plot.frame.window]):
            refused = refused or Reading(picture.size, NOT_A_DRAWING)
            continue
        progress("Tracing the curve", 0.6)
        seen = segment(canvas, layout)
        if (better := _relabelled(canvas, layout, seen)) is not layout:
            layout, seen = better, segment(canvas, better)
        reading = _reading(picture.size, canvas, layout, seen)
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


def _relabelled(canvas: Canvas, layout: Layout, seen: Segmentation) -> Layout:
    """If a scale is in doubt, the labels are read again without the ink that runs through them."""

    def merit(layout: Layout) -> tuple[int, float]:
        scaled = [name for name in _AXES if getattr(layout, name).scale]
        sure = [all(doubt.factor == 1 for doubt in scale_doubts(layout, name)) for name in scaled]
        return len(scaled) + sum(sure), round((layout.x.support + layout.y.support) / 2)

    if merit(layout)[0] == 4 and not any(axis.has_unread_labels for axis in (layout.x, layout.y)):
        return layout
    others = find_layouts(canvas, seen.on_canvas(seen.layers.text, canvas))
    same = [each for each in others if each.plot.frame.depth(layout.plot.frame.centre) > 0]
    return max([layout, *same[:1]], key=merit)


def _reading(size: tuple[int, int], canvas: Canvas, layout: Layout, seen: Segmentation) -> Reading:
    curves = find_curves(canvas, layout, seen)
    x, y = _axis_scale(canvas, layout.x, True), _axis_scale(canvas, layout.y, False)
    left, top, right, bottom = canvas.upright_box(layout.plot.frame)
    thickness = curves[0].thickness if curves else 0
    return Reading(
        size=size,
        refusal=find_refusal(canvas, layout, curves, seen),
        curves=tuple(curves),
        calibration=Calibration(x, y, canvas.angle),
        x_ruler=_ruler(canvas, layout, True),
        y_ruler=_ruler(canvas, layout, False),
        frame=(left, top, right, bottom),
        precision=max(1.2 * canvas.grain / canvas.zoom, 1.2, 0.45 * thickness),
        scale_doubts=(*scale_doubts(layout, "x"), *scale_doubts(layout, "y")),
        refusal_confidence=0.7 if x and y else 0.9,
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
