"""Polylines in pixels: distances to them, and their corners."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from algebench_widgets.graphs.calibration import Pixel

Array = NDArray[np.float64]

_CORNER_ARM = 9  # in units of the trace's precision
_SMALLEST_CORNER = np.radians(9)


def distances_to_segments(points: Array, starts: Array, ends: Array) -> Array:
    """From points to segments, broadcast against each other. The last axis is (x, y)."""
    along, offset = ends - starts, points - starts
    share = (offset * along).sum(-1) / np.maximum((along * along).sum(-1), 1e-12)
    gap = offset - np.clip(share, 0, 1)[..., None] * along
    distances: Array = np.hypot(gap[..., 0], gap[..., 1])
    return distances


def distance_to_line(point: Pixel, line: Sequence[Pixel] | Array) -> float:
    path = np.asarray(line, dtype=float)
    return float(
        distances_to_segments(np.array(point), path, np.vstack([path[1:], path[-1:]])).min()
    )


def evenly_spaced(line: Array, gap: float = 1.0) -> Array:
    """The same path, with about `gap` between its points."""
    lengths = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(line, axis=0).T))])
    stops = np.linspace(0, lengths[-1], int(np.clip(round(lengths[-1] / gap) + 1, 2, 20_000)))
    return np.column_stack([np.interp(stops, lengths, column) for column in line.T])


def bulge(line: Array) -> float:
    """How far a path strays from the straight line between its ends."""
    return float(distances_to_segments(line, line[0], line[-1]).max())


def split_at_corners(line: Array, precision: float) -> list[Array]:
    """The smooth stretches of a path. Neighbours share the corner between them."""
    path = evenly_spaced(line, precision)
    cuts = [0, *_corner_indices(path), len(path) - 1]
    stretches = [path[start : stop + 1].copy() for start, stop in pairwise(cuts)]
    for before, after in pairwise(stretches):
        before[-1] = after[0] = _sharpened(before, after, precision)
    return stretches


def _corner_indices(path: Array) -> list[int]:
    """A corner turns as much between short chords as between long ones; a bend turns half."""
    if len(path) <= 4 * _CORNER_ARM:
        return []
    short, long = _turning(path, _CORNER_ARM), _turning(path, 2 * _CORNER_ARM)
    found: list[int] = []
    for index in np.flatnonzero((short > _SMALLEST_CORNER) & (short > 0.72 * long) & (long > 0)):
        near = slice(index - 2 * _CORNER_ARM, index + 2 * _CORNER_ARM)
        is_peak = short[index] == short[near].max() and long[index] > 0.7 * short[index]
        if is_peak and (not found or index - found[-1] > _CORNER_ARM):
            arms = path[index - _CORNER_ARM : index + _CORNER_ARM + 1]
            apex = distances_to_segments(arms, arms[0], arms[-1]).argmax()
            found.append(int(index + apex) - _CORNER_ARM)
    return found


def _turning(path: Array, arm: int) -> Array:
    chords = (path[arm:] - path[:-arm]) @ np.array([1, 1j])
    return np.pad(np.abs(np.angle(chords[arm:] * chords[:-arm].conj())), arm)


def _sharpened(before: Array, after: Array, precision: float) -> Array:
    """Where the two arms of a corner meet, since tracing rounds its tip off."""
    tip: Array = after[0].copy()
    arms = [before[::-1][5:30], after[5:30]]
    if any(len(arm) < 8 or bulge(arm) > 0.6 * precision for arm in arms):
        return tip
    first, second = (arm.mean(axis=0) for arm in arms)
    directions = np.column_stack([np.linalg.svd(arm - arm.mean(axis=0))[2][0] for arm in arms])
    meeting: Array = first + np.linalg.lstsq(directions, second - first)[0][0] * directions[:, 0]
    return meeting if np.hypot(*(meeting - tip)) < 8 * precision else tip
