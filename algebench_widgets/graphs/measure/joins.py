"""Rejoin paths where curves cross or touch, and where something hides a stretch of one."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from scipy.spatial import KDTree

from algebench_widgets.graphs.measure.arrays import Floats, distance, distances, runs, sample
from algebench_widgets.graphs.measure.paths import corners, resampled
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import Spot

# In the segmentation's pixels.
_JUNCTION = 7
_RUN_UP = 12  # the stretch that shows where a path is heading
_LONGEST_GAP = 45


def joined(paths: Sequence[Floats], spots: Sequence[Spot], seen: Segmentation) -> list[Floats]:
    """Paths are cut into arms at each junction, and the arms that run straightest are paired."""
    arms = _arms(paths)
    while True:
        ends = [(index, arm[::way]) for index, arm in enumerate(arms) for way in (1, -1)]
        pairs = [
            (cost, i, j, first, second)
            for (i, first), (j, second) in combinations(ends, 2)
            if i != j and abs(first[-1, 0] - second[-1, 0]) < _LONGEST_GAP
            if (cost := _cost(first, second, spots, seen)) is not None
        ]
        if not pairs:
            return arms
        _, i, j, first, second = min(pairs, key=lambda pair: pair[0])
        arms[i] = resampled(np.r_[first, second[::-1]])
        del arms[j]


def hue_of(path: Floats, seen: Segmentation) -> Floats:
    """The colour of a path, apart from its darkness. Grey is zero."""
    tint = np.median(sample(seen.tint, path), axis=0)
    return np.asarray((tint - tint.mean()) / max(np.abs(tint).max(), 1))


def _arms(paths: Sequence[Floats]) -> list[Floats]:
    # The two sides of a cusp run together, and leave a spur that is no arm.
    bends = np.concatenate([np.empty((0, 2)), *(path[corners(path)] for path in paths)])
    paths = [
        p for p in paths if len(p) > 2.5 * _JUNCTION or not _is_near(bends, p[[0, -1]], _JUNCTION)
    ]
    arms = []
    for path in paths:
        others = [other for other in paths if other is not path]
        tips = [other[end] for other in others for end in (0, -1)]
        gaps, nearest = KDTree(path).query(np.reshape(tips, (-1, 2)))
        # A crossing may come as two paths that each turn aside there.
        turns = [
            i for i in corners(path) if any(_is_near(o, path[[i]], 2 * _JUNCTION) for o in others)
        ]
        is_free = np.ones(len(path), bool)
        for index in (*nearest[gaps < _JUNCTION], *turns):
            if _JUNCTION < index < len(path) - _JUNCTION:
                is_free[index - 2 : index + 3] = False
        arms += [path[first : last + 1] for first, last in runs(is_free) if last - first > 3]
    return arms


def _is_near(these: Floats, those: Floats, reach: float) -> bool:
    return bool((distances(these, those[:, None]) < reach).any())


def _cost(first: Floats, second: Floats, spots: Sequence[Spot], seen: Segmentation) -> float | None:
    """Of joining the last points of two paths, or None if they do not belong together."""
    length = distance(first[-1], second[-1])
    if length > _LONGEST_GAP:
        return None
    marks = [_spot_at(path[-1], spots) for path in (first, second)]
    before, after = first[-_RUN_UP:][0], second[-_RUN_UP:][0]
    detour = distance(before, first[-1]) + length + distance(second[-1], after)
    straightness = distance(before, after) / detour
    if marks[0] is not marks[1] and (all(marks) or straightness < 0.95):
        return None
    bridge = np.linspace(first[-1], second[-1], 12)
    support = sample(seen.layers.curve, bridge)
    ink, own = (np.linalg.norm(sample(seen.tint, p), axis=1) for p in (bridge, first[-30:]))
    is_inked = np.percentile(ink, 10) > 0.45 * np.median(own)
    is_behind_label = sample(seen.layers.text, bridge).max() > 0.4 and support.mean() > 0.15
    # The arms of a cusp soon part, where the branches beside a pole run on side by side.
    is_parting = straightness > 0.45 or distance(first[-40:][0], second[-40:][0]) > 14
    is_touching = length < 2.2 * _JUNCTION and support.min() > 0.2 and is_parting
    is_in_line = straightness > 0.96 and (is_inked or is_behind_label or length < _JUNCTION)
    unlike = distance(hue_of(first[-60:], seen), hue_of(second[-60:], seen))
    if not (is_touching or is_in_line) or (unlike > 0.3 and min(len(first), len(second)) > 40):
        return None
    return 1 - straightness + unlike / 2 + length / 500


def _spot_at(tip: Floats, spots: Sequence[Spot]) -> Spot | None:
    return next((s for s in spots if s.kind and distance(s.centre, tip) < _JUNCTION), None)
