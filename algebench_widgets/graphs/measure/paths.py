"""The middle lines of the long strokes in the curve layer."""

from collections.abc import Iterator

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from algebench_widgets.graphs.measure.arrays import Floats, Plane, components, leading, runs, sample
from algebench_widgets.graphs.measure.segmentation import Segmentation

_MOST_PATHS = 40
_SHORTEST = 8
_CORNER = np.radians(50)
_ARM = 6  # pixels either side of a corner


def find_paths(curve: Plane) -> list[Floats]:
    """The longest way through each patch of the layer, and then through what that leaves over."""
    # Only ridges count, so that two branches that run side by side stay apart.
    remaining = ((curve > 0.25) & (curve > 0.92 * cv2.GaussianBlur(curve, (0, 0), 1.5))).view(
        np.uint8
    )
    paths: list[Floats] = []
    while len(paths) < _MOST_PATHS and (found := list(_longest_ways(remaining, curve))):
        paths += [_centred(curve, path) for path in found]
        cv2.polylines(remaining, [path.astype(np.int32) for path in found], False, 0, 6)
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


def heading_of(path: Floats) -> Floats:
    """The direction of a path at its last point."""
    way = path[-2:][0] - path[-10:][0] if len(path) > 4 else path[-1] - path[0]
    return np.asarray(way / max(np.hypot(*way), 1e-6))


def normals_of(path: Floats) -> Floats:
    tangents = np.gradient(path, axis=0)
    lengths = np.linalg.norm(tangents, axis=1, keepdims=True).clip(1e-6)
    return np.asarray(tangents[:, ::-1] * (1, -1) / lengths)


def _longest_ways(mask: Plane, curve: Plane) -> Iterator[Floats]:
    numbers, stats = components(mask)
    extents = np.hypot(stats[:, 2], stats[:, 3])
    extents[0] = 0
    for number in np.argsort(-extents)[:_MOST_PATHS]:
        if extents[number] < _SHORTEST:
            return
        left, top, width, height = stats[number, :4]
        window = np.s_[top : top + height, left : left + width]
        patch = numbers[window] == number
        if curve[window][patch].max() > 0.5:
            yield _longest_way(patch, curve[window]) + np.array([left, top])


def _longest_way(patch: Plane, curve: Plane) -> Floats:
    rows, columns = np.nonzero(patch)
    count = rows.size
    node = np.full((patch.shape[0] + 2, patch.shape[1] + 2), -1, np.int32)
    node[rows + 1, columns + 1] = np.arange(count)
    steps = np.array([(0, 1), (1, -1), (1, 0), (1, 1)])
    neighbours = node[rows + 1 + steps[:, :1], columns + 1 + steps[:, 1:]]
    step, source = np.nonzero(neighbours >= 0)
    target = neighbours[step, source]
    lengths, support = np.hypot(*steps.T)[step], curve[rows, columns]

    graph = csr_array((lengths, (source, target)), shape=(count, count))
    first = int(dijkstra(graph, False, int(support.argmax())).argmax())
    last = int(dijkstra(graph, False, first).argmax())
    costs = lengths / (support[source] + support[target]) ** 2
    graph = csr_array((costs, (source, target)), shape=(count, count))
    previous = dijkstra(graph, False, first, return_predecessors=True)[1]
    way = [last]
    while way[-1] != first:
        way.append(previous[way[-1]])
    return np.column_stack([columns[way], rows[way]]).astype(float)


def _centred(curve: Plane, path: Floats) -> Floats:
    """Move each point to the middle of the line across it."""
    path = smoothed(resampled(path), 1.5)
    normals = normals_of(smoothed(path, 1.5))
    offsets = np.linspace(-2.5, 2.5, 11)
    for _ in range(2):
        across = sample(curve, path[:, None] + normals[:, None] * offsets[:, None]) ** 2
        path = path + normals * (across @ offsets / across.sum(axis=1).clip(1e-6))[:, None]
    return resampled(smoothed(path, 1.2))


def corners(path: Floats) -> list[int]:
    """The indices at which a path turns sharply."""
    chords = (path[_ARM:] - path[:-_ARM]) @ (1, 1j)
    turns = np.abs(np.angle(chords[_ARM:] * chords[:-_ARM].conj()))
    return [a + int(turns[a : b + 1].argmax()) + _ARM for a, b in runs(turns > _CORNER)]


def sharpened(path: Floats, width: float, seen: Segmentation) -> Floats:
    """Restore the corners and cusps that a shortest way cuts."""
    for i in corners(path)[::-1]:
        outwards = 2 * path[i] - path[i - _ARM] - path[min(i + _ARM, len(path) - 1)]
        ahead = path[i] + np.arange(0, 25, 0.5)[:, None] * outwards / np.hypot(*outwards)
        # A cusp keeps the width of its pen to the end, where a mitred corner tapers.
        flanks = ahead + np.array([-0.4, 0.4])[:, None, None] * width * normals_of(ahead)
        inked = leading(seen.cover(flanks, path).min(axis=0) > 0.4) - round(width)
        if (steps := max(leading(sample(seen.layers.curve, ahead) > 0.4) - 2, inked)) > 0:
            path = np.r_[path[: i - 2], ahead[steps : steps + 1], path[i + 3 :]]
    return resampled(path)
