"""The dots and arrowheads that the network has marked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, bar, distance, sample
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.segmentation import Segmentation

Kind = Literal["open", "closed", "arrow"]

_KINDS: tuple[Kind, ...] = ("open", "closed", "arrow")
_FAINTEST = 0.1
_LIKELY = 0.33
_APART = 6  # pixels between two spots
_MOST_SPOTS = 200
_COMPASS = np.array([(np.cos(turn), np.sin(turn)) for turn in np.radians(range(0, 360, 15))])
_NUDGES = np.array([(x, y) for x in (-0.7, 0, 0.7) for y in (-0.7, 0, 0.7)])


@dataclass(frozen=True, eq=False)
class Spot:
    centre: Floats  # in the segmentation's pixels
    likeliest: Kind
    kind: Kind | None  # None if it is more likely nothing at all
    confidence: float  # in `kind`


def spots_in_plot(seen: Segmentation, layout: Layout) -> Iterator[Spot]:
    """A ring among the tick labels may be the bowl of a digit, unless it is beyond doubt."""
    reach = layout.plot.reach.grown(layout.text_height / 2)
    strips = [labels.box for labels in layout.labels]
    for spot in find_spots(seen):
        at = seen.to_canvas(spot.centre)
        is_on_label = spot.kind == "open" and any(box.depth(at) > -seen.unit for box in strips)
        if reach.depth(at) > 0:
            yield replace(spot, confidence=0.7) if is_on_label and spot.confidence < 1 else spot


def find_spots(seen: Segmentation) -> list[Spot]:
    scores, spreads = (
        cv2.blur(cv2.merge([getattr(layers, kind) for kind in _KINDS]), (3, 3))
        for layers in (seen.layers, seen.spread)
    )
    total = cv2.transform(scores, np.ones((1, 3)))
    rows, columns = np.nonzero((total > _FAINTEST) & (total >= cv2.dilate(total, bar(7, 7))))
    spots: list[Spot] = []
    for index in np.argsort(-total[rows, columns])[:_MOST_SPOTS]:
        row, column = rows[index], columns[index]
        window = np.s_[max(row - 5, 0) : row + 6, max(column - 5, 0) : column + 6]
        weights = (total[window] - total[row, column] / 2).clip(0)
        offsets = np.indices(weights.shape).reshape(2, -1) @ weights.ravel() / weights.sum()
        centre = offsets[::-1] + np.array([window[1].start, window[0].start])
        if all(distance(centre, spot.centre) > _APART for spot in spots):
            spot = _spot(centre, scores[row, column], spreads[row, column])
            if spot.likeliest == "open" and not _is_ring(centre, seen):
                spot = Spot(centre, "open", None, 1.7 - spot.confidence if spot.kind else 1)
            spots.append(spot)
    return spots


def stands_out(dot: Spot, width: float, seen: Segmentation) -> bool:
    """Whether a dot is solid all round and wider than its curve, as lines that cross are not."""
    middles = dot.centre + _NUDGES
    rims, cores = (
        np.linalg.norm(sample(seen.tint, middles[:, None] + radius * _COMPASS), axis=-1)
        for radius in (0.75 * width + 0.9, 0.5)
    )
    return bool(np.percentile(rims, 15, axis=1).max() > 0.6 * np.median(cores))


def with_steps(seen: Segmentation, spots: Sequence[Spot]) -> Segmentation:
    """A level line that runs from dot to dot is a step, however like a grid line it looks."""
    curve = seen.layers.curve.copy()
    dots = sorted((s.centre for s in spots if s.kind in ("open", "closed")), key=lambda c: c[0])
    for index, left in enumerate(dots):
        right = next((dot for dot in dots[index + 1 :] if abs(dot[1] - left[1]) < 2), left)
        if right[0] - left[0] < 5 * _APART:
            continue
        shift = np.array([1.5 * _APART, 0])
        between = np.linspace(left + shift, right - shift, 40)
        beyond = np.array(
            [np.linspace(a, a + 2 * b, 12) + b for a, b in ((left, -shift), (right, shift))]
        )
        within, outside = (np.linalg.norm(sample(seen.tint, p), axis=-1) for p in (between, beyond))
        is_drawn = within.min() > max(
            0.6 * np.median(within), 1.3 * np.median(outside, axis=1).min()
        )
        support = sample(curve, between)
        if is_drawn and support.mean() > 0.05 and support.min() < 0.5:
            rows = np.arange(len(curve))[:, None] - (left[1] + right[1]) / 2
            columns = curve[:, round(left[0]) : round(right[0]) + 1]
            np.maximum(columns, np.exp(-(rows**2) / 3), out=columns)
    return replace(seen, layers=seen.layers._replace(curve=curve))


def _spot(centre: Floats, scores: Floats, spreads: Floats) -> Spot:
    """It is as sure as its lead over the next likeliest kind, at the size where that is least."""
    *_, second, best = np.argsort(scores)
    if scores[best] < _LIKELY:
        return Spot(centre, _KINDS[best], None, float(min(1, 1.08 - scores[best] - spreads[best])))
    lead = scores[best] - spreads[best] - scores[second]
    return Spot(centre, _KINDS[best], _KINDS[best], float(np.clip(0.6 + 0.65 * lead, 0.4, 1)))


def _is_ring(centre: Floats, seen: Segmentation) -> bool:
    """Whether a circle of even ink lies about a paler middle. A curve and a digit can look so."""
    rays, middles = _COMPASS * np.arange(0, 12, 0.5)[:, None, None], centre + _NUDGES
    ink = np.linalg.norm(sample(seen.tint, middles[:, None, None] + rays), axis=-1)
    weakest, usual, strongest = np.percentile(ink, [8, 50, 85], axis=2)
    inside = np.minimum.accumulate(usual, axis=1)
    return bool(
        np.any((weakest > 0.5 * strongest) & (inside < 0.8 * usual) & (usual > 0.3 * ink.max()))
    )
