"""The words of a still picture, and where a caption can stand clear of the ink."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from algebench_widgets.figure import svg
from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.text import plain_prose

CHARACTER_EMS = 0.54
_CAPTION_ROOM = 260
_BEAD_PIXELS, _MOST_BEADS = 3, 4000

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Label(NamedTuple):
    """Prose on a baseline, with `room` pixels to stand in."""

    x: float
    y: float
    prose: str
    room: float
    anchor: str = "middle"
    color: str = svg.MUTED
    size: int = 12

    @property
    def box(self) -> Box:
        width = min(self.room, len(plain_prose(self.prose)) * self.size * CHARACTER_EMS)
        left = self.x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return left, self.y - self.size, left + width, self.y + 3


def beads(lines: Iterable[tuple[Floats, Floats]]) -> Floats:
    """Points every few pixels along the lines, as rows of x and of y."""
    found = [np.empty((2, 0))]
    for xs, ys in lines:
        along = np.append(0, np.cumsum(np.hypot(np.diff(xs), np.diff(ys))))
        at = np.linspace(0, along[-1], min(_MOST_BEADS, int(along[-1] / _BEAD_PIXELS) + 2))
        found.append(np.array([np.interp(at, along, xs), np.interp(at, along, ys)]))
    return np.hstack(found)


def caption(x: float, y: float, prose: str, frame: Box, ink: Floats, taken: Sequence[Box]) -> Label:
    """At whichever corner of a point it hides the least."""

    def cost(label: Label) -> float:
        left, top, right, bottom = label.box
        xs, ys = ink
        hidden = np.count_nonzero((left <= xs) & (xs <= right) & (top <= ys) & (ys <= bottom))
        met = sum(left < o[2] and o[0] < right and top < o[3] and o[1] < bottom for o in taken)
        is_out = left < frame[0] or top < frame[1] or right > frame[2] or bottom > frame[3]
        return float(hidden + 30 * met + 1000 * is_out)

    sides = ((8, "start"), (-8, "end"))
    corners = (
        Label(x + dx, y + dy, prose, _CAPTION_ROOM, at) for dy in (-8, 18) for dx, at in sides
    )
    return min(corners, key=cost)
