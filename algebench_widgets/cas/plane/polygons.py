"""A path as many short chords: where it runs over itself, and which arcs bound what it encloses."""

from collections.abc import Callable, Sequence

import numpy as np

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.plane.report import Range

# From values of t to points, as complex numbers.
Trace = Callable[[np.ndarray], np.ndarray]

_CHORDS, _RAYS = 1200, 20_000
_PIXELS, _FLOODS = 240, 8
# Shares of an arc that no symmetry favours.
_PROBES = (np.arange(1, 42) * 0.6180339887) % 1
_SAME_POINT = 1e-9


def times_through(trace: Trace, arc: Range, points: np.ndarray, within: float) -> list[list[float]]:
    """For each point, the values of t at which the arc passes within this distance of it."""
    ts = np.linspace(*arc, _CHORDS)
    path = trace(ts)
    gaps = np.nan_to_num(np.abs(path - points[:, None]), nan=np.inf)
    padded = np.pad(gaps, ((0, 0), (1, 1)), constant_values=np.inf)
    chords = np.pad(np.nan_to_num(np.abs(np.diff(path))), 1)
    is_dip = (gaps <= padded[:, :-2]) & (gaps < padded[:, 2:])
    which, where = np.nonzero(is_dip & (gaps <= chords[1:] + chords[:-1] + within))
    lo, hi = ts[np.maximum(where - 1, 0)], ts[np.minimum(where + 1, _CHORDS - 1)]
    for _ in range(70):
        early, late = lo + 0.382 * (hi - lo), lo + 0.618 * (hi - lo)
        is_early = np.abs(trace(early) - points[which]) < np.abs(trace(late) - points[which])
        lo, hi = np.where(is_early, lo, early), np.where(is_early, late, hi)
    meets = np.abs(trace(lo) - points[which]) <= within
    return [lo[meets & (which == index)].tolist() for index in range(len(points))]


def size_of(trace: Trace, arcs: Sequence[Range]) -> float:
    """How far apart its usual points are. A pole does not count."""
    points = np.concatenate([trace(lo + (hi - lo) * _PROBES) for lo, hi in arcs])
    return float(np.nanmedian(np.abs(points - points[0])))


def traced_once(trace: Trace, arcs: Sequence[Range]) -> list[int]:
    """The arcs that cover the path once. Raises Undecided if some overlap only in part."""
    within = _SAME_POINT * size_of(trace, arcs)
    lengths = [np.nansum(np.abs(np.diff(trace(np.linspace(*arc, 200))))) for arc in arcs]
    kept: list[int] = []
    for index in np.argsort(-np.array(lengths, np.float32), kind="stable").tolist():
        lo, hi = arcs[index]
        points = trace(lo + (hi - lo) * _PROBES)
        covered = np.zeros(len(points), bool)
        for other in kept:
            covered |= [bool(ts) for ts in times_through(trace, arcs[other], points, within)]
        if not covered.all():
            passes = times_through(trace, arcs[index], points, within)
            if covered.any() or any(len(ts) > 1 for ts in passes):
                raise Undecided
            kept.append(index)
    return sorted(kept)


def sweeps_twice(trace: Trace, arcs: Sequence[Range]) -> bool:
    """Whether a polar curve has two points in one direction. Their angles differ by half turns."""
    angles = np.linspace(0, np.pi, _RAYS, endpoint=False) + 1e-5
    ahead, behind = np.zeros(_RAYS, int), np.zeros(_RAYS, int)
    for lo, hi in arcs:
        for turns in range(int(lo // np.pi), int(hi // np.pi) + 1):
            ts = angles + turns * np.pi
            reach = np.where((lo < ts) & (ts < hi), (trace(ts) * np.exp(-1j * angles)).real, 0)
            ahead, behind = ahead + (reach > 0), behind + (reach < 0)
    return bool(max(ahead.max(), behind.max()) > 1)


def boundary(
    trace: Trace, arcs: Sequence[Range], via: complex | None
) -> list[list[tuple[float, int]]]:
    """For each arc of a closed path, the values of t from which on it has a new side.

    The side is 1 where the enclosed region lies only to its left, -1 where only to its right, and
    0 for an inner loop. A point is enclosed if the path winds round it. The path is closed `via`
    one more point, if that is given.
    """
    total = sum(hi - lo for lo, hi in arcs)
    grids = [np.linspace(lo, hi, 8 + round(_CHORDS * (hi - lo) / total)) for lo, hi in arcs]
    paths = [trace(ts) for ts in grids]
    starts, ends = (np.concatenate([path[part] for path in paths]) for part in np.s_[:-1, 1:])
    times = np.concatenate([(ts[1:] + ts[:-1]) / 2 for ts in grids])
    middles = ((starts + ends) / 2)[:, None]
    if via is not None:
        starts, ends = np.r_[starts, ends[-1], via], np.r_[ends, via, starts[0]]
    turns = np.angle((ends - middles) * np.conj(starts - middles))
    np.fill_diagonal(turns, 0)
    # From just beside itself a chord subtends half a turn: one way on its left, one on its right.
    left = np.round(turns.sum(axis=1) / (2 * np.pi) + 0.5)
    if not np.isfinite(left).all() or _has_pocket(starts, ends):
        raise Undecided
    sides = (left != 0).astype(int) - (left != 1)
    found, first = [], 0
    for ts in grids:
        own = sides[first : first + len(ts) - 1]
        changes = (np.flatnonzero(np.diff(own)) + 1).tolist()
        crossings = [_crossing(trace, ts[n], times, middles[:, 0], first + n) for n in changes]
        found.append([(ts[0], int(own[0])), *zip(crossings, own[changes].tolist(), strict=True)])
        first += len(own)
    return found


def _has_pocket(starts: np.ndarray, ends: np.ndarray) -> bool:
    """Whether the chords wall in a region that they do not wind round, as a Lissajous curve does.

    It looks enclosed, and no integral along the curve counts it.
    """
    points = (starts[:, None] + (ends - starts)[:, None] * np.linspace(0, 1, _PIXELS)).ravel()
    column, row = (
        (1.5 + (_PIXELS - 3) * (part - part.min()) / (np.ptp(part) or 1)).astype(int)
        for part in (points.real, points.imag)
    )
    walls, crossings = np.zeros((_PIXELS, _PIXELS), bool), np.zeros((_PIXELS, _PIXELS), int)
    walls[row, column] = True
    np.add.at(crossings, (np.maximum(row, np.roll(row, 1)), column), row - np.roll(row, 1))
    outside = np.zeros_like(walls)
    outside[0] = True
    for _ in range(_FLOODS):
        for wall, flooded in ((walls, outside), (walls.T, outside.T)):
            runs = np.cumsum(wall, axis=1) + _PIXELS * np.arange(_PIXELS)[:, None]
            flooded |= np.isin(runs, runs[flooded]) & ~wall
    inside = ~outside & ~walls
    # A few pixels get sealed off in the narrows beside any cusp.
    return bool((inside & (np.cumsum(crossings, axis=1) == 0)).sum() > 0.003 * inside.sum() + 9)


def _crossing(trace: Trace, t: float, times: np.ndarray, middles: np.ndarray, chord: int) -> float:
    """Newton's method for where the path meets itself, from a chord that is near the place."""
    gaps = np.abs(middles - trace(np.array(t)))
    gaps[np.arange(chord - 4, chord + 4) % len(gaps)] = np.inf
    both, step = np.array([t, times[gaps.argmin()]]), 1e-6 * np.ptp(times)
    for _ in range(12):
        here, there = (trace(both + step) - trace(both - step)) / (2 * step)
        gap = np.diff(trace(both))[0]
        area = (np.conj(here) * there).imag
        if not abs(area) > 1e-6 * abs(here * there):
            break
        move = np.array([(np.conj(gap) * there).imag, (np.conj(gap) * here).imag]) / area
        both += move
        if np.abs(move).max() < 1e-8 * step and abs(both[0] - t) < 3 * np.ptp(times) / _CHORDS:
            return float(both[0])
    raise Undecided
