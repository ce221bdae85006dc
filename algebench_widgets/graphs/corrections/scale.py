"""A new calibration from a typed tick step, or from two known points."""

import math

from msgspec.structs import replace

from algebench_widgets.graphs.calibration import AxisScale, Calibration, Pixel
from algebench_widgets.graphs.corrections.kinds import (
    AxisName,
    CorrectionError,
    SetKnownPoints,
    SetTick,
)
from algebench_widgets.graphs.numerals import tidy
from algebench_widgets.graphs.reading import Reading, Ruler
from algebench_widgets.graphs.snapping import SNAP_REACH

LARGEST_VALUE = 1e15
_CLOSEST_KNOWN_POINTS = 10  # pixels


def with_tick(reading: Reading, calibration: Calibration, change: SetTick) -> Calibration:
    name = change.axis
    if not 1 / LARGEST_VALUE <= change.step <= LARGEST_VALUE:
        raise CorrectionError(f"A step must be a positive number, not {change.step:g}.")
    axis, ruler = _axis_and_ruler(reading, calibration, name)
    if axis and axis.log:
        raise CorrectionError(f"The {name} axis is logarithmic. Set two known points instead.")
    tick_pitch = axis.tick / abs(axis.per_pixel) if axis and axis.tick else ruler.tick_pitch
    pitch = tick_pitch or ruler.grid_pitch
    if change.squares:
        pitch = ruler.grid_pitch and ruler.grid_pitch * change.squares
    origin = axis.origin if axis else ruler.zero
    if not pitch or origin is None:
        lacking = "zero" if pitch else "ticks or grid"
        raise CorrectionError(
            f"No {lacking} could be found on the {name} axis. Set two known points instead."
        )
    direction = axis.per_pixel if axis else (1 if name == "x" else -1)
    per_pixel = math.copysign(change.step / pitch, direction)
    grid = tidy(change.step / max(1, round(pitch / (ruler.grid_pitch or pitch))))
    tick = tidy(grid * max(1, round((tick_pitch or pitch) * abs(per_pixel) / grid)))
    return replace(calibration, **{name: AxisScale(origin, per_pixel, tick, grid)})


def with_known_points(
    reading: Reading, calibration: Calibration, change: SetKnownPoints
) -> Calibration:
    positions = [calibration.upright(pixel) for pixel in change.pixels]

    def through(name: AxisName, index: int) -> AxisScale:
        axis, ruler = _axis_and_ruler(reading, calibration, name)
        start, stop = (_on_grid_line(position[index], ruler) for position in positions)
        first, second = (point[index] for point in change.points)
        if not all(abs(value) <= LARGEST_VALUE for value in (first, second)):
            raise CorrectionError(f"Coordinates must be numbers within ±{LARGEST_VALUE:g}.")
        if abs(stop - start) < _CLOSEST_KNOWN_POINTS or abs(second - first) < 1 / LARGEST_VALUE:
            raise CorrectionError(f"The two points need different {name} values: go diagonally.")
        is_log = bool(axis and axis.log and min(first, second) > 0)
        if is_log:
            first, second = math.log10(first), math.log10(second)
        per_pixel = (second - first) / (stop - start)
        origin = start - first / per_pixel
        if is_log:
            return AxisScale(origin, per_pixel, log=True)
        grid = _round_step((ruler.grid_pitch or 0) * abs(per_pixel))
        tick = _round_step((ruler.tick_pitch or 0) * abs(per_pixel))
        return AxisScale(origin, per_pixel, tick or grid, grid)

    return replace(calibration, x=through("x", 0), y=through("y", 1))


def snapped_to_grid(pixel: Pixel, calibration: Calibration) -> Pixel:
    """Where a hand most likely meant to drop a point."""

    def snapped(position: float, axis: AxisScale | None) -> float:
        if axis is None or axis.log or not axis.grid:
            return position
        steps = axis.value(position) / axis.grid
        is_near = abs(steps - round(steps)) <= SNAP_REACH
        return axis.position(round(steps) * axis.grid) if is_near else position

    across, down = calibration.upright(pixel)
    return calibration.tilted((snapped(across, calibration.x), snapped(down, calibration.y)))


def _axis_and_ruler(
    reading: Reading, calibration: Calibration, name: AxisName
) -> tuple[AxisScale | None, Ruler]:
    return (calibration.x, reading.x_ruler) if name == "x" else (calibration.y, reading.y_ruler)


def _on_grid_line(position: float, ruler: Ruler) -> float:
    if ruler.zero is None or not ruler.grid_pitch:
        return position
    line = ruler.zero + round((position - ruler.zero) / ruler.grid_pitch) * ruler.grid_pitch
    return line if abs(line - position) <= SNAP_REACH * ruler.grid_pitch else position


def _round_step(step: float) -> float | None:
    """The usual grid step that a measured one stands for, if any."""
    if step <= 0:
        return None
    decade = 10.0 ** math.floor(math.log10(step))
    usual = [decade * digit for digit in (1, 2, 2.5, 3, 4, 5, 10)]
    usual += [math.pi / parts for parts in (1, 2, 4, 6)]
    return next((tidy(each) for each in usual if math.isclose(each, step, rel_tol=0.02)), None)
