"""Where a curve meets an axis."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

import numpy as np

from algebench_widgets.graphs.calibration import Calibration, Pixel
from algebench_widgets.graphs.geometry import Array
from algebench_widgets.graphs.reading import Stroke, TracedCurve
from algebench_widgets.graphs.snapping import TURN_BLUR
from algebench_widgets.graphs.stretches import summit

_LONGEST_TOUCH = 40  # times the precision; beyond that a curve runs along the axis


class Crossing(NamedTuple):
    pixel: Pixel
    precision: float  # along the axis: the shallower the crossing, the less sharp it is


class _Meeting(NamedTuple):
    position: float
    precision: float


class _RunsAlongAxisError(Exception):
    """A list of points cannot say where the curve meets the axis."""


def crossings(
    curve: TracedCurve, calibration: Calibration, axis: Literal["x", "y"], precision: float
) -> list[Crossing] | None:
    """Where the curve meets an axis, or None if that is unclear."""
    other = calibration.y if axis == "x" else calibration.x
    if other is None:
        return None
    if other.log:
        return []
    normal = 1 if axis == "x" else 0

    def split(pixels: tuple[Pixel, ...]) -> tuple[Array, Array]:
        """Positions along the axis, and offsets from it."""
        upright = np.array([calibration.upright(pixel) for pixel in pixels]).reshape(-1, 2)
        return upright[:, 1 - normal], upright[:, normal] - other.origin

    asymptotes = curve.horizontal_asymptotes if axis == "x" else curve.vertical_asymptotes
    is_asymptote = bool(np.any(np.abs(split(asymptotes or ())[1]) <= 2 * precision))
    along, offset = split(curve.key_points)
    found = [
        _Meeting(position, precision) for position in along[np.abs(offset) <= precision].tolist()
    ]
    for stroke in curve.strokes:
        along, offset = split(stroke.points)
        for end, marker in ((0, stroke.start), (-1, stroke.end)):
            if marker == "plain" and abs(offset[end]) <= precision + curve.thickness / 2:
                offset[end] = 0  # a bare end is only as sharp as its pen
        try:
            found.extend(_meetings(stroke, along, offset, precision, is_asymptote))
        except _RunsAlongAxisError:
            return None
    distinct: list[_Meeting] = []
    for meeting in found:
        gaps = (abs(meeting.position - seen.position) for seen in distinct)
        if all(gap > 3 * precision + curve.thickness for gap in gaps):
            distinct.append(meeting)
    return [
        Crossing(calibration.tilted((at, other.origin) if normal else (other.origin, at)), blur)
        for at, blur in sorted(distinct)
    ]


def _meetings(
    stroke: Stroke, along: Array, offset: Array, precision: float, is_asymptote: bool
) -> Iterator[_Meeting]:
    """Where one stroke crosses the axis, touches it or ends on it."""
    sides = np.where(np.abs(offset) <= precision, 0, np.sign(offset))
    for i in np.flatnonzero(sides[:-1] * sides[1:] < 0):
        yield _crossing(along[i : i + 2], offset[i : i + 2], precision)
    for side, members in groupby(range(len(sides)), key=sides.__getitem__):
        if side:
            continue
        run = list(members)
        first, last, length = run[0], run[-1], float(np.ptp(along[run]))
        if first == 0 or last == len(sides) - 1:
            end, marker = (0, stroke.start) if first == 0 else (-1, stroke.end)
            if is_asymptote and marker not in ("open", "closed"):
                continue
            if length > _LONGEST_TOUCH * precision:
                raise _RunsAlongAxisError
            if marker != "open":
                yield _Meeting(float(along[end]), precision)
        elif sides[first - 1] != sides[last + 1]:
            yield _crossing(along[first - 1 : last + 2], offset[first - 1 : last + 2], precision)
        else:
            yield _touch(along, offset, run, precision)


def _crossing(along: Array, offset: Array, precision: float) -> _Meeting:
    run_per_rise, position = np.polyfit(offset, along, 1)
    if np.all(np.diff(offset) > 0) and np.ptp(along) < 8 * precision:
        position = np.interp(0, offset, along)  # a fitted line would cut a corner on the axis
    return _Meeting(
        float(position), precision * max(TURN_BLUR, 0.7 * float(np.hypot(1, run_per_rise)))
    )


def _touch(along: Array, offset: Array, run: list[int], precision: float) -> _Meeting:
    """A curve that touches the axis is flat there, so the place is found from its flanks."""
    is_flank = np.abs(offset) <= 4 * precision
    low = run[0] - 1 - int(np.cumprod(is_flank[: run[0]][::-1]).sum())
    high = run[-1] + 1 + int(np.cumprod(is_flank[run[-1] + 1 :]).sum())
    heights = offset * np.sign(offset[run[0] - 1])
    low, turn = max(low, 0), run[int(heights[run].argmin())]
    path = np.column_stack([along, heights])[low : high + 1]
    (position, _), blur = summit(path, turn - low, precision)
    return _Meeting(position, blur * precision)
