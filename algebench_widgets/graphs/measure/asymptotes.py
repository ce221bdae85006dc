"""Asymptotes: a guide that the curve closes in on, or a tail that levels off by itself."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from algebench_widgets.graphs.measure.arrays import Floats
from algebench_widgets.graphs.measure.layout import Layout
from algebench_widgets.graphs.measure.lines import Line
from algebench_widgets.graphs.measure.paths import smoothed
from algebench_widgets.graphs.measure.strokes import Stroke

# How far before the start of a tail its formula may blow up, as a share of the tail's length.
_POLES = np.geomspace(0.004, 12, 90)[:, None]
_RATES = np.geomspace(0.3, 40, 120)[:, None]


@dataclass(frozen=True)
class Findings:
    """The asymptotes that run one way."""

    positions: list[float]
    guides: list[Line]  # those that were taken as asymptotes
    is_settled: bool  # False if some tail may or may not have one


@dataclass(frozen=True)
class _Tail:
    """The last stretch of a stroke: `across` as a function of `along`, which grows to the end."""

    along: Floats
    across: Floats


@dataclass(frozen=True)
class _Limit:
    position: float
    error: float
    is_sure: bool


def find_asymptotes(
    strokes: Sequence[Stroke], guides: Sequence[Line], horizontal: bool, layout: Layout
) -> Findings:
    frame = layout.plot.frame
    breadth = float(np.ptp(frame.span(not horizontal)))
    long = [
        guide
        for guide in guides
        if guide.horizontal == horizontal and guide.overlap(*frame.span(horizontal)) > 0.45
    ]
    ends = [(stroke, end, points) for stroke in strokes for end, points in stroke.ends()]
    taken: list[Line] = []
    limits: list[_Limit] = []
    for stroke, end, points in (ends[0], ends[-1]) if horizontal else ends:
        # Plotting programs stop a curve just short of the frame, however it would go on.
        stops_short = end.marker == "plain" and frame.depth(points[-1]) < 0.07 * layout.plot.side
        if end.marker not in ("arrow", "edge", None) and not stops_short:
            continue
        shaft = points[: max(2, len(points) - round(1.3 * end.size + 2 * stroke.width))]
        if approached := [line for line in long if _approaches(shaft, line, breadth, stroke.width)]:
            taken.append(
                min(approached, key=lambda line: abs(line.at - shaft[-1, int(horizontal)]))
            )
        elif (tail := _tail(shaft, horizontal)) and (limit := _limit(tail, breadth, layout.grain)):
            limits.append(replace(limit, is_sure=False) if stops_short else limit)
    taken = list(dict.fromkeys(taken))
    positions = [guide.at for guide in taken]
    if not horizontal:
        limits += _poles(strokes, breadth)
    is_settled = True
    for limit in sorted(limits, key=lambda limit: (not limit.is_sure, limit.error)):
        if any(abs(limit.position - at) < 0.03 * breadth + 2 * limit.error for at in positions):
            continue
        if limit.is_sure and limit.error < 0.01 * breadth:
            positions.append(limit.position)
        else:
            is_settled = False
    return Findings(sorted(positions, reverse=horizontal), taken, is_settled)


def _tail(points: Floats, horizontal: bool) -> _Tail | None:
    """Back from the end for as long as the curve keeps turning away from the given direction."""
    if len(points) < 24:
        return None
    points = points if horizontal else points[:, ::-1]
    along, across = np.gradient(smoothed(points, 8), axis=0)[::-1].T
    forward = np.sign(along[:8].sum())
    slants = np.arctan2(across, along * forward)
    if abs(np.median(slants[:8])) > np.radians(35):
        return None
    slants *= np.sign(slants[np.argmax(np.abs(slants) > np.radians(8))]) or 1
    turns_back = slants < np.maximum.accumulate(slants) - np.radians(7)
    stops = turns_back | (slants > np.radians(62))
    count = int(stops.argmax()) if stops.any() else len(points)
    if turns_back[min(count, len(points) - 1)]:
        count = int(slants[:count].argmax()) + 1 if slants[:count].max() > np.radians(8) else count
    if count < 20:
        return None
    return _Tail(points[-count:, 0] * forward, points[-count:, 1])


def _approaches(points: Floats, guide: Line, breadth: float, width: float) -> bool:
    """Whether a stroke ends by closing in on a guide, ever more slowly."""
    along, across = points[::-1].T if guide.horizontal else points[::-1, ::-1].T
    travelled, gaps = np.abs(along - along[0]), np.abs(across - guide.at)
    step = 0.025 * breadth
    near, far = (int(np.argmax(gaps > gaps[0] + count * step)) for count in (1, 2))
    if not far or gaps[0] > 0.15 * breadth or gaps[:far].min() < gaps[0] - max(width, step / 4):
        return False
    is_slowing = travelled[near] > 1.15 * (travelled[far] - travelled[near])
    return bool(is_slowing and travelled[near] > 1.5 * step)


def _limit(tail: _Tail, breadth: float, grain: float) -> _Limit | None:
    """Where a tail is heading, if formulas with a limit fit it better than those without."""
    stride = max(1, len(tail.along) // 150)
    along, across = tail.along[::-stride][::-1], tail.across[::-stride][::-1]
    t = (along - along[0]) / np.ptp(along)
    bend = np.std(across - np.polyval(np.polyfit(t, across, 1), t))
    if bend < 0.8 * grain:
        return None
    noise = 0.06 * grain
    bounded = [_fit((t + _POLES) ** -power, across) for power in (0.5, 1, 2)]
    bounded.append(_fit(np.exp(-_RATES * t), across))
    turning_points = np.linspace(0.3, 2, 120)[:, None]
    unbounded = [
        *(_fit((t + _POLES) ** power, across) for power in (1 / 4, 1 / 3, 1 / 2)),
        _fit(np.log(t + _POLES), across),
        *(_fit((turning_points - t).clip(0) ** power, across) for power in (2, 3)),
    ]
    polynomial = np.std(across - np.polyval(np.polyfit(t, across, 3), t))
    rival = np.hypot(min(polynomial, *(misfit for misfit, _ in unbounded)), noise)
    misfit, position = min(bounded)
    misfit = float(np.hypot(misfit, noise))
    plausible = [limit for other, limit in bounded if np.hypot(other, noise) < 1.2 * misfit]
    left_to_go = abs(position - across[-1])
    if rival < 1.15 * misfit or left_to_go > min(0.15 * breadth, 0.6 * np.ptp(across)):
        return None
    is_sure = rival > 1.6 * misfit and misfit < 0.6 * grain
    return _Limit(position, float(np.ptp(plausible) + 0.1 * left_to_go), bool(is_sure))


def _fit(shapes: Floats, values: Floats) -> tuple[float, float]:
    """The misfit and the constant of the best `constant + factor * shape`, over rows of shapes."""
    centred = shapes - shapes.mean(axis=1, keepdims=True)
    factors = centred @ values / (centred**2).sum(axis=1).clip(1e-300)
    misfits = np.std(values - factors[:, None] * centred, axis=1)
    best = misfits.argmin()
    return float(misfits[best]), float(values.mean() - factors[best] * shapes[best].mean())


def _poles(strokes: Sequence[Stroke], breadth: float) -> list[_Limit]:
    """A curve that leaves by the top and comes straight back from the bottom has a pole between."""
    poles = []
    for before, after in pairwise(strokes):
        leaving = before.points[-1] - before.points[-min(30, len(before.points))]
        entering = after.points[min(30, len(after.points)) - 1] - after.points[0]
        gap = after.points[0] - before.points[-1]
        is_steep = all(abs(way[1]) > 2 * abs(way[0]) for way in (leaving, entering))
        is_opposite = leaving[1] * entering[1] > 0 > leaving[1] * gap[1]
        if (
            is_steep
            and is_opposite
            and {before.end.marker, after.start.marker} <= {"arrow", "edge"}
        ):
            middle = before.points[-1, 0] + gap[0] / 2
            poles.append(_Limit(float(middle), abs(gap[0]) / 2, gap[0] < 0.3 * breadth))
    return poles
