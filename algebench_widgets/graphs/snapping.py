"""Round a position to the plainest value that its error allows. The table and the answers agree
because both round here."""

import math

from algebench_widgets.graphs.calibration import AxisScale
from algebench_widgets.graphs.numerals import multiple_of_pi, tidy

SNAP_REACH = 0.2  # of a step
TURN_BLUR = 1.5  # the height of a turn is this many times less precise than that of a dot


def snap(position: float, axis: AxisScale, precision: float) -> float:
    """A grid line's value if the position may be on one, or else the fewest digits that fit.

    On a grid of 1 with 40 pixels to a square and a precision of 2, a measured 2.97 gives 3, 2.48
    gives 2.5 and 2.37 gives 2.4.
    """
    if (line := grid_line(position, axis, precision)) is not None:
        return line
    value, error = axis.value(position), error_at(position, axis, precision)
    error = min(error, SNAP_REACH * axis.grid) if axis.grid else error
    finest = 10.0 ** math.floor(math.log10(2 * error))
    parts_of_pi = [axis.grid / 2, axis.grid / 3] if axis.grid and multiple_of_pi(axis.grid) else []
    steps = [*parts_of_pi, 100 * finest, 50 * finest, 10 * finest, 5 * finest]
    rounder = (_nearest(value, step, error) for step in steps)
    return next((v for v in rounder if v is not None), tidy(round(value / finest) * finest))


def grid_line(position: float, axis: AxisScale, precision: float) -> float | None:
    error = error_at(position, axis, precision)
    return _nearest(axis.value(position), axis.grid, error) if axis.grid else None


def error_at(position: float, axis: AxisScale, precision: float) -> float:
    """So many pixels, in the axis's units."""
    return abs(axis.value(position + precision) - axis.value(position))


def _nearest(value: float, step: float, error: float) -> float | None:
    multiple = round(value / step) * step
    return tidy(multiple) if abs(multiple - value) <= min(error, SNAP_REACH * step) else None
