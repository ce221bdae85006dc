"""Whether the end of a curve levels off, judged by which kind of formula fits it best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats, leading
from algebench_widgets.graphs.measure.paths import smoothed

# A tail is fitted over t from 0 to 1. These are the parameters tried, one to a row.
_POLES = np.geomspace(0.004, 12, 90)[:, None]  # how far before 0 a formula blows up
_RATES = np.geomspace(0.3, 40, 120)[:, None]
_TURNING_POINTS = np.linspace(0.1, 2, 150)[:, None]

_STEEPEST = np.radians([62, 40, 24])  # a tail is cut shorter until some formula fits it
_STEEPEST_TIP = np.radians(35)
_NOISE = 0.06  # of the grain
_LEVEL = np.radians(8)
_FEWEST_POINTS = 24


@dataclass(frozen=True)
class TailLimit:
    position: float
    error: float
    is_sure: bool


def tail_limit(points: Floats, breadth: float, grain: float) -> TailLimit | None:
    """Where points, given as (along, across), are heading across, unless they go on for ever."""
    limit = None
    for tail in _tails(points, _STEEPEST, _STEEPEST_TIP):
        t, across = _thinned(tail)
        if _misfit_of_polynomial(t, across, 1) < 0.8 * grain:
            break
        judged, misfit = _judge(t, across, breadth, grain)
        limit = judged or (limit and replace(limit, is_sure=False))
        if misfit < 0.3 * grain:
            break
    return limit


def distant_limit(points: Floats, extent: tuple[float, float], grain: float) -> TailLimit | None:
    """A possible limit inside the plot, for a tail that is still far from it."""
    low, high = extent
    for tail in _tails(points, np.radians([84, 76]), np.radians(50)):
        t, across = _thinned(tail)
        best, position = min(_decaying_fits(t, across))
        rival, misfit = np.hypot([_rival(t, across), best], _NOISE * grain)
        left_to_go = abs(position - across[-1])
        is_in_view = low < position < high and left_to_go < 0.25 * (high - low)
        if rival > 1.4 * misfit and best < 0.6 * grain and is_in_view:
            return TailLimit(position, float(left_to_go / 2), is_sure=False)
    return None


def decays_to(points: Floats, position: float, grain: float) -> bool:
    """Whether a tail fits a formula with this very limit, and better than any with none."""
    for tail in _tails(points, np.radians([76, 62]), _STEEPEST_TIP):
        t, across = _thinned(tail)
        shapes = np.vstack(_decaying_shapes(t))
        factors = shapes @ (across - position) / (shapes**2).sum(axis=1)
        best = np.sqrt(np.mean((across - position - factors[:, None] * shapes) ** 2, axis=1)).min()
        free = min(_decaying_fits(t, across))[0]
        if best < min(0.5 * grain, free + 0.15 * grain, _rival(t, across)):
            return True
    return False


def _decaying_shapes(t: Floats) -> list[Floats]:
    return [*((t + _POLES) ** -power for power in (0.5, 1, 2)), np.exp(-_RATES * t)]


def _thinned(tail: Floats) -> tuple[Floats, Floats]:
    along, across = tail[:: -max(1, len(tail) // 150)][::-1].T
    return ((along - along[0]) / (along[-1] - along[0])).clip(0), across


def _tails(points: Floats, slants_allowed: Floats, steepest_tip: float) -> Iterator[Floats]:
    """Ever shorter last stretches, over which the curve keeps turning towards the level."""
    if len(points) < _FEWEST_POINTS:
        return
    along, across = np.gradient(smoothed(points, 8), axis=0)[::-1].T
    slants = np.arctan2(across, along * np.sign(along[:8].sum()))
    if abs(np.median(slants[:8])) > steepest_tip:
        return
    slants *= np.sign(slants[np.argmax(np.abs(slants) > _LEVEL)]) or 1
    turns_back = slants < np.maximum.accumulate(slants) - np.radians(7)
    if turns_back.any():
        slants = slants[: slants[: turns_back.argmax()].argmax() + 1]
    counts = (leading(slants <= steepest) for steepest in slants_allowed)
    yield from (points[-count:] for count in dict.fromkeys(counts) if count >= _FEWEST_POINTS)


def _judge(
    t: Floats, across: Floats, breadth: float, grain: float
) -> tuple[TailLimit | None, float]:
    """The limit, if formulas that have one beat those that do not, and the misfit of the best."""
    bounded, rival, noise = _bounded_fits(t, across), _rival(t, across), _NOISE * grain
    best, position = min(bounded)
    rival, misfit = float(np.hypot(rival, noise)), float(np.hypot(best, noise))
    left_to_go = abs(position - across[-1])
    has_arrived = np.ptp(across[t > 0.6]) < 1.5 * grain
    is_flattening = np.ptp(across[t > 0.85]) < 0.04 * np.ptp(across)
    is_beaten = rival < (0.8 if has_arrived or is_flattening else 1.02) * misfit
    if is_beaten or left_to_go > min(0.15 * breadth, 0.6 * np.ptp(across)):
        return None, min(rival, misfit)
    plausible = [limit for other, limit in bounded if np.hypot(other, noise) < 1.15 * misfit]
    is_sure = rival > (1.25 if has_arrived else 1.6) * misfit and misfit < 0.6 * grain
    return TailLimit(position, float(np.ptp(plausible) + 0.1 * left_to_go), is_sure), misfit


def _decaying_fits(t: Floats, across: Floats) -> list[tuple[float, float]]:
    """The misfit and the limit of inverse powers and of an exponential."""
    return [_fit(shape, across) for shape in _decaying_shapes(t)]


def _bounded_fits(t: Floats, across: Floats) -> list[tuple[float, float]]:
    """The same for each kind of formula that levels off, S-curves and bells included."""
    return [
        *_decaying_fits(t, across),
        _fit(1 / (1 + np.exp(_RATES * t)), across),
        *(_fit(np.exp(-_RATES * (t + start) ** 2), across) for start in (0.1, 0.25, 0.5)),
    ]


def _rival(t: Floats, across: Floats) -> float:
    """The least misfit of a formula that has no limit."""
    unbounded = [
        *(_fit((t + _POLES) ** power, across) for power in (1 / 4, 1 / 3, 1 / 2)),
        _fit(np.log(t + _POLES), across),
        *(_fit((_TURNING_POINTS - t).clip(0) ** power, across) for power in (1, 2, 3)),
    ]
    # A cubic has one parameter more than the rest, and would win every close call on noise alone.
    return min(1.25 * _misfit_of_polynomial(t, across, 3), *(misfit for misfit, _ in unbounded))


def _misfit_of_polynomial(t: Floats, values: Floats, degree: int) -> float:
    powers = np.vander(t, degree + 1)
    return float(np.std(values - powers @ np.linalg.lstsq(powers, values)[0]))


def _fit(shapes: Floats, values: Floats) -> tuple[float, float]:
    """The misfit and the constant of the best `constant + factor * shape`, over rows of shapes."""
    centred = shapes - shapes.mean(axis=1, keepdims=True)
    factors = centred @ values / (centred**2).sum(axis=1).clip(1e-300)
    misfits = np.std(values - factors[:, None] * centred, axis=1)
    best = misfits.argmin()
    return float(misfits[best]), float(values.mean() - factors[best] * shapes[best].mean())
