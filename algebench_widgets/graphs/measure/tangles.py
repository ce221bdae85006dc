"""Sort out curves of one colour that cross."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, distance, distances
from algebench_widgets.graphs.measure.paths import resampled


def untangled(paths: Sequence[Floats], width: float) -> list[Floats]:
    """Where a path takes two arms of a crossing and leaves two, pair the arms that run straight."""
    paths = list(paths)
    for _ in range(len(paths)):
        if not _uncross_once(paths, width):
            break
    return paths


def _uncross_once(paths: list[Floats], width: float) -> bool:
    reach = 2.5 * width + 4
    for through, path in enumerate(paths):
        # Each other path that ends on this one, turned to lead away from it.
        branches = [
            (index, int(gaps.argmin()), way)
            for index, other in enumerate(paths)
            for way in (other, other[::-1])
            if index != through and (gaps := distances(path, way[0])).min() < reach
        ]
        for (i, at_i, first), (j, at_j, second) in combinations(branches, 2):
            low, high = sorted((at_i, at_j))
            margin = round(2 * width)
            if i == j or high - low > 20 * width or min(low, len(path) - high) < 3 * margin:
                continue
            arms = [path[low - margin :: -1], path[high + margin :], first, second]
            pairings = ([(0, 1), (2, 3)], [(0, 2), (1, 3)], [(0, 3), (1, 2)])
            best = min(pairings, key=lambda pairs: sum(_bend(arms[a], arms[b]) for a, b in pairs))
            paths[:] = [other for k, other in enumerate(paths) if k not in (through, i, j)]
            paths += [resampled(np.r_[arms[a][::-1], arms[b]]) for a, b in best]
            return True
    return False


def _bend(first: Floats, second: Floats) -> float:
    """How much longer the way between two arms is than a straight one, as a ratio."""
    a, b = first[min(25, len(first) - 1)], second[min(25, len(second) - 1)]
    way = distance(a, first[0]) + distance(first[0], second[0]) + distance(second[0], b)
    return way / max(distance(a, b), 1)
