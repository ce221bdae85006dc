"""Arrowheads, filled or open: two barbs that sweep back from a tip, with paper outside them."""

from dataclasses import dataclass

import numpy as np

from algebench_widgets.graphs.measure.arrays import (
    Floats,
    Plane,
    distances,
    headings,
    leading,
    sample,
)

_TURNS = np.radians([-24, -16, -8, 0, 8, 16, 24])
_SPREADS = np.radians([13, 18, 24, 31, 39, 48])  # between a barb and the shaft
_LENGTHS = np.array([2.2, 2.8, 3.5, 4.4, 5.5, 7, 9])  # of a barb, in stroke widths
_SIDES = np.array([-1, 1])


@dataclass(frozen=True, eq=False)
class Arrow:
    tip: Floats
    barbs: Floats  # their two ends
    length: float
    score: float  # 1 for a perfect arrowhead, and about 0 for none


def best_arrow(cover: Plane, path: Floats, width: float, grain: float) -> Arrow:
    """The arrowhead that best fits the last point of a path, out of every likely tip and shape."""
    unit = max(width, 1.6 * grain)
    tips, direction = _likely_tips(path, unit)
    turn, spread, length = (grid.ravel() for grid in np.meshgrid(_TURNS, _SPREADS, _LENGTHS * unit))
    sticks_out = length * np.sin(spread) >= 0.55 * width + 1.1 * grain
    turn, spread, length = turn[sticks_out], spread[sticks_out], length[sticks_out]

    back = (direction + np.pi + turn)[:, None]
    barbs = headings(back + _SIDES * spread[:, None]) * length[:, None, None]
    clearance = 0.6 * width + 1.3 * grain
    outwards = headings(back + _SIDES * (spread[:, None] + np.pi / 2)) * clearance
    on_barbs = [barbs * share for share in (0.1, 0.4, 0.6, 0.8, 1)]
    off_barbs = [barbs * share + outwards for share in (0, 0.35, 0.7, 1)]
    off_barbs.append(barbs * (1 + 1.6 * clearance / length[:, None, None]))

    inked = _probe(cover, tips, on_barbs).min(axis=(2, 3))
    stray = _probe(cover, tips, off_barbs).mean(axis=3)
    # A label or an axis may crowd one side, so the clearer side counts for more.
    scores = inked.clip(0, 0.8) / 0.8 - 1.2 * stray.min(axis=2) - 0.4 * stray.max(axis=2)
    # A smaller arrowhead fits inside a filled one, so size breaks a near tie.
    size = length * np.sqrt(np.sin(spread)) / unit
    tip, shape = np.unravel_index((scores + 0.12 * size * (scores > 0.3)).argmax(), scores.shape)

    ahead = tips[tip] - np.arange(0, 2 * unit, 0.5)[:, None] * headings(back[shape])
    point = ahead[max(leading(sample(cover, ahead) > 0.3) - 1, 0)]
    return Arrow(point, tips[tip] + barbs[shape], float(length[shape]), float(scores[tip, shape]))


def _likely_tips(path: Floats, unit: float) -> tuple[Floats, float]:
    """Some points around the end of a path, and the angle at which it arrives there."""
    # A path through an open head runs on past the tip and back down one barb.
    tail = path[-round(16 * unit) :]
    tail = tail[: distances(tail, tail[0]).argmax() + 1]
    across, down = tail[-round(unit) - 1 :][0] - tail[-round(6 * unit) :][0]
    direction = float(np.arctan2(down, across))
    forward, sideways = headings(np.array([direction, direction + np.pi / 2]))
    shifts = [a * forward + b * sideways for a in (-1, -0.3, 0.4, 1.1) for b in (-0.5, 0, 0.5)]
    return tail[-1] + unit * np.array(shifts), direction


def _probe(cover: Plane, tips: Floats, offsets: list[Floats]) -> Floats:
    """The cover at offsets from each tip, indexed by tip, shape, side and offset."""
    return sample(cover, tips[:, None, None, None] + np.stack(offsets, axis=2))
