"""Carry a path on along its own ink, where the network has lost it.

The network sees only a small patch at a time, so the nearly straight tail of a black curve can
look like an axis to it. The pen's colour and width show that the curve goes on.
"""

from collections.abc import Sequence

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, distances, sample
from algebench_widgets.graphs.measure.joins import hue_of
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import heading_of, normals_of, resampled, smoothed
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import Spot

# In the segmentation's pixels.
_ACROSS = np.arange(-4, 4.1, 0.5)
_STEP = 2
_SHORTEST = 12  # of a path worth carrying on, and of what is added to it
_LONGEST_CROSSING = 12


def followed(
    paths: Sequence[Floats], spots: Sequence[Spot], seen: Segmentation, layout: Layout
) -> list[Floats]:
    paths = sorted(paths, key=len, reverse=True)
    marked = np.reshape([spot.centre for spot in spots if spot.kind], (-1, 2))
    for index in range(len(paths)):
        stops = np.concatenate([marked, *paths[:index], *paths[index + 1 :]])
        for _ in range(2 * (len(paths[index]) > 2 * _SHORTEST)):
            paths[index] = _onward(paths[index], stops, seen, layout)[::-1]
    return paths


def _onward(path: Floats, stops: Floats, seen: Segmentation, layout: Layout) -> Floats:
    if (distances(stops, path[-1]) < 5).any():
        return path
    shaft = path[-60:-4]
    own = np.median(sample(seen.tint, shaft), axis=0)

    def cover(points: Floats, normals: Floats) -> Floats:
        across = points[..., None, :] + normals[..., None, :] * _ACROSS[:, None]
        misses = np.linalg.norm(sample(seen.tint, across) - own, axis=-1)
        likeness = 1 - misses / max(float(np.linalg.norm(own)), 1)
        return np.asarray(np.minimum(likeness, seen.cover(across, shaft)))

    width = np.median((cover(shaft, normals_of(shaft)) > 0.5).sum(axis=1))
    is_grey = np.linalg.norm(hue_of(shaft, seen)) < 0.2
    way, good = path[:-4], 0
    while len(way) - len(path) - good < _LONGEST_CROSSING:
        heading = heading_of(way[-20::2])
        tip, normal = way[-1] + _STEP * heading, heading[::-1] * (1, -1)
        point = seen.to_canvas(tip)
        if layout.plot.frame.depth(point) < 0 or (is_grey and _is_on_rule(point, heading, layout)):
            break
        is_own = cover(tip, normal) > 0.5
        if abs(is_own.sum() - width) <= max(1, 0.3 * width) and is_own.any():
            shift = _ACROSS[is_own].mean()
            if abs(shift) < 1.2:
                tip, good = tip + 0.7 * shift * normal, len(way) + _STEP - len(path)
        elif not sample(seen.tint, tip[None])[0] @ own > 0.4 * own @ own:
            break
        way = np.r_[way, np.linspace(way[-1], tip, _STEP + 1)[1:]]
        if (distances(stops, tip) < 3).any() or (distances(way[:-30], tip) < 2).any():
            good = len(way) - len(path) if good > 0 else good
            break
    if good < _SHORTEST:
        return path
    return resampled(np.r_[path[:-4], smoothed(way[len(path) - 4 : len(path) + good], 2)])


def _is_on_rule(point: Floats, heading: Floats, layout: Layout) -> bool:
    """Along an axis or the frame, grey ink says nothing about the curve."""
    plot = layout.plot
    return any(
        abs(point[int(line.horizontal)] - line.at) < line.width / 2 + layout.grain
        and abs(heading[int(line.horizontal)]) < 0.2
        for line in (*layout.axes, *filter(plot.is_border, plot.lines))
    )
