"""Where a curve is heading when it ends in an arrow, or runs off the frame."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from algebench_widgets.graphs.geometry import Array, bulge
from algebench_widgets.graphs.stretches import Stretch, stretches

Heading = Literal["up", "down", "level", "asymptote", "repeats", "unknown"]

_STEEP = 1.5  # pixels up for each pixel across
_SHALLOW = 0.6
_ALL_BUT_LEVEL = 0.2
_TIP = 14  # points of a path over which its slope is taken


def might_be_vertical(stretch: Stretch, side: int, precision: float) -> bool:
    """Whether this end looks as if it could be closing in on a vertical line."""
    slopes = _slopes(stretch.tail(side))
    is_straight = bulge(stretch.tail(side)) <= 2 * precision and slopes[-1] < 20
    return bool(slopes[-1] > _STEEP and not is_straight and not _is_flattening(slopes))


def heading(
    parts: Sequence[Stretch], side: int, levels: Sequence[float] | None, precision: float
) -> tuple[Heading, float | None]:
    """What y does as x goes on for ever, and the place of the asymptote if there is one.

    `side` is -1 for the left end and 1 for the right. `levels` are the places of the horizontal
    asymptotes, or None if those are unclear.
    """
    outwards = list(parts)[::side]
    last = outwards[-1]
    climb = last.direction * side
    turns = [float(stretch.path[::side][-1, 1]) for stretch in outwards[:-1]]
    height = float(last.path[::side][-1, 1])
    slopes = _slopes(last.tail(side))
    near = 3 * precision
    if not climb:
        is_on_asymptote = any(abs(level - height) <= near for level in levels or ())
        return ("unknown" if turns and is_on_asymptote else "level"), None
    is_rounded = bool(turns) and parts[-2 if side > 0 else 0].ends_smoothly
    if len(turns) >= 2 and climb * (height - turns[-2]) <= near:
        if _repeats(turns, np.vstack([stretch.path for stretch in parts]), precision):
            return "repeats", None
        if len(turns) >= 3 and is_rounded:
            return "unknown", None
    is_flattening = _is_flattening(slopes) and bulge(last.tail(side)) > precision
    ahead = [level for level in levels or () if climb * (level - height) >= -near]
    if ahead and (slopes[-1] < _SHALLOW or is_flattening):
        return "asymptote", min(ahead, key=lambda level: abs(level - height))
    if is_flattening and (levels is None or turns or _is_dying_away(slopes)):
        return "unknown", None
    if is_rounded and len(last.path) < len(outwards[-2].path) / 3:
        return "unknown", None  # so short a tail could belong to a wave as well as to a parabola
    return ("up" if climb > 0 else "down"), None


def is_turning(outwards: Array) -> bool:
    """Whether a tail is less steep at its tip than before, as it never is beside a pole."""
    angles = np.arctan(_slopes(outwards))
    return bool(np.median(angles[-_TIP:]) < np.percentile(angles, 75) - math.radians(1))


def is_shallow(stretch: Stretch, side: int) -> bool:
    return bool(_slopes(stretch.tail(side))[-1] < _SHALLOW / 2)


def _slopes(outwards: Array) -> Array:
    span = min(_TIP, len(outwards) - 1)
    across, up = np.abs(outwards[span:] - outwards[:-span]).T
    slopes: Array = up / np.maximum(across, 1e-3)
    return slopes


def _is_flattening(slopes: Array) -> bool:
    angles = np.arctan(slopes)
    tip = float(np.median(angles[-_TIP:]))
    return bool(np.percentile(angles, 90) - tip > math.radians(7))


def _is_dying_away(slopes: Array) -> bool:
    """Whether the slope falls faster than that of a root or a logarithm."""
    tip, earlier = np.median(slopes[-_TIP:]), slopes[len(slopes) * 6 // 10]
    return bool(tip < _ALL_BUT_LEVEL and earlier > 3 * tip)


def _repeats(turns: Sequence[float], path: Array, precision: float) -> bool:
    if len(turns) >= 4:
        return all(np.ptp(turns[start::2]) <= 3 * precision for start in (0, 1))
    return _wave_error(path, len(turns)) <= 1.3 * precision


def is_start_of_wave(path: Array, precision: float) -> bool:
    """Whether a curve with a single rounded turn is a sinusoid rather than a parabola."""
    parts = stretches(path, precision)
    if len(parts) != 2 or not parts[0].ends_smoothly:
        return False
    parabola = np.polynomial.Polynomial.fit(path[:, 0], path[:, 1], 2)
    off_parabola = _error(parabola(path[:, 0]) - path[:, 1], parabola.deriv()(path[:, 0]))
    return (
        _wave_error(path, 1) <= min(1.3 * precision, off_parabola / 2) and off_parabola > precision
    )


def _wave_error(path: Array, turn_count: int) -> float:
    across, up = path[:, 0] - path[0, 0], path[:, 1]
    errors = []
    for frequency in np.linspace(0.5, turn_count + 1.2, 160) * math.pi / across[-1]:
        waves = np.column_stack([np.sin(frequency * across), np.cos(frequency * across), up**0])
        sine, cosine, _ = weights = np.linalg.lstsq(waves, up)[0]
        slopes = frequency * (sine * waves[:, 1] - cosine * waves[:, 0])
        errors.append(_error(waves @ weights - up, slopes))
    return min(errors)


def _error(misses: Array, slopes: Array) -> float:
    """How far nearly all of a path lies from a curve, measured square to it."""
    return float(np.percentile(np.abs(misses) / np.hypot(1, slopes), 95))
