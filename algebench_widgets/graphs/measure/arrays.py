"""Array types and the small image operations that every stage uses.

Positions in this package are (column, row) indices of the canvas: a pixel's centre is whole.
"""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Plane = NDArray[Any]  # one value for each pixel
Floats = NDArray[np.floating[Any]]


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> Floats:
        return np.array([self.middle(True), self.middle(False)])

    def span(self, horizontal: bool) -> tuple[float, float]:
        return (self.left, self.right) if horizontal else (self.top, self.bottom)

    def middle(self, horizontal: bool) -> float:
        return sum(self.span(horizontal)) / 2

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def joined(self, other: "Box") -> "Box":
        return Box(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def depth(self, point: Floats) -> float:
        """How far inside a point lies; negative outside."""
        x, y = point
        return float(min(x - self.left, self.right - x, y - self.top, self.bottom - y))

    @property
    def window(self) -> tuple[slice, slice]:
        """The pixels inside, as an index."""
        left, top, right, bottom = (round(side) for side in self)
        return slice(max(top, 0), max(bottom + 1, 0)), slice(max(left, 0), max(right + 1, 0))


def odd(size: float) -> int:
    return int(size) // 2 * 2 + 1


def bar(width: float, height: float) -> Plane:
    return np.ones((odd(height), odd(width)), np.uint8)


def opened(plane: Plane, shape: Plane) -> Plane:
    """Only the ink that the shape fits into."""
    return cv2.morphologyEx(plane, cv2.MORPH_OPEN, shape)


def closed(plane: Plane, shape: Plane) -> Plane:
    """The ink, with gaps smaller than the shape filled."""
    return cv2.morphologyEx(plane, cv2.MORPH_CLOSE, shape)


def components(mask: Plane, connectivity: int = 8) -> tuple[Plane, NDArray[np.int32]]:
    """Each pixel's component number, and (left, top, width, height, area) for each number."""
    _, numbers, stats, _ = cv2.connectedComponentsWithStats(
        mask.astype(np.uint8), connectivity=connectivity
    )
    return numbers, np.asarray(stats, dtype=np.int32)


def sample(plane: Plane, points: Floats) -> Floats:
    """Interpolated values at an array of positions, whose last axis is (x, y). Zero outside."""
    grid = points.reshape(-1, points.shape[-2] if points.ndim > 1 else 1, 2).astype(np.float32)
    values = cv2.remap(plane, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR)
    return np.asarray(values, dtype=np.float32).reshape(points.shape[:-1] + plane.shape[2:])


def runs(flags: Plane, bridge: float = 0) -> list[tuple[int, int]]:
    """The first and last index of each run of true values, across gaps of up to `bridge`."""
    on = np.flatnonzero(flags)
    if not on.size:
        return []
    breaks = np.flatnonzero(np.diff(on) > bridge + 1)
    return list(zip(on[np.r_[0, breaks + 1]].tolist(), on[np.r_[breaks, -1]].tolist(), strict=True))


def leading(flags: Plane) -> int:
    """How many values are true before the first false one."""
    return int(np.cumprod(flags).sum())


def distance(first: Floats, second: Floats) -> float:
    return math.dist(first, second)


def distances(points: Floats, point: Floats) -> Floats:
    return np.asarray(np.linalg.norm(points - point, axis=-1))
