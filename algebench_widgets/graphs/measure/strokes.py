"""Turn the pens' ink into strokes, each with a marker at either end."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import (
    Floats,
    Plane,
    disc,
    distance,
    distances,
)
from algebench_widgets.graphs.measure.bridges import bridged
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.dots import Circle, find_discs, find_rings
from algebench_widgets.graphs.measure.ends import End, finish
from algebench_widgets.graphs.measure.junctions import uncrossed
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import find_paths
from algebench_widgets.graphs.measure.pens import Pen


@dataclass(frozen=True, eq=False)
class InkPath:
    points: Floats  # about a pixel apart, from left to right
    start: End
    end: End
    pen: Pen
    width: float

    @property
    def span(self) -> tuple[float, float]:
        return float(self.points[0, 0]), float(self.points[-1, 0])

    def ends(self) -> list[tuple[End, Floats]]:
        """Each end, with the points in the order that leads to it."""
        return [(self.start, self.points[::-1]), (self.end, self.points)]


@dataclass(frozen=True)
class Drawing:
    strokes: list[InkPath]
    dots: dict[Circle, Pen]
    cover: Plane  # of all the pens together


def find_drawing(canvas: Canvas, pens: Sequence[Pen], layout: Layout) -> Drawing:
    # Compression makes colours bleed, so some dots are only round in all the pens' ink together.
    together = np.minimum(sum(pen.cover for pen in pens), 1)
    rings = _rings(canvas, pens, together, layout)
    paths = {pen: _paths(canvas, pen, list(rings), layout) for pen in pens}
    dots = rings | _discs(paths, together, list(rings), layout)
    strokes = [_stroke(path, pen, list(dots), layout) for pen in pens for path in paths[pen]]
    return Drawing([s for s in strokes if not _is_lettering(s, layout)], dots, together)


def _rings(
    canvas: Canvas, pens: Sequence[Pen], together: Plane, layout: Layout
) -> dict[Circle, Pen]:
    """Each pen's rings, and then those that only show whole with the other pens' ink."""
    grey = pens[-1]
    all_ink = canvas.ink / np.float32(max(canvas.ink[layout.plot.reach.window].max(), 1))
    rings: dict[Circle, Pen] = {}
    for pen, cover in [*((pen, pen.cover) for pen in pens), (grey, together), (grey, all_ink)]:
        for ring in find_rings(cover, canvas.ink, layout):
            is_small = 2 * ring.radius < 0.85 * layout.text_height
            is_digit = pen.is_grey and is_small and layout.is_among_labels(ring.centre)
            if _is_new(ring, rings) and not is_digit:
                rings[ring] = pen
    return rings


def _discs(
    paths: dict[Pen, list[Floats]], together: Plane, rings: Sequence[Circle], layout: Layout
) -> dict[Circle, Pen]:
    """Each pen's filled dots, and then those of another colour along its paths."""
    *coloured, grey = paths
    widest = max((pen.width or 0 for pen in paths if paths[pen]), default=0)
    discs: dict[Circle, Pen] = {}
    for pen, own in paths.items():
        for dot in find_discs(pen.cover, own, pen.width or widest, layout):
            if _is_new(dot, [*rings, *discs]):
                discs[dot] = pen
    for pen in filter(paths.get, coloured):
        for dot in find_discs(together, paths[pen], pen.width or widest, layout):
            is_on_path = distances(np.vstack(paths[pen]), dot.centre).min() < 2
            if is_on_path and dot.roundness > 0.8 and _is_new(dot, [*rings, *discs], reach=2):
                discs[dot] = grey
    return discs


def _is_new(dot: Circle, known: Iterable[Circle], reach: float = 1) -> bool:
    return all(distance(dot.centre, other.centre) > reach * other.radius for other in known)


def _paths(canvas: Canvas, pen: Pen, rings: Sequence[Circle], layout: Layout) -> list[Floats]:
    own = pen.cover > 0.45
    if pen.width is None or not own.any():
        return []
    mask = own.astype(np.uint8)
    if not pen.is_grey:  # an axis or a label drawn over the curve does not break it
        hidden = canvas.ink > 0.6 * np.median(canvas.ink[own])
        mask |= cv2.dilate(mask, disc(5 * layout.grain)) & hidden & (pen.cover > 0.15)
    for ring in rings:
        _cut_out(mask, ring.centre, ring.radius + layout.grain)
    paths = find_paths(pen.cover, mask, pen.width, layout.text_height)
    return bridged(uncrossed(paths, pen.width), canvas.ink, rings, pen.width, layout)


def _cut_out(mask: Plane, centre: Floats, radius: float) -> None:
    x, y = np.round(centre * 16).astype(int).tolist()
    cv2.circle(mask, (x, y), round(radius * 16), 0, cv2.FILLED, shift=4)


def _stroke(path: Floats, pen: Pen, dots: Sequence[Circle], layout: Layout) -> InkPath:
    assert pen.width is not None
    end, path = finish(path, pen, pen.width, dots, layout)
    start, path = finish(path[::-1], pen, pen.width, dots, layout)
    if path[0, 0] > path[-1, 0]:
        return InkPath(path[::-1], start, end, pen, pen.width)
    return InkPath(path, end, start, pen, pen.width)


def _is_lettering(stroke: InkPath, layout: Layout) -> bool:
    """A short stroke is a letter or a legend's sample, unless dots mark it as a piece."""
    dots = {end.dot for end in (stroke.start, stroke.end) if end.marker in ("open", "closed")}
    shortest = (4, 2.5, 1)[len(dots)] * layout.text_height
    return bool(np.hypot(*np.ptp(stroke.points, axis=0)) < shortest)
