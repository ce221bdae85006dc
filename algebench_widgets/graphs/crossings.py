"""Where a curve meets an axis."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from algebench_widgets.graphs.calibration import Calibration, Pixel
from algebench_widgets.graphs.reading import Curve, Stroke

Floats = NDArray[np.float64]


def crossings(
    curve: Curve, calibration: Calibration, axis: Literal["x", "y"], precision: float
) -> list[Pixel] | None:
    """The pixels at which the curve meets an axis, or None if that is unclear."""
    other = calibration.y if axis == "x" else calibration.x
    if other is None:
        return None
    if other.log:
        return []
    normal = 1 if axis == "x" else 0

    def split(pixels: tuple[Pixel, ...]) -> tuple[Floats, Floats]:
        upright = np.array([calibration.upright(pixel) for pixel in pixels]).reshape(-1, 2)
        return upright[:, 1 - normal], upright[:, normal] - other.origin

    asymptotes = curve.horizontal_asymptotes if axis == "x" else curve.vertical_asymptotes
    is_asymptote = bool(np.any(np.abs(split(asymptotes or ())[1]) <= 2 * precision))
    along, offset = split(curve.key_points)
    found = along[np.abs(offset) <= precision].tolist()
    for stroke in curve.strokes:
        along, offset = split(stroke.points)
        for end, marker in ((0, stroke.start), (-1, stroke.end)):
            if marker == "plain" and abs(offset[end]) <= precision + curve.thickness / 2:
                offset[end] = 0  # a bare end is only as sharp as its pen
        found.extend(_meetings(stroke, along, offset, precision, is_asymptote))
    distinct: list[float] = []
    for position in found:
        if all(abs(position - seen) > 3 * precision + curve.thickness for seen in distinct):
            distinct.append(position)
    return [
        calibration.tilted((position, other.origin) if axis == "x" else (other.origin, position))
        for position in sorted(distinct)
    ]


def _meetings(
    stroke: Stroke, along: Floats, offset: Floats, precision: float, is_asymptote: bool
) -> Iterator[float]:
    """Positions along the axis at which one stroke crosses it, touches it or ends on it."""
    sides = np.where(np.abs(offset) <= precision, 0, np.sign(offset))
    for i in np.flatnonzero(sides[:-1] * sides[1:] < 0):
        yield float(np.interp(0, *_rising(offset[i : i + 2], along[i : i + 2])))
    for side, members in groupby(range(len(sides)), key=sides.__getitem__):
        if side:
            continue
        run = list(members)
        first, last = run[0], run[-1]
        if first == 0 or last == len(sides) - 1:
            end, marker = (0, stroke.start) if first == 0 else (-1, stroke.end)
            if marker != "open" and not (is_asymptote and marker != "closed"):
                yield float(along[end])
        elif sides[first - 1] != sides[last + 1]:
            near = slice(first - 1, last + 2)
            yield float(np.polyval(np.polyfit(offset[near], along[near], 1), 0))
        else:
            yield float(along[run].mean())


def _rising(keys: Floats, values: Floats) -> tuple[Floats, Floats]:
    order = np.argsort(keys)
    return keys[order], values[order]
