"""Turn the pens' ink into strokes, each with a marker at either end."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import (
    Floats,
    Plane,
    disc,
    distance,
    distances,
    sample,
)
from algebench_widgets.graphs.measure.arrows import Arrow, best_arrow
from algebench_widgets.graphs.measure.canvas import Canvas
from algebench_widgets.graphs.measure.dots import Dot, find_discs, find_rings
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import find_paths, resampled
from algebench_widgets.graphs.measure.pens import Pen
from algebench_widgets.graphs.measure.tangles import untangled
from algebench_widgets.graphs.reading import Marker

_ARROW_SCORE = 0.55  # the least that counts as an arrowhead
_NO_ARROW_SCORE = 0.3  # between the two, the marker is unclear


@dataclass(frozen=True, eq=False)
class End:
    marker: Marker | None
    size: float = 0.0  # how far back along the stroke the marker reaches
    dot: Dot | None = None
    is_sure: bool = True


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
                and any(strip.depth(ring.centre) > 0 for strip in layout.label_strips)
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
    return _bridged(untangled(paths, pen.width), canvas.ink, rings, pen.width, layout)


def _fill(mask: Plane, centre: Floats, radius: float) -> None:
    x, y = np.round(centre * 16).astype(int).tolist()
    cv2.circle(mask, (x, y), round(radius * 16), 0, cv2.FILLED, shift=4)


def _bridged(
    paths: list[Floats], ink: Plane, rings: Sequence[Dot], width: float, layout: Layout
) -> list[Floats]:
    """Join paths that point at each other across something drawn over them."""

    def gap(first: Floats, second: Floats) -> float:
        """The length of the bridge from the end of one to the start of the other, if any."""
        length = distance(first[-1], second[0])
        if length > 2.5 * layout.text_height + 2 * width:
            return np.inf
        if any(distance(ring.centre, (first[-1] + second[0]) / 2) < ring.radius for ring in rings):
            return np.inf
        back = round(3 * width + 4)
        before, after = first[-min(back, len(first))], second[min(back, len(second)) - 1]
        detour = distance(before, first[-1]) + length + distance(second[0], after)
        is_in_line = distance(before, after) > 0.96 * detour
        bridge = sample(ink, np.linspace(first[-1], second[0], 12))
        is_covered = bridge.min() > 0.4 * np.median(sample(ink, first[-back:]))
        is_lettered = min(len(first), len(second)) > 2.5 * layout.text_height and any(
            strip.depth(first[-1]) > -2 * width for strip in layout.label_strips
        )
        is_hidden = is_covered or is_lettered or length < 2 * width + 2 * layout.grain
        is_touching = is_covered and length < 3 * width + 3 * layout.grain
        return length if (is_in_line and is_hidden) or is_touching else np.inf

    while len(paths) > 1:
        length, i, j, way_i, way_j = min(
            (gap(paths[i][::way_i], paths[j][::way_j]), i, j, way_i, way_j)
            for i, j in combinations(range(len(paths)), 2)
            for way_i in (1, -1)
            for way_j in (1, -1)
        )
        if length == np.inf:
            break
        joined = resampled(np.concatenate([paths[i][::way_i], paths[j][::way_j]]))
        paths = [joined, *(path for k, path in enumerate(paths) if k not in (i, j))]
    return paths


def _stroke(path: Floats, pen: Pen, dots: Sequence[Dot], layout: Layout) -> Stroke:
    assert pen.width is not None
    end, path = _finish(path, pen, pen.width, dots, layout)
    start, path = _finish(path[::-1], pen, pen.width, dots, layout)
    if path[0, 0] > path[-1, 0]:
        return Stroke(path[::-1], start, end, pen, pen.width)
    return Stroke(path, end, start, pen, pen.width)


def _finish(
    path: Floats, pen: Pen, width: float, dots: Sequence[Dot], layout: Layout
) -> tuple[End, Floats]:
    """The marker at the last point of a path, and the path redrawn to that marker."""
    slack = 1.5 * width + 2.5 * layout.grain
    dot = min(dots, key=lambda dot: distance(dot.centre, path[-1]) - dot.radius, default=None)
    if dot and distance(dot.centre, path[-1]) > dot.radius + slack:
        dot = None
    if dot and dot.is_open:
        return End("open", dot.radius, dot), _redrawn(path, dot.centre, dot.radius + width)
    arrow = best_arrow(pen.cover, path, width, layout.grain)
    pointedness = _pointedness(arrow, dot) if dot else 1.0
    is_sure = abs(pointedness) > 0.15 and not (dot and pointedness < 0 and dot.roundness < 0.7)
    if dot and pointedness < 0:
        end = End("closed", dot.radius, dot, is_sure)
        return end, _redrawn(path, dot.centre, dot.radius + width)
    if dot or arrow.score >= _ARROW_SCORE:
        end = End("arrow", arrow.length, dot, is_sure)
        return end, _redrawn(path, arrow.tip, 1.1 * arrow.length)
    if arrow.score >= _NO_ARROW_SCORE:
        return End(None, arrow.length), path
    path = _extended(path, pen.cover, width)
    slack = max(slack, 0.7 * layout.text_height)
    if layout.plot.frame.depth(path[-1]) <= slack:
        return End("edge"), path
    if layout.plot.is_bare and layout.plot.is_near_frame(path[-1]):
        return End("edge", is_sure=False), path
    return End("plain"), path


def _pointedness(arrow: Arrow, dot: Dot) -> float:
    """Above 0 for an arrowhead and below for a dot: each fits inside the other, so both are found."""
    if arrow.score < _NO_ARROW_SCORE:
        return -1
    tip, *barbs = distances(np.vstack([arrow.tip, arrow.barbs]), dot.centre) / dot.radius
    return float(max(tip, 1.3 * min(barbs)) - 1.85 + 3 * (0.8 - dot.roundness))


def _extended(path: Floats, cover: Plane, width: float) -> Floats:
    """The path, carried on from the heart of its stroke to where the ink stops."""
    # The last stretch leans towards a corner of the stroke, so it is drawn afresh.
    kept = path[: max(2, len(path) - round(width))]
    heading = kept[-1] - kept[-min(len(kept), round(2 * width) + 2)]
    onward = kept[-1] + np.arange(3 * width)[:, None] * heading / max(np.hypot(*heading), 1e-6)
    inked = int(np.cumprod(sample(cover, onward) > 0.5).sum())
    return np.concatenate([kept, onward[1 : max(1, inked - round(width / 4))]])


def _redrawn(path: Floats, target: Floats, reach: float) -> Floats:
    """The path with a straight finish, from where it first comes within reach of a target."""
    is_near = distances(path, target) <= reach
    is_near[: max(1, len(path) - round(4 * reach))] = False
    kept = path[: is_near.argmax()] if is_near.any() else path
    return np.concatenate([kept[:-1], resampled(np.array([kept[-1], target]))])


def _is_lettering(stroke: Stroke, layout: Layout) -> bool:
    """A short stroke is a letter or a legend's sample, unless dots mark it as a piece."""
    dots = {end.dot for end in (stroke.start, stroke.end) if end.marker in ("open", "closed")}
    shortest = (4, 2.5, 1)[len(dots)] * layout.text_height
    return bool(np.hypot(*np.ptp(stroke.points, axis=0)) < shortest)
