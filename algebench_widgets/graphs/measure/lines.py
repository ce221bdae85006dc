"""Long level and upright lines: axes, frames, grids and guides alike."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Box, Plane, bar, closed, opened, runs

FAINTEST_LINE = 5  # of 255


@dataclass(frozen=True)
class Line:
    horizontal: bool
    at: float  # its row if horizontal, or else its column
    start: int
    stop: int
    peak: float  # the ink along its middle
    width: float
    gap: float = 0  # between its dashes, if it has any

    @property
    def length(self) -> int:
        return self.stop - self.start

    @property
    def weight(self) -> float:
        return self.peak * self.width

    @property
    def box(self) -> Box:
        if self.horizontal:
            return Box(self.start, self.at, self.stop, self.at)
        return Box(self.at, self.start, self.at, self.stop)

    def overlap(self, low: float, high: float) -> float:
        """The share of an interval that the line runs along."""
        return (min(self.stop, high) - max(self.start, low)) / max(high - low, 1)

    def reaches(self, position: float, slack: float) -> bool:
        return self.start - slack <= position <= self.stop + slack

    def is_as_heavy_as(self, other: "Line") -> bool:
        """Or nearly. A PDF viewer rounds some lines of a grid to one pixel and others to two."""
        return self.weight > (0.45 if self.peak > 0.85 * other.peak else 0.58) * other.weight

    def lies_along(self, other: "Line") -> bool:
        return self.horizontal == other.horizontal and abs(self.at - other.at) < other.width + 1

    def band(self, plane: Plane, margin: float) -> Plane:
        """A view of the pixels along the line, one column for each step along it."""
        reach = self.width / 2 + margin
        rows = slice(max(0, round(self.at - reach)), round(self.at + reach) + 1)
        return (plane if self.horizontal else plane.T)[rows, self.start : self.stop + 1]


def straight_ink(ink: Plane, horizontal: bool, shortest: float) -> Plane:
    """The ink that belongs to long runs in one direction."""
    shape = bar(shortest, 1) if horizontal else bar(1, shortest)
    return cv2.morphologyEx(
        ink, cv2.MORPH_OPEN, shape, borderType=cv2.BORDER_CONSTANT, borderValue=0
    )


def find_lines(
    straight: Plane, horizontal: bool, shortest: float, faintest: int = FAINTEST_LINE
) -> list[Line]:
    """The thin lines in the output of `straight_ink`."""
    plane = straight if horizontal else cv2.transpose(straight)
    ridges = cv2.subtract(plane, opened(plane, bar(1, max(11, shortest / 3))))
    # The square root lets a long faint row come before the short dark part of a curve beside it.
    strength = cv2.LUT(ridges, np.sqrt(np.arange(256, dtype=np.float32))).sum(axis=1)
    lines: list[Line] = []
    for row in np.argsort(-strength)[: np.count_nonzero(strength)]:
        if ridges[row].max() >= faintest:
            lines.extend(_take_lines(ridges, int(row), horizontal, shortest, faintest))
    return lines


def _take_lines(
    ridges: Plane, row: int, horizontal: bool, shortest: float, faintest: int
) -> Iterator[Line]:
    """The lines along one row, which are wiped so that the next row does not find them again."""
    for start, stop in runs(ridges[row] >= faintest, bridge=shortest):
        values = ridges[row, start : stop + 1]
        # A dark line ends where it fades, even if a faint one goes on from there.
        inked = np.flatnonzero(values >= max(faintest, 0.3 * np.percentile(values, 35)))
        if inked.size < 0.9 * shortest:
            continue
        top = max(0, row - 12)
        columns = start + inked[:: max(1, inked.size // 60)]
        profile = np.sort(ridges[top : row + 13, columns], axis=1)[:, columns.size * 3 // 10]
        low, high = _hill(profile, row - top)
        hill = profile[low : high + 1].astype(float)
        ridges[top + low : top + high + 1, start : stop + 1] = 0
        at = top + low + float(np.average(np.arange(hill.size), weights=hill))
        first, last = start + int(inked[0]), start + int(inked[-1])
        yield Line(horizontal, at, first, last, hill.max(), hill.sum() / hill.max())


def _hill(profile: Plane, index: int) -> tuple[int, int]:
    """The extent of the peak that an index lies on."""
    ends = []
    for step in (-1, 1):
        end, is_falling = index, False
        while 0 <= end + step < profile.size and profile[end + step] > 0:
            if is_falling and profile[end + step] > profile[end]:
                break
            is_falling |= profile[end + step] < 0.7 * profile[index]
            end += step
        ends.append(end)
    return ends[0], ends[1]


def find_broken_lines(
    ink: Plane, horizontal: bool, gap: float, thickest: float, shortest: float, faintest: int
) -> list[Line]:
    """Thin lines that may have gaps in them. Rows of text come out as lines too."""
    along, across = (
        (bar(gap, 1), bar(1, thickest)) if horizontal else (bar(1, gap), bar(thickest, 1))
    )
    joined = closed(cv2.subtract(ink, opened(ink, across)), along)
    return find_lines(straight_ink(joined, horizontal, shortest), horizontal, shortest, faintest)
