"""Corrections from what people type, pass and drop."""

import math
from numbers import Real
from typing import Any, get_args

from msgspec.structs import replace

from algebench_widgets.errors import UnknownNameError
from algebench_widgets.graphs.calibration import Calibration, Pixel, Point
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import (
    AddMark,
    AxisName,
    Correction,
    CorrectionError,
    HandleKind,
    MovePoint,
    SetKnownPoints,
    SetMarker,
    SetTick,
)
from algebench_widgets.graphs.corrections.scale import snapped_to_grid
from algebench_widgets.graphs.numerals import parse_number, write_point
from algebench_widgets.graphs.reading import Marker

_NEAR = 0.04  # of the picture's longer side


def tick_step(axis: AxisName, step: object, squares: int | None = None) -> SetTick:
    return SetTick(axis, _number(step), squares)


def known_points(pairs: Any) -> SetKnownPoints:
    try:
        (first_pixel, first), (second_pixel, second) = pairs
    except (TypeError, ValueError):
        raise CorrectionError("Give two known points, each as ((column, row), (x, y)).") from None
    return SetKnownPoints((_pair(first_pixel), _pair(second_pixel)), (_pair(first), _pair(second)))


def dropped(correction: Correction, calibration: Calibration) -> Correction:
    """A correction that was placed by hand, moved onto the grid if it is nearly there."""
    if isinstance(correction, MovePoint):
        return replace(correction, to=snapped_to_grid(correction.to, calibration))
    if isinstance(correction, AddMark):
        return replace(correction, at=snapped_to_grid(correction.at, calibration))
    return correction


def typed_move(
    calibration: Calibration, kind: HandleKind, at: Pixel, x: object, y: object
) -> MovePoint:
    """A coordinate that is None stays as it is."""
    return MovePoint(kind, at, _pixel(calibration, at, x, y))


def point_corrections(
    state: Corrected, point: object, to: object | None, marker: object | None
) -> list[Correction]:
    """For the end or dot nearest to a point that is given in the graph's units."""
    if to is None and marker is None:
        raise CorrectionError("Say where the point goes with to=, or what it is with marker=.")
    where, curve = _pair(point), state.curve
    near = _pixel(state.calibration, (0, 0), *where)
    handles: list[tuple[HandleKind, Pixel]] = []
    if curve:
        handles += [("end", stroke.points[end]) for stroke in curve.strokes for end in (0, -1)]
        handles += [("dot", dot) for dot in curve.key_points if marker is None]
    nearest = min(handles, key=lambda handle: math.dist(handle[1], near), default=None)
    if nearest is None or math.dist(nearest[1], near) > _NEAR * max(state.reading.size):
        what = "end or dot" if marker is None else "end"
        raise CorrectionError(f"The curve has no {what} near {write_point(*where)}.")
    kind, at = nearest
    corrections: list[Correction] = []
    if marker is not None:
        chosen = next((each for each in get_args(Marker) if each == marker), None)
        if chosen is None:
            raise UnknownNameError.among("marker", marker, get_args(Marker))
        corrections.append(SetMarker(at, chosen))
    if to is not None:
        corrections.append(typed_move(state.calibration, kind, at, *_pair(to)))
    return corrections


def _pixel(calibration: Calibration, default: Pixel, x: object, y: object) -> Pixel:
    position = list(calibration.upright(default))
    for index, (axis, given) in enumerate(((calibration.x, x), (calibration.y, y))):
        if given is None:
            continue
        if axis is None:
            raise CorrectionError("Coordinates need a scale. Set that first.")
        value = _number(given)
        if axis.log and value <= 0:
            raise CorrectionError("A logarithmic axis holds only positive values.")
        position[index] = axis.position(value)
    return calibration.tilted((position[0], position[1]))


def _pair(value: Any) -> Point:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise CorrectionError(f"Expected a pair (x, y), not {str(value)[:40]}.") from None
    return _number(x), _number(y)


def _number(value: object) -> float:
    number = float(value) if isinstance(value, Real) else parse_number(str(value))
    if number is None or not math.isfinite(number):
        raise CorrectionError(f"{str(value)[:40]!r} is not a number such as 2.5, 1/4 or pi/2.")
    return number
