"""Turn the pens' ink into strokes, each with a marker at either end."""

from collections.abc import Sequence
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
from algebench_widgets.graphs.measure.dots import Dot, find_discs, find_rings
from algebench_widgets.graphs.measure.ends import End, finish
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import find_paths
from algebench_widgets.graphs.measure.pens import Pen
from algebench_widgets.graphs.measure.tangles import untangled


@dataclass(frozen=True, eq=False)
class Stroke:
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
    strokes: list[Stroke]
    dots: dict[Dot, Pen]
    cover: Plane  # of all the pens together


def find_drawing(canvas: Canvas, pens: Sequence[Pen], layout: Layout) -> Drawing:
    # Compression makes colours bleed, so some dots are only round in all the pens' ink together.
    together = np.minimum(sum(pen.cover for pen in pens), 1)
    dots = _rings(canvas, pens, together, layout)
    rings = list(dots)
    paths = [_paths(canvas, pen, rings, layout) for pen in pens]
    widest = max((pen.width or 0 for pen, own in zip(pens, paths, strict=True) if own), default=0)
    for pen, own in zip(pens, paths, strict=True):
        for dot in find_discs(pen.cover, own, pen.width or widest, layout):
            if all(distance(dot.centre, other.centre) > other.radius for other in dots):
                dots[dot] = pen
    for pen, own in zip(pens[:-1], paths, strict=False):
        for dot in find_discs(together, own, pen.width or widest, layout) if own else ():
            is_new = all(distance(dot.centre, other.centre) > 2 * other.radius for other in dots)
            if is_new and dot.roundness > 0.8 and distances(np.vstack(own), dot.centre).min() < 2:
                dots[dot] = pens[-1]
    strokes = [
        _stroke(path, pen, list(dots), layout)
        for pen, own in zip(pens, paths, strict=True)
        for path in own
    ]
    return Drawing(
        [stroke for stroke in strokes if not _is_lettering(stroke, layout)], dots, together
    )


def _rings(canvas: Canvas, pens: Sequence[Pen], together: Plane, layout: Layout) -> dict[Dot, Pen]:
    """Each pen's rings, and then those that only show whole in the ink of all the pens."""
    strongest = max(int(canvas.ink[layout.plot.reach.window].max()), 1)
    all_ink = canvas.ink / np.float32(strongest)
    rings: dict[Dot, Pen] = {}
    for pen, cover in [
        *((pen, pen.cover) for pen in pens),
        (pens[-1], together),
        (pens[-1], all_ink),
    ]:
        for ring in find_rings(cover, canvas.ink, layout):
            is_new = all(distance(ring.centre, other.centre) > other.radius for other in rings)
            is_digit = (
                pen.is_grey
                and 2 * ring.radius < 0.85 * layout.text_height
                and layout.is_among_labels(ring.centre)
            )
            if is_new and not is_digit:
                rings[ring] = pen
    return rings


def _paths(canvas: Canvas, pen: Pen, rings: Sequence[Dot], layout: Layout) -> list[Floats]:
    if pen.width is None:
        return []
    own = pen.cover > 0.45
    if not own.any():
        return []
    mask = own.astype(np.uint8)
    if not pen.is_grey:  # an axis or a label drawn over the curve does not break it
        hidden = canvas.ink > 0.6 * np.median(canvas.ink[own])
        mask |= cv2.dilate(mask, disc(5 * layout.grain)) & hidden & (pen.cover > 0.15)
    for ring in rings:
        _fill(mask, ring.centre, ring.radius + layout.grain)
    paths = find_paths(pen.cover, mask, pen.width, layout.text_height)
    return bridged(untangled(paths, pen.width), canvas.ink, rings, pen.width, layout)


def _fill(mask: Plane, centre: Floats, radius: float) -> None:
    x, y = np.round(centre * 16).astype(int).tolist()
    cv2.circle(mask, (x, y), round(radius * 16), 0, cv2.FILLED, shift=4)


def _stroke(path: Floats, pen: Pen, dots: Sequence[Dot], layout: Layout) -> Stroke:
    assert pen.width is not None
    end, path = finish(path, pen, pen.width, dots, layout)
    start, path = finish(path[::-1], pen, pen.width, dots, layout)
    if path[0, 0] > path[-1, 0]:
        return Stroke(path[::-1], start, end, pen, pen.width)
    return Stroke(path, end, start, pen, pen.width)


def _is_lettering(stroke: Stroke, layout: Layout) -> bool:
    """A short stroke is a letter or a legend's sample, unless dots mark it as a piece."""
    dots = {end.dot for end in (stroke.start, stroke.end) if end.marker in ("open", "closed")}
    shortest = (4, 2.5, 1)[len(dots)] * layout.text_height
    return bool(np.hypot(*np.ptp(stroke.points, axis=0)) < shortest)
