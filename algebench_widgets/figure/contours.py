"""The zeros of F(x, y), as short chords. js/math/contour.ts is its twin.

A cell is quartered until F is nearly linear in it, or plainly far from zero. A change of sign along
an edge counts only if F shrinks as it is bisected, so no pole or jump is drawn. Where F touches
zero and keeps its sign, as at an isolated point, Newton's method finds the place.
"""

from collections.abc import Callable, Sequence

import numpy as np

from algebench_widgets.figure.programs import Floats

# From points, as complex numbers in pixels, to F.
Height = Callable[[np.ndarray], Floats]

CELL, LEVELS, MOST_CELLS = 16, 5, 40_000
# In pixels.
_FLATNESS, _ASIDE = 0.1, 1e-6
_NODES = np.array([complex(x, y) for y in (0, 0.5, 1) for x in (0, 0.5, 1)])
_CORNERS = [0, 2, 8, 6]


def chords(height: Height, size: complex, through: Sequence[complex]) -> tuple[np.ndarray, bool]:
    """The ends of each, and whether all detail was resolved. Grid lines run `through` points."""
    xs = _grid(size.real, [point.real for point in through])
    ys = _grid(size.imag, [point.imag for point in through])
    starts = (xs[:-1] + 1j * ys[:-1, None]).ravel()
    sides = (np.diff(xs) + 1j * np.diff(ys)[:, None]).ravel()
    found = []
    for level in range(LEVELS):
        nodes = starts[:, None] + _scaled(_NODES, sides[:, None])
        values = height(nodes)
        is_near, is_flat = _judged(values, sides)
        is_crowded = 4 * np.count_nonzero(is_near & ~is_flat) > MOST_CELLS
        is_last = is_crowded or level == LEVELS - 1
        done = is_near & (is_flat | is_last)
        found.append(_across(height, nodes[done], values[done], ~is_flat[done]))
        if is_last:
            break
        starts = nodes[is_near & ~done][:, [0, 1, 3, 4]].ravel()
        sides = np.repeat(sides[is_near & ~done] / 2, 4)
    return np.concatenate(found), level >= LEVELS - 2


def _scaled(shares: np.ndarray, sides: np.ndarray) -> np.ndarray:
    return np.asarray(shares.real * sides.real + 1j * shares.imag * sides.imag)


def _grid(length: float, marks: list[float]) -> Floats:
    """Just beside each mark, and midway between close ones, which is inside a small loop."""
    inside = np.unique([mark for mark in marks if 0 < mark < length])
    between = ((inside[1:] + inside[:-1]) / 2)[np.diff(inside) < CELL]
    even = np.linspace(0, length, round(length / CELL) + 1)
    return np.asarray(np.unique(np.r_[even, inside, between].round(9)) + _ASIDE)


def _judged(values: Floats, sides: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each cell, whether F may be zero in it, and whether it is nearly linear."""
    lo, hi = np.fmin.reduce(values, axis=1), np.fmax.reduce(values, axis=1)
    has_gap = np.isnan(values).any(axis=1)
    is_near = ~np.isnan(lo) & (has_gap | ((np.maximum(lo, -hi) <= hi - lo) & (hi > lo)))
    across, up = values[:, 5] - values[:, 3], values[:, 7] - values[:, 1]
    offsets = _NODES - 0.5 - 0.5j
    plane = values[:, 4:5] + offsets.real * across[:, None] + offsets.imag * up[:, None]
    steepness = np.hypot(across / sides.real, up / sides.imag)
    return is_near, np.abs(values - plane).max(axis=1) < 2 * _FLATNESS * steepness


def _across(height: Height, nodes: np.ndarray, values: Floats, is_bent: np.ndarray) -> np.ndarray:
    corners, heights = nodes[:, _CORNERS], values[:, _CORNERS]
    roots = _roots(height, corners, np.roll(corners, -1, 1), heights, np.roll(heights, -1, 1))
    is_root = ~np.isnan(roots)
    counts = is_root.sum(axis=1)
    # The curve ends in the cell, or crosses itself there.
    is_spoke = is_root & (counts != 2)[:, None]
    hubs = np.broadcast_to(nodes[:, 4:5], roots.shape)
    lone = nodes[is_bent & (counts == 0)]
    return np.concatenate(
        [
            roots[is_root & (counts == 2)[:, None]].reshape(-1, 2),
            np.stack([roots[is_spoke], hubs[is_spoke]], axis=1),
            _touches(height, lone[:, 4], lone[:, 8] - lone[:, 0]),
        ]
    )


def _roots(height: Height, a: np.ndarray, b: np.ndarray, fa: Floats, fb: Floats) -> np.ndarray:
    """On each edge, or NaN. An edge that leaves the domain is searched as far as that goes."""
    roots = np.full(a.shape, np.nan, complex)
    is_swapped = np.isnan(fa)
    a, b, fa, fb = (np.where(is_swapped, v, u) for u, v in ((a, b), (b, a), (fa, fb), (fb, fa)))
    wanted = ~np.isnan(fa) & (np.isnan(fb) | ((fa > 0) != (fb > 0)))
    a, b, fa, fb = a[wanted], b[wanted], fa[wanted], fb[wanted]
    at_first = np.abs(fa) + np.nan_to_num(np.abs(fb))
    for _ in range(20):
        middle = (a + b) / 2
        value = height(middle)
        is_early = ~np.isnan(value) & ((value > 0) == (fa > 0))
        a, fa = np.where(is_early, middle, a), np.where(is_early, value, fa)
        b, fb = np.where(is_early, b, middle), np.where(is_early, fb, value)
    roots[wanted] = np.where(np.abs(fa) + np.abs(fb) < 0.2 * at_first, a, np.nan)
    return roots


def _touches(height: Height, middles: np.ndarray, sides: np.ndarray) -> np.ndarray:
    """A dash along the curve, in each cell where Newton's method stays, and finds a zero."""
    at, at_first = middles, np.abs(height(middles))
    step, normal = np.ones_like(at), np.ones_like(at)
    is_inside = np.full(at.shape, True)
    for _ in range(24):
        h = 1e-3 * np.clip(np.abs(step), 1e-5, 1)
        slope = (
            height(at + h) - height(at - h) + 1j * (height(at + 1j * h) - height(at - 1j * h))
        ) / (2 * h)
        moves = np.abs(step) > 1e-4
        step = np.where(moves, height(at) / np.conj(slope), 0)
        normal = np.where(moves, slope / np.abs(slope), normal)
        at = at - step
        off = at - middles
        is_inside &= (np.abs(off.real) <= 0.6 * sides.real) & (np.abs(off.imag) <= 0.6 * sides.imag)
    touches = is_inside & (np.abs(step) <= 1e-4) & (np.abs(height(at)) < 1e-2 * at_first)
    return np.stack([(at - 1j * normal)[touches], (at + 1j * normal)[touches]], axis=1)
