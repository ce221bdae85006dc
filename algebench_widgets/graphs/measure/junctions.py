"""Separate curves of one colour at the junctions where they cross."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from algebench_widgets.graphs.measure.arrays import Floats, distance, runs
from algebench_widgets.graphs.measure.paths import resampled

_PAIRINGS = ([(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)])


def uncrossed(paths: Sequence[Floats], width: float) -> list[Floats]:
    """Where a path takes two arms of a crossing and leaves two, pair the arms that run straight."""
    paths = list(paths)
    for _ in range(len(paths)):
        if not _uncross_once(paths, width):
            break
    return paths


def _uncross_once(paths: list[Floats], width: float) -> bool:
    margin = round(2 * width)
    for through, path in enumerate(paths):
        branches = [
            (index, *branch)
            for index, other in enumerate(paths)
            if index != through
            for branch in _branches(other, path, width)
        ]
        for (i, at_i, first), (j, at_j, second) in combinations(branches, 2):
            low, high = sorted((at_i, at_j))
            if high - low > 20 * width or min(low, len(path) - high) < 3 * margin:
                continue
            arms = [path[low - margin :: -1], path[high + margin :], first, second]
            best = min(_PAIRINGS, key=lambda pairs: sum(_bend(arms[a], arms[b]) for a, b in pairs))
            if i == j and (best is _PAIRINGS[0] or len(first) + len(second) > len(paths[i]) + 1):
                continue
            paths[:] = [other for k, other in enumerate(paths) if k not in (through, i, j)]
            paths += [resampled(np.r_[arms[a][::-1], arms[b]]) for a, b in best]
            return True
    return False


def _branches(other: Floats, path: Floats, width: float) -> list[tuple[int, Floats]]:
    """The arms of one path that lead away from another, each with where along that it starts."""
    gaps, nearest = KDTree(path).query(other, distance_upper_bound=2.5 * width + 4)
    is_near = np.isfinite(gaps)
    if is_near[0] or is_near[-1]:
        return [
            (int(nearest[end]), other[::way]) for end, way in ((0, 1), (-1, -1)) if is_near[end]
        ]
    if not is_near.any():
        return []
    first, last = runs(is_near)[0]
    return [(int(nearest[first]), other[first::-1]), (int(nearest[last]), other[last:])]


def _bend(first: Floats, second: Floats) -> float:
    """How much longer the way between two arms is than a straight one, as a ratio."""
    a, b = first[min(25, len(first) - 1)], second[min(25, len(second) - 1)]
    way = distance(a, first[0]) + distance(first[0], second[0]) + distance(second[0], b)
    return way / max(distance(a, b), 1)
