"""The middle lines of a pen's long strokes."""

import math
from collections.abc import Iterator

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from algebench_widgets.graphs.measure.arrays import Floats, Plane, components, runs, sample

_MOST_PATHS = 40
_CORNER = np.radians(40)


def find_paths(cover: Plane, mask: Plane, width: float, shortest: float) -> list[Floats]:
    """The longest way through each patch of a mask, and then through what that leaves over."""
    blur = 0.35 * width + 0.3
    depth = cv2.GaussianBlur(np.maximum(cover, mask * np.float32(0.5)), (0, 0), blur)
    stroke_depth = math.erf(width / blur / math.sqrt(8))
    remaining = mask.astype(np.uint8)
    paths: list[Floats] = []
    for least in (shortest, 3 * shortest, 3 * shortest):
        found = list(_longest_ways(remaining, depth, stroke_depth, least))
        paths += [_sharpened(cover, _centred(cover, path, width), width) for path in found]
        if not found or len(paths) >= _MOST_PATHS:
            break
        for path in found:
            cv2.polylines(remaining, [path.astype(np.int32)], False, 0, round(2 * width + 3))
    return paths


def resampled(path: Floats, spacing: float = 1.0) -> Floats:
    travelled = np.r_[0, np.cumsum(np.linalg.norm(np.diff(path, axis=0), axis=1))]
    stops = np.linspace(0, travelled[-1], max(2, round(travelled[-1] / spacing) + 1))
    return np.column_stack([np.interp(stops, travelled, column) for column in path.T])


def smoothed(path: Floats, sigma: float) -> Floats:
    """Mirrored through its ends, so that they stay where they are."""
    margin = int(4 * sigma) + 1
    padded = np.pad(path, ((margin, margin), (0, 0)), mode="reflect", reflect_type="odd")
    return np.asarray(gaussian_filter1d(padded, sigma, axis=0)[margin:-margin])


def _longest_ways(
    mask: Plane, depth: Plane, stroke_depth: float, shortest: float
) -> Iterator[Floats]:
    numbers, stats = components(mask)
    extents = np.hypot(stats[:, 2], stats[:, 3])
    extents[0] = 0
    for number in np.argsort(-extents)[:_MOST_PATHS]:
        if extents[number] < shortest:
            return
        left, top, width, height = stats[number, :4]
        window = np.s_[top : top + height, left : left + width]
        way = _longest_way(numbers[window] == number, depth[window], stroke_depth)
        yield way + np.array([left, top])


def _longest_way(patch: Plane, depth: Plane, stroke_depth: float) -> Floats:
    rows, columns = np.nonzero(patch)
    count = rows.size
    node = np.full((patch.shape[0] + 2, patch.shape[1] + 2), -1, np.int32)
    node[rows + 1, columns + 1] = np.arange(count)
    steps = np.array([(0, 1), (1, -1), (1, 0), (1, 1)])
    neighbours = node[rows + 1 + steps[:, :1], columns + 1 + steps[:, 1:]]
    step, source = np.nonzero(neighbours >= 0)
    target = neighbours[step, source]
    lengths = np.hypot(*steps.T)[step]
    depths = depth[rows, columns].clip(0.05)

    # Only the heart of a stroke may end a path, and not the thinner text that touches it.
    # A short piece may be mostly dot, which is deeper than any stroke.
    is_heart = depths >= 0.88 * min(float(np.percentile(depths, 70)), stroke_depth)
    graph = csr_array((lengths, (source, target)), shape=(count, count))
    first = int((dijkstra(graph, False, int(depths.argmax())) * is_heart).argmax())
    last = int((dijkstra(graph, False, first) * is_heart).argmax())
    costs = lengths / (depths[source] + depths[target]) ** 3
    graph = csr_array((costs, (source, target)), shape=(count, count))
    previous = dijkstra(graph, False, first, return_predecessors=True)[1]
    way = [last]
    while way[-1] != first:
        way.append(previous[way[-1]])
    return np.column_stack([columns[way], rows[way]]).astype(float)


def _centred(cover: Plane, path: Floats, width: float) -> Floats:
    """Move each point to the middle of the ink across it, where that ink is a plain stroke."""
    path = smoothed(resampled(path), 0.5 * width + 0.5)
    tangents = np.gradient(path, axis=0)
    normals = tangents[:, ::-1] * (1, -1) / np.linalg.norm(tangents, axis=1)[:, None].clip(1e-6)
    offsets = np.linspace(-1, 1, 17) * (0.75 * width + 1.5)
    across = sample(cover, path[:, None] + normals[:, None] * offsets[:, None])
    totals = across.sum(axis=1).clip(1e-6)
    is_plain = np.abs(totals / np.median(totals) - 1) < 0.25
    shifts = across @ offsets / totals * is_plain
    return resampled(smoothed(path + normals * shifts[:, None], 1.2))


def _sharpened(cover: Plane, path: Floats, width: float) -> Floats:
    """Restore the corners that a shortest way cuts, by extending the stretches on either side."""
    near, far = round(2 * width + 2), round(4.5 * width + 4)
    if len(path) < 2 * far + 3:
        return path
    middle = np.arange(far, len(path) - far)
    before, after = (
        path[middle - near] - path[middle - far],
        path[middle + far] - path[middle + near],
    )
    turns = np.abs(np.angle((after @ (1, 1j)) / (before @ (1, 1j) + 1e-9)))
    path = path.copy()
    for first, last in runs(turns > _CORNER):
        stretch = np.arange(first, last + 1)
        i = round(float(np.average(stretch, weights=turns[stretch] ** 4)))
        start, stop = path[middle[i] - near], path[middle[i] + near]
        reach = np.linalg.lstsq(np.column_stack([before[i], after[i]]), stop - start)[0]
        corner = start + reach[0] * before[i]
        sides = np.r_[np.linspace(start, corner, near + 1), np.linspace(corner, stop, near + 1)[1:]]
        if reach.min() > 0 and np.mean(sample(cover, sides) > 0.7) >= 0.85:
            path[middle[i] - near : middle[i] + near + 1] = sides
    return path
