"""Join the parts of a curve across gaps where something else was drawn over it."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, Plane, distance, sample
from algebench_widgets.graphs.measure.dots import Circle
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import resampled


def bridged(
    paths: Sequence[Floats], ink: Plane, rings: Sequence[Circle], width: float, layout: Layout
) -> list[Floats]:
    """The paths, with those joined that point at each other across a hidden stretch."""
    paths = list(paths)
    longest = 2.5 * layout.text_height + 2 * width
    while True:
        gaps = sorted(
            (distance(paths[i][::way_i][-1], paths[j][::way_j][0]), i, j, way_i, way_j)
            for (i, j), way_i, way_j in product(
                combinations(range(len(paths)), 2), (1, -1), (1, -1)
            )
        )
        for length, i, j, way_i, way_j in gaps:
            first, second = paths[i][::way_i], paths[j][::way_j]
            if length > longest or any(_parts(ring, first, second, width) for ring in rings):
                continue
            if _is_one_stroke(first, second, ink, width, layout):
                paths[i] = resampled(np.r_[first, second])
                del paths[j]
                break
        else:
            return paths


def _parts(ring: Circle, first: Floats, second: Floats, width: float) -> bool:
    """Whether a ring lies between two paths, or both run into it as at the tip of a V."""
    if distance(ring.centre, (first[-1] + second[0]) / 2) < ring.radius:
        return True
    back = _run_up(width)
    return all(
        distance(ring.centre, way[-1]) < ring.radius + 2 * width
        and distance(ring.centre, way[-back:][0])
        > distance(ring.centre, way[-1]) + 0.8 * (back - 1)
        for way in (first, second[::-1])
    )


def _is_one_stroke(first: Floats, second: Floats, ink: Plane, width: float, layout: Layout) -> bool:
    """Whether the end of one path goes on as the start of another."""
    length = distance(first[-1], second[0])
    back = _run_up(width)
    bridge = sample(ink, np.linspace(first[-1], second[0], 12))
    is_covered = bridge.min() > 0.4 * np.median(sample(ink, first[-back:]))
    if is_covered and length < 3 * width + 3 * layout.grain:
        return True
    before, after = first[-back:][0], second[:back][-1]
    detour = distance(before, first[-1]) + length + distance(second[0], after)
    if distance(before, after) < 0.96 * detour:
        return False
    # Some plotters clear the paper behind each tick label.
    is_behind_label = min(
        len(first), len(second)
    ) > 2.5 * layout.text_height and layout.is_among_labels(first[-1], 2 * width)
    return bool(is_covered or is_behind_label or length < 2 * width + 2 * layout.grain)


def _run_up(width: float) -> int:
    """How many points at the end of a path show where it is heading."""
    return round(3 * width + 4)
