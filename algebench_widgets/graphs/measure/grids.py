"""Dashed and dotted grids, which the search for solid lines passes over."""

from collections.abc import Sequence
from dataclasses import replace

import cv2

from algebench_widgets.graphs.measure.arrays import Plane
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.lines import Line, find_broken_lines

_FAINTEST = 10  # of 255


def find_dashed_grid(canvas: Canvas, ruled: Plane, solid: Sequence[Line]) -> list[Line]:
    """Dashed lines that have several like them each way. One that stands out is a guide."""
    loose = cv2.subtract(canvas.ink, ruled)
    gap, thickest, shortest = (
        5 * canvas.grain + canvas.side / 150,
        7 * canvas.grain,
        canvas.side / 20,
    )
    found = [
        replace(line, gap=gap)
        for horizontal in (True, False)
        for line in find_broken_lines(loose, horizontal, gap, thickest, shortest, _FAINTEST)
        if line.length > 3 * shortest and line.width < thickest / 2
        if not any(_is_beside(line, other, 3 * canvas.grain) for other in solid)
    ]

    def is_grid(line: Line) -> bool:
        alike = [ln for ln in found if ln.is_as_heavy_as(line) and line.is_as_heavy_as(ln)]
        parallel = [other for other in alike if _is_beside(line, other, line.length)]
        crossing = [
            other
            for other in alike
            if other.horizontal != line.horizontal
            and other.reaches(line.at, gap)
            and line.reaches(other.at, gap)
        ]
        return len(parallel) >= 3 and len(crossing) >= 3

    return list(filter(is_grid, found))


def _is_beside(line: Line, other: Line, reach: float) -> bool:
    is_parallel = line.horizontal == other.horizontal and abs(line.at - other.at) <= reach
    return is_parallel and other.overlap(line.start, line.stop) > 0.75
