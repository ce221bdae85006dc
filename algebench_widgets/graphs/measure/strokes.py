"""Turn the curve layer into strokes, each with a marker at either end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, distances, sample
from algebench_widgets.graphs.measure.ends import REACH, End, finish
from algebench_widgets.graphs.measure.following import followed
from algebench_widgets.graphs.measure.joins import hue_of, joined
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import find_paths, normals_of, resampled, sharpened
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import Spot

SAME_HUE = 0.27
ON_PATH = 4.5  # pixels of the segmentation between a path and a dot on it


@dataclass(frozen=True, eq=False)
class InkPath:
    points: Floats  # on the canvas, about a pixel apart, from left to right
    start: End
    end: End
    hue: Floats
    width: float

    @property
    def span(self) -> tuple[float, float]:
        return float(self.points[0, 0]), float(self.points[-1, 0])

    def ends(self) -> list[tuple[End, Floats]]:
        """Each end, with the points in the order that leads to it."""
        return [(self.start, self.points[::-1]), (self.end, self.points)]


def find_strokes(seen: Segmentation, spots: Sequence[Spot], layout: Layout) -> list[InkPath]:
    strokes = []
    for rough in joined(followed(find_paths(seen.layers.curve), spots, seen, layout), spots, seen):
        width = _width(rough, seen)
        whole = sharpened(rough, width, seen)
        if sample(seen.layers.curve, whole).mean() < 0.4:
            continue
        hue, width = hue_of(whole, seen), width * seen.unit
        for path in _between_holes(whole, spots):
            end, path = finish(path, spots, seen, layout)
            start, path = finish(path[::-1], spots, seen, layout)
            points = resampled(seen.to_canvas(path))
            if points[0, 0] > points[-1, 0]:
                strokes.append(InkPath(points[::-1], start, end, hue, width))
            else:
                strokes.append(InkPath(points, end, start, hue, width))
    return [stroke for stroke in strokes if not _is_lettering(stroke, layout)]


def _between_holes(path: Floats, spots: Sequence[Spot]) -> Iterator[Floats]:
    gaps = [distances(path, spot.centre) for spot in spots if spot.kind == "open"]
    cuts = sorted(int(gap.argmin()) for gap in gaps if gap.min() < ON_PATH)
    parts = np.split(path, [cut for cut in cuts if REACH < cut < len(path) - REACH])
    # A path may stray round the rim of a ring, or a little way out of it.
    rings = np.reshape([spot.centre for spot in spots if spot.kind == "open"], (-1, 1, 2))
    return (
        part
        for part in parts
        if len(part) > 2 and np.all(distances(part, rings).max(axis=1) > 1.7 * REACH)
    )


def _width(path: Floats, seen: Segmentation) -> float:
    """The usual depth of ink across a path."""
    across = path[::3, None] + normals_of(path)[::3, None] * np.arange(-6, 6.1, 0.5)[:, None]
    profile = np.median(np.linalg.norm(sample(seen.tint, across), axis=-1), axis=0)
    return float(profile.sum() / 2 / max(profile.max(), 1))


def _is_lettering(stroke: InkPath, layout: Layout) -> bool:
    """A short stroke is a letter or a legend's sample, unless markers show that it is a piece."""
    markers = sum(end.marker in ("open", "closed", "arrow") for end in (stroke.start, stroke.end))
    shortest = (3.5, 2.2, 1)[markers] * layout.text_height
    return bool(np.hypot(*np.ptp(stroke.points, axis=0)) < shortest)
