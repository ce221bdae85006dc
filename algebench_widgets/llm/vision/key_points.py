"""Steady a model's key points, which tend to drift a little off whole numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median

from algebench_widgets.graphs.calibration import Point
from algebench_widgets.graphs.numerals import NUMBER, parse_number, tidy

CANDIDATE_REACH = 0.15
KEY_POINT_REACH = 0.20

# The finest grid known on each axis, or None where none is.
Grid = tuple[float | None, float | None]

_PAIR = re.compile(rf"\( ?(?:x ?= ?)?({NUMBER}) ?, ?(?:y ?= ?)?({NUMBER}) ?\)")


def snapped(point: Point, reach: float, grid: Grid) -> Point:
    """A grid with lines between whole numbers, such as 0.1 or π/2, is never overridden."""
    x, y = (
        float(round(value))
        if (step is None or float(step).is_integer()) and tidy(abs(value - round(value))) <= reach
        else value
        for value, step in zip(point, grid, strict=True)
    )
    return x, y


def read_candidates(reply: str) -> list[list[Point]]:
    """The readings of each point in a reply to the second pass. Other lines are ignored."""
    lines = re.findall(r"^\s*point:(.*)$", reply.lower(), re.MULTILINE)
    parsed = ([tuple(map(parse_number, pair)) for pair in _PAIR.findall(line)] for line in lines)
    groups = ([(x, y) for x, y in pairs if x is not None and y is not None] for pairs in parsed)
    return [group for group in groups if group]


def consensus(candidates: Sequence[Point], grid: Grid) -> Point:
    """The reading that most of the candidates share, or else their median."""
    points = [snapped(point, CANDIDATE_REACH, grid) for point in candidates]
    commonest, count = Counter(points).most_common(1)[0]
    if 2 * count > len(points):
        return commonest
    return tidy(median(x for x, _ in points)), tidy(median(y for _, y in points))


def steadied(
    first_pass: Sequence[Point], candidates: Sequence[Sequence[Point]], grid: Grid, ticks: Grid
) -> tuple[Point, ...]:
    """A point that was read again replaces any first reading within a tick step of it."""
    agreed = [consensus(group, grid) for group in candidates]

    def was_read_again(point: Point) -> bool:
        return any(
            all(abs(a - b) < (tick or 1) for a, b, tick in zip(point, other, ticks, strict=True))
            for other in agreed
        )

    others = (snapped(p, KEY_POINT_REACH, grid) for p in first_pass if not was_read_again(p))
    return tuple(sorted({*agreed, *others}))
