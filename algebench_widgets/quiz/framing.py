"""Axes for a quiz. Their edges and their middle must say nothing about the answer."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from algebench_widgets.quiz.question import Frame, Range

Samples = NDArray[np.float64]

# Beyond this, the sums and products of a question would overflow.
LARGEST = 1e150
# About √2 − 1: a share of a step that keeps a grid off every simple fraction.
_OFFSET = 0.4142


def range_around(landmarks: Sequence[float]) -> Range:
    """A range for a caller that has none: the landmarks nearest 0, with room on both sides."""
    nearest = sorted(landmarks, key=abs)[:9]
    if not nearest:
        return -4.0, 4.0
    lo, hi = min(nearest), max(nearest)
    room = 0.4 * (hi - lo) or 1.5 * abs(lo) or 4.0
    return lo - room, hi + room


def grid(x_range: Range, count: int) -> Samples:
    """Points across the range that avoid round numbers, where the breaks usually are."""
    lo, hi = x_range
    return lo + (hi - lo) * (np.arange(count) + _OFFSET) / count


def probes_for(x_range: Range) -> Samples:
    """Some lie on the far side of 0, where |x| and x part company."""
    reach = 1.3 * max(map(abs, x_range))
    return np.concatenate([grid(x_range, 24), grid((-reach, reach), 8)])


def height_range(samples: Samples, core: Sequence[float] = ()) -> Range:
    """Heights that show all of `core` and the bulk of the samples, but no pole or steep tail."""
    finite = np.sort(samples[np.isfinite(samples)])
    if not finite.size:
        finite = np.array([-1.0, 1.0])
    tail = finite.size // 8
    lo, hi = float(finite[tail]), float(finite[-1 - tail])
    reach = hi - lo
    if core and max(core) > min(core):
        reach = max(core) - min(core)
        lo, hi = max(lo, min(core) - reach), min(hi, max(core) + reach)
    lo, hi = min([lo, hi, *core]), max([lo, hi, *core])
    modest = finite[(finite >= lo - reach / 2) & (finite <= hi + reach / 2)]
    lo, hi = float(modest.min(initial=lo)), float(modest.max(initial=hi))
    if hi - lo <= 1e-9 * max(abs(lo), abs(hi)):
        lo, hi = float(finite[0]), float(finite[-1])
    if min(abs(lo), abs(hi)) <= 3 * (hi - lo) or lo == hi:
        lo, hi = min(lo, 0.0), max(hi, 0.0)
    return (lo, hi) if lo < hi else (-1.0, 1.0)


def padded_unevenly(x_range: Range, y_range: Range, salt: str) -> Frame:
    """Axes whose middle is no clue. A lesson's own view is centred on what is to be found."""
    chance = random.Random(salt)
    sides = [chance.uniform(0.0, 0.06), chance.uniform(0.2, 0.3)]
    ends = [chance.uniform(0.15, 0.45), chance.uniform(0.15, 0.45)]
    if x_range[0] < -0.2 * x_range[1]:  # a range that starts near 0 has nothing to its left
        chance.shuffle(sides)
    return Frame(_padded(x_range, *sides), _padded(drawable_range(y_range), *ends))


def including(frame: Frame, xs: Sequence[float] = (), ys: Sequence[float] = ()) -> Frame:
    """The frame, widened where it must be to hold these too."""

    def widened(bounds: Range, values: Sequence[float]) -> Range:
        lo, hi = min([bounds[0], *values]), max([bounds[1], *values])
        return _padded((lo, hi), 0.15 * (lo < bounds[0]), 0.15 * (hi > bounds[1]))

    return Frame(widened(frame.x_range, xs), widened(frame.y_range, ys))


def _padded(bounds: Range, before: float, after: float) -> Range:
    lo, hi = bounds
    return lo - before * (hi - lo), hi + after * (hi - lo)


def drawable_range(bounds: Range) -> Range:
    lo, hi = bounds
    return bounds if -LARGEST < lo < hi < LARGEST else (-LARGEST, LARGEST)
