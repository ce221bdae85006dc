"""How a path ends: in a dot, in an arrowhead, at the frame or in nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import median_filter

from algebench_widgets.graphs.measure.arrays import (
    Floats,
    distance,
    distances,
    leading,
    runs,
    sample,
)
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.paths import heading_of, normals_of, resampled, smoothed
from algebench_widgets.graphs.measure.segmentation import Segmentation
from algebench_widgets.graphs.measure.spots import Spot
from algebench_widgets.graphs.reading import Marker

# In the segmentation's pixels.
REACH = 9  # from the end of a path to its spot
_LONGEST_HEAD = 24

_LEAST_FLARE = 1.45
_CLEAR_FLARE = 2.1


@dataclass(frozen=True, eq=False)
class End:
    marker: Marker | None
    confidence: float
    size: float = 0.0  # how far back along the stroke the marker reaches, on the canvas


def finish(
    path: Floats, spots: Sequence[Spot], seen: Segmentation, layout: Layout
) -> tuple[End, Floats]:
    """The marker at the last point of a path, and the path redrawn to that marker."""
    path = _short_of_overrun(path, spots)
    heading = heading_of(path)
    tips = path[-1] + np.array([-4, 0, 5])[:, None] * heading
    gaps = {spot: distances(tips, spot.centre).min() for spot in spots}
    near = [s for s in spots if gaps[s] < REACH - 2 and _is_at_end(s, path)]
    spot = min(near, key=lambda spot: (spot.kind is None, gaps[spot]), default=None)
    if spot and spot.kind == "closed" and _balance(path, spot, seen) < 0.4:
        spot = Spot(spot.centre, "arrow", "arrow", 0.65)
    if spot and spot.kind in ("open", "closed"):
        return End(spot.kind, spot.confidence, 4 * seen.unit), _redrawn(path, spot.centre)
    sureness = spot.confidence if spot else 1
    flare = _flare(path, seen, layout)
    if spot and not spot.kind and flare > _CLEAR_FLARE:
        depth = layout.plot.frame.depth(seen.to_canvas(spot.centre))
        if abs(depth) < 3 * seen.unit:  # it may be half of a dot
            return End(None, 0.6), path
    if spot and spot.likeliest == "arrow":
        # The network proposes a head, and the ink must widen there as one does.
        if flare > (_LEAST_FLARE if spot.kind else _CLEAR_FLARE):
            shaft = _redrawn(path, spot.centre)
            ahead = spot.centre + np.arange(_LONGEST_HEAD / 2)[:, None] * heading_of(shaft)
            beyond = max(3, _own_ink(ahead, shaft, seen) - 1)
            head = min(2.5 * beyond, _LONGEST_HEAD) * seen.unit
            sureness = sureness + 0.1 * (flare > _CLEAR_FLARE) if spot.kind else 0.75
            return End("arrow", sureness, head), np.r_[shaft, ahead[1 : beyond + 1]]
        sureness = 1.6 - sureness if spot.kind else sureness + 0.25 * (flare < _LEAST_FLARE)

    kept = path[: max(2, len(path) - 2)]
    ahead = kept[-1] + np.arange(REACH + 6)[:, None] * heading
    support, inked = sample(seen.layers.curve, ahead), _own_ink(ahead, path, seen)
    reach = max(1, leading(support > 0.4), inked if inked < REACH else 0)
    path = np.r_[kept, ahead[1:reach]]
    marker, confidence = _unmarked(seen.to_canvas(path[-1]), heading, seen.unit, layout)
    if marker == "plain":  # at one of the two sizes it may go on
        confidence *= 1.15 - float((support + sample(seen.spread.curve, ahead))[-5:].mean())
        if inked == len(ahead) and not layout.is_on_axis(seen.to_canvas(ahead[-1]), 2 * seen.unit):
            confidence = min(confidence, 0.75)
    return End(marker, min(confidence, sureness)), path


def _flare(path: Floats, seen: Segmentation, layout: Layout) -> float:
    """How many times wider than its shaft the ink of a path's own colour gets near its end."""
    onward = path[-1] + np.arange(1, 8)[:, None] * heading_of(path)
    tail = smoothed(np.r_[path[-70:], onward], 3)
    across = tail[:, None] + normals_of(tail)[:, None] * np.arange(-8, 8.1)[:, None]
    cover = seen.cover(across, path[-40:]) * (sample(seen.layers.text, across) < 0.5)
    for axis in layout.axes:
        offsets = seen.to_canvas(across)[..., int(axis.horizontal)] - axis.at
        cover[np.abs(offsets) < axis.width / 2 + layout.grain / 2] = 0
    # A line that crosses is wide for a pixel or two, and a head for longer.
    widths = median_filter((cover * (cover > 0.4)).sum(axis=1), 5)
    return float(widths[-_LONGEST_HEAD - 7 :].max() / max(np.percentile(widths[:-7], 30), 1))


def _balance(path: Floats, spot: Spot, seen: Segmentation) -> float:
    """How far along a marker its weight lies: a third for a triangle, and half for a disc."""
    shaft = path[distances(path, spot.centre) > REACH][-30:]
    if len(shaft) < 5:
        return 0.5
    way = (spot.centre - shaft[-5]) / distance(spot.centre, shaft[-5])
    along, across = np.arange(-20, 14, 0.5), np.arange(-9, 9.1, 0.5)
    patch = spot.centre + along[:, None, None] * way + across[:, None] * way[::-1] * (1, -1)
    cover = seen.cover(patch, shaft)
    widths = median_filter((cover * (cover > 0.6)).sum(axis=1), 5)
    excess = widths - 0.35 * widths.max()
    own = [(a, b) for a, b in runs(excess > 0) if along[a] <= 0 <= along[b] + 2]
    if not own or own[0][0] == 0 or own[0][1] - own[0][0] < 10:
        return 0.5
    weights = excess[own[0][0] : own[0][1] + 1]
    return float(np.average((np.arange(len(weights)) + 0.5) / len(weights), weights=weights))


def _short_of_overrun(path: Floats, spots: Sequence[Spot]) -> Floats:
    """A path may go on through an arrowhead to its tip, or stray along an axis from there."""
    for spot in spots:
        gaps = distances(path, spot.centre)
        beyond, allowed = len(path) - gaps.argmin(), _LONGEST_HEAD * (1 + (spot.confidence == 1))
        if spot.kind == "arrow" and gaps.min() < 4 and beyond < min(allowed, len(path) / 2):
            path = path[: gaps.argmin() + 4]
    return path


def _is_at_end(spot: Spot, path: Floats) -> bool:
    """False for the spot at the other end of a short path."""
    first, last = distances(path[[0, -1]], spot.centre)
    return bool(last <= first)


def _unmarked(tip: Floats, heading: Floats, unit: float, layout: Layout) -> tuple[Marker, float]:
    plot, slack = layout.plot, max(5 * unit, 0.7 * layout.text_height)
    frame = plot.frame
    for axis in layout.axes if plot.is_bare else ():
        # Nothing is cut off by a bare axis. A curve that comes down to one ends there.
        across = int(axis.horizontal)
        if abs(tip[across] - axis.at) < slack and abs(heading[across]) > 0.5:
            return "plain", 1
    if frame.depth(tip) <= slack:
        return "edge", 1
    if plot.is_bare and plot.is_near_frame(tip):
        # Bare axes run on a little past the window, which ends at their last ticks.
        return "edge", 1 if layout.is_at_last_tick(tip, 4 * unit) else 0.75
    return "plain", 1


def _own_ink(points: Floats, path: Floats, seen: Segmentation) -> int:
    """For how many points the ink of a path's colour goes on."""
    own = np.median(sample(seen.tint, path[-40:]), axis=0)
    misses = np.linalg.norm(sample(seen.tint, points) - own, axis=1)
    return leading((misses < 0.55 * np.linalg.norm(own)) & (seen.cover(points, path[-40:]) > 0))


def _redrawn(path: Floats, target: Floats) -> Floats:
    """The path with a straight finish, from where it first comes close to a target."""
    is_near = distances(path, target) <= REACH / 2
    is_near[: max(1, len(path) - 3 * REACH)] = False
    kept = path[: is_near.argmax()] if is_near.any() else path
    return np.concatenate([kept[:-1], resampled(np.array([kept[-1], target]))])
