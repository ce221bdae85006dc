"""Cut a path into stretches that only rise, only fall, or stay level."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from algebench_widgets.graphs.geometry import Array, split_at_corners

# In units of the precision.
_SMALLEST_TURN = 2.0
_LEVEL_WITHIN = 1.6
_SHORTEST_LEVEL = 10


@dataclass(frozen=True)
class Stretch:
    path: Array  # places, from left to right
    direction: int  # 1 rises, -1 falls, 0 is level
    end_blur: float = 1.0  # how many times less precise than usual the x of its right end is
    ends_smoothly: bool = False  # in a rounded turn, rather than a corner or the end of the path
    corners: tuple[int, ...] = ()  # indices into the path

    def tail(self, side: int) -> Array:
        """The smooth part at the left (-1) or right (1) end, in order towards that end."""
        cuts = [0, *self.corners, len(self.path) - 1]
        return self.path[cuts[-2] :] if side > 0 else self.path[cuts[1] :: -1]


def stretches(path: Array, precision: float) -> list[Stretch]:
    found: list[Stretch] = []
    for smooth in split_at_corners(path, precision):
        for stretch in _between_turns(smooth, precision):
            if found and found[-1].direction == stretch.direction:
                before = found.pop()
                joined = np.vstack([before.path, stretch.path[1:]])
                corners = (*before.corners, len(before.path) - 1)
                found.append(replace(stretch, path=joined, corners=corners))
            else:
                found.append(stretch)
    return found


def _between_turns(path: Array, precision: float) -> list[Stretch]:
    width, height = np.ptp(path, axis=0)
    if height <= _LEVEL_WITHIN * precision and width >= _SHORTEST_LEVEL * precision:
        return [Stretch(path, 0, 1.5)]
    path = path.copy()
    cuts = [0, *_turns(path[:, 1], _SMALLEST_TURN * precision), len(path) - 1]
    blurs = []
    for index in range(1, len(cuts) - 1):
        start, turn, stop = cuts[index - 1 : index + 2]
        top, blur = summit(path[start : stop + 1], turn - start, precision)
        cuts[index] = start + int(np.abs(path[start : stop + 1, 0] - top[0]).argmin())
        cuts[index] = int(np.clip(cuts[index], start + 1, stop - 1))
        path[cuts[index]] = top
        blurs.append(blur)
    return [
        Stretch(
            path[start : stop + 1],
            direction=1 if path[stop, 1] > path[start, 1] else -1,
            end_blur=blur,
            ends_smoothly=stop != cuts[-1],
        )
        for (start, stop), blur in zip(pairwise(cuts), [*blurs, 1.5], strict=True)
    ]


def _turns(heights: Array, threshold: float) -> list[int]:
    """The indices of the peaks and troughs that stand out by more than the threshold."""
    turns: list[int] = []
    highest = lowest = direction = 0
    values: list[float] = heights.tolist()
    for index, height in enumerate(values):
        highest = index if height > values[highest] else highest
        lowest = index if height < values[lowest] else lowest
        if direction >= 0 and values[highest] - height > threshold:
            turns += [highest] if direction else []
            direction, lowest = -1, index
        elif direction <= 0 and height - values[lowest] > threshold:
            turns += [lowest] if direction else []
            direction, highest = 1, index
    return turns


def summit(path: Array, turn: int, precision: float) -> tuple[tuple[float, float], float]:
    """A smooth turn is nearly level, so its x is found from the middles of chords beneath it."""
    depths = np.abs(path[:, 1] - path[turn, 1])
    shallow, deep = (
        float(path[depths <= depth * precision, 0][[0, -1]].mean()) for depth in (0.7, 2)
    )
    near = path[depths <= 0.7 * precision]
    outer = float(np.percentile(near[:, 1], 80 if path[turn, 1] > path[0, 1] else 20))
    lean = shallow - deep
    blur = 1.5 + (2 * abs(lean) + 0.1 * float(np.ptp(near[:, 0]))) / precision
    return (shallow + lean / 2, outer), blur
