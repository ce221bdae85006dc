"""Whether a point that a model names is really on the drawn curve."""

import math

from algebench_widgets.graphs.calibration import AxisScale, Pixel, Point
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.geometry import distance_to_line

AGREEMENT = 0.2  # of a tick step
LOOSE_AGREEMENT = 0.75  # where no dot shows exactly where the curve ends
_TICK_WITHOUT_LABELS = 40  # pixels


def tick_pixels(axis: AxisScale) -> float:
    return axis.tick / abs(axis.per_pixel) if axis.tick else _TICK_WITHOUT_LABELS


def are_close(axis: AxisScale, first: float, second: float, ticks: float = AGREEMENT) -> bool:
    if axis.log and min(first, second) <= 0:
        return first == second
    return abs(axis.position(first) - axis.position(second)) <= ticks * tick_pixels(axis)


def pixel_of(state: Corrected, point: Point) -> Pixel | None:
    """Where a point would be drawn, or None if it has no place in the picture."""
    axes = state.calibration.x, state.calibration.y
    if any(axis is None or (axis.log and v <= 0) for axis, v in zip(axes, point, strict=True)):
        return None
    pixel, (width, height) = state.calibration.to_pixel(point), state.reading.size
    return pixel if pixel and 0 <= pixel[0] <= width and 0 <= pixel[1] <= height else None


def is_on_curve(state: Corrected, point: Point) -> bool:
    pixel, curve = pixel_of(state, point), state.curve
    if pixel is None or curve is None:
        return False
    reach = curve.thickness + 2 * state.reading.precision
    return any(distance_to_line(pixel, stroke.points) <= reach for stroke in curve.strokes) or any(
        math.dist(pixel, dot) <= reach for dot in curve.key_points
    )


def named_points(claims: Evidence) -> list[Point]:
    """Every point that a reading says the curve passes through."""
    ends = (claims.left_endpoint, claims.right_endpoint)
    return [
        *((end.x, end.y) for end in ends if end.x is not None and end.y is not None),
        *((x, 0.0) for x in claims.intercepts.x or ()),
        *((0.0, y) for y in claims.intercepts.y or ()),
        *(claims.key_points or ()),
    ]
