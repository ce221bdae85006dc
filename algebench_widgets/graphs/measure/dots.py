"""Open and filled dots, told from other ink by being round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np
from scipy.spatial import KDTree

from algebench_widgets.graphs.measure.arrays import (
    Floats,
    Plane,
    bar,
    closed,
    components,
    distance,
    distances,
    headings,
    sample,
)
from algebench_widgets.graphs.measure.layout import Layout

PLUMP = 1.25  # the least radius of a clear dot, in stroke widths

_RAYS = headings(np.linspace(0, 2 * np.pi, 36, endpoint=False))
_MOST_TRIED = 300
_STEP = 0.25  # pixels between samples along a ray


@dataclass(frozen=True, eq=False)
class Circle:
    centre: Floats
    radius: float  # to the outside
    is_open: bool
    roundness: float  # the share of its outline that lies on a circle


def find_rings(cover: Plane, ink: Plane, layout: Layout) -> list[Circle]:
    """Round holes with a rim all the way about them."""
    largest = max(1.1 * layout.text_height, layout.plot.side / 50)
    rings: list[Circle] = []
    for level in (0.45, 0.75):  # blur all but fills a small hole
        for middle, radius in _holes(cover, level, largest, layout):
            if all(distance(middle, ring.centre) > ring.radius for ring in rings):
                ring = _ring(cover, middle, radius, layout.grain)
                if ring and _is_hollow(ink, ring):
                    rings.append(ring)
    return rings


def find_discs(cover: Plane, paths: Sequence[Floats], width: float, layout: Layout) -> list[Circle]:
    """Round blobs, wider than a stroke. Where a path leaves one, its outline is excused."""
    depth = cv2.distanceTransform((cover > 0.5).astype(np.uint8), cv2.DIST_L2, 5)
    smallest = max(0.9 * width + 0.4 * layout.grain, 1.8 * layout.grain)
    largest = max(1.2 * layout.text_height, layout.plot.side / 40)
    is_peak = (depth >= smallest - 0.5) & (depth >= cv2.dilate(depth, bar(7, 7)))
    rows, columns = np.nonzero(is_peak & (depth < largest))
    track = KDTree(np.concatenate(paths)) if paths else None
    tried: list[Floats] = []
    discs = []
    for index in np.argsort(-depth[rows, columns])[:_MOST_TRIED]:
        middle = np.array([columns[index], rows[index]], float)
        radius = float(depth[rows[index], columns[index]])
        if tried and distances(np.array(tried), middle).min() < 1.5 * radius:
            continue
        tried.append(middle)
        radii = np.arange(0, 2 * radius + 2, _STEP)
        outline = middle + _RAYS * _first(_polar(cover, middle, radii) < 0.5, radii)[:, None]
        is_stroke = track.query(outline)[0] < width / 2 + 0.8 * layout.grain if track else False
        is_stub = _is_axis_or_tick(outline, middle, layout) & (
            distances(outline, middle) > radius + 1
        )
        is_stub &= radius > PLUMP * width  # or a bare crossing at a tick would pass for a dot
        is_own = ~((is_stroke | is_stub) & (distances(outline, middle) > radius))
        if is_own.sum() >= 10:
            middle, radius, roundness = _circle(outline[is_own], middle, radius, layout.grain)
            if roundness >= 0.6 and radius >= smallest:
                discs.append(Circle(middle, radius, False, roundness))
    return discs


def _is_axis_or_tick(outline: Floats, middle: Floats, layout: Layout) -> Plane:
    """For a blob that sits on an axis, the points of its outline that are in line with it."""
    for axis in layout.axes:
        if abs(middle[int(axis.horizontal)] - axis.at) <= 1.5 * layout.grain:
            return np.asarray(np.abs(outline - middle).min(axis=1) < axis.width / 2 + layout.grain)
    return np.zeros(len(outline), bool)


def _holes(
    cover: Plane, level: float, largest: float, layout: Layout
) -> Iterator[tuple[Floats, float]]:
    """The middle and radius of each small patch of paper, alone and joined to its neighbours."""
    rows, columns = window = layout.plot.reach.grown(2 * largest).window
    numbers, stats = components(cover[window] < level, connectivity=4)
    is_small = stats[:, 2:4].max(axis=1) <= 2 * largest
    is_small[0] = False
    if not is_small.any():
        return
    # A curve that runs on through an unfilled ring cuts its hole in two.
    _, joined = components(
        closed(is_small[numbers].astype(np.uint8), bar(*[3 + 3 * layout.grain] * 2))
    )
    patches = dict.fromkeys(map(tuple, np.r_[stats[is_small], joined[1:]].tolist()))
    for left, top, width, height, area in islice(patches, _MOST_TRIED):
        longer, shorter = max(width, height), min(width, height)
        if longer <= 2 * largest and shorter >= 0.7 * longer - 1 and area >= 0.45 * width * height:
            middle = left + (width - 1) / 2 + columns.start, top + (height - 1) / 2 + rows.start
            yield np.array(middle), (width + height) / 4


def _ring(cover: Plane, middle: Floats, hole: float, grain: float) -> Circle | None:
    radii = np.arange(0, 2.2 * hole + 5 * grain, _STEP)
    rays = _polar(cover, middle, radii)
    floor = float(np.median(rays[:, radii <= hole].min(axis=1)))
    rim = float(np.median(rays.max(axis=1)))
    if rim - floor < 0.3:
        return None
    is_inked = rays > (floor + rim) / 2
    inside = _first(is_inked & (radii > _first(~is_inked, radii)[:, None] + _STEP), radii)
    outside = _first((rays < rim / 2) & (radii > inside[:, None] + 0.5), radii)
    centre, inner, smoothness = _circle(middle + _RAYS * inside[:, None], middle, hole, 0.8 * grain)
    outline = middle + _RAYS * outside[:, None]
    guess = float(np.percentile(distances(outline, centre), 30))
    outer_centre, outer, roundness = _circle(outline, centre, guess, grain)
    is_concentric = distance(centre, outer_centre) < 0.2 * outer
    if (
        smoothness < 0.55
        or roundness < 0.4
        or smoothness + roundness < 1.2
        or not is_concentric
        or not 2.3 * grain <= outer < radii[-1] - 1  # rays that meet no rim end on a circle too
    ):
        return None
    return (
        Circle(centre, outer, True, (smoothness + roundness) / 2) if inner > 0.25 * outer else None
    )


def _is_hollow(ink: Plane, ring: Circle) -> bool:
    """False for the outline of a dot that is filled with another colour."""
    rays = _polar(ink, ring.centre, np.linspace(0.15, 1, 18) * ring.radius)
    return bool(np.percentile(rays[:, :8], 20) < 0.55 * np.median(rays.max(axis=1)))


def _polar(plane: Plane, middle: Floats, radii: Floats) -> Floats:
    return sample(plane, middle + _RAYS[:, None] * radii[:, None])


def _first(flags: Plane, radii: Floats) -> Floats:
    """The radius at which each ray first meets a condition, or else the largest."""
    return np.asarray(
        np.where(flags.any(axis=1), radii[flags.argmax(axis=1)] - _STEP / 2, radii[-1])
    )


def _circle(
    outline: Floats, centre: Floats, radius: float, grain: float
) -> tuple[Floats, float, float]:
    """The circle that most of an outline lies on, and how much of it does."""
    tolerance = max(0.3 * grain, 0.07 * radius, 0.4)
    for slack in (3, 2, 1.5, 1, 1):
        offsets = outline - centre
        lengths = np.linalg.norm(offsets, axis=1).clip(1e-6)
        weights = 1 / (1 + ((lengths - radius) / (slack * tolerance)) ** 2)
        design = np.column_stack([offsets / lengths[:, None], np.ones(len(outline))])
        step = np.linalg.lstsq(design * weights[:, None], (lengths - radius) * weights)[0]
        centre, radius = centre + step[:2], radius + float(step[2])
    return centre, radius, float(np.mean(np.abs(distances(outline, centre) - radius) <= tolerance))
