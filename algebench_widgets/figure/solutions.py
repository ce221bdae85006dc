"""A solution of y′ = f(x, y), by Dormand and Prince's pair. js/math/ode.ts is its twin."""

import math
from collections.abc import Callable

import numpy as np

from algebench_widgets.figure.programs import Floats

Rate = Callable[[float, float], float]

_STAGES = (
    (1 / 5,),
    (3 / 40, 9 / 40),
    (44 / 45, -56 / 15, 32 / 9),
    (19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729),
    (9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656),
    (35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84),
)
_ERROR = (71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40)
_TOLERANCE, _MOST_STEPS = 1e-7, 1500
_BETWEEN = np.linspace(0, 1, 7)[1:]


def solution(rate: Rate, x: float, y: float, to: float, height: float) -> tuple[Floats, Floats]:
    """From (x, y) towards `to`. It stops where it blows up, turns upright or has no slope.

    `height` is the size of y that counts as ordinary.
    """
    width, slope = abs(to - x), rate(x, y)
    xs, ys, step = [np.array([x])], [np.array([y])], (to - x) / 200
    for _ in range(_MOST_STEPS):
        if abs(to - x) <= 1e-12 * width or abs(step) < 1e-9 * width or not math.isfinite(slope):
            break
        step = math.copysign(min(abs(step), abs(to - x), width / 25), step)
        slopes, end = [slope], y
        for weights in _STAGES:
            end = y + step * sum(w * k for w, k in zip(weights, slopes, strict=True))
            slopes.append(rate(x + step * sum(weights), end))
        error = abs(step * sum(w * k for w, k in zip(_ERROR, slopes, strict=True)))
        share = error / (_TOLERANCE * (abs(y) + 1e-3 * height))
        if share <= 1:
            s = _BETWEEN  # Hermite's cubic
            bend = (1 - 2 * s) * (end - y) + step * ((s - 1) * slope + s * slopes[-1])
            xs.append(x + s * step)
            ys.append(y + s * (end - y) + s * (s - 1) * bend)
            x, y, slope = x + step, end, slopes[-1]
        step *= min(4, max(0.2, 0.9 * (share + 1e-9) ** -0.2)) if math.isfinite(share) else 0.2
    return np.concatenate(xs), np.concatenate(ys)


def euler(rate: Rate, x: float, y: float, step: float, count: int) -> list[tuple[float, float]]:
    """The start, and then each step until one has no value."""
    points = [(x, y)]
    for index in range(count):
        y += step * rate(x + index * step, y)
        if not math.isfinite(y):
            break
        points.append((x + (index + 1) * step, y))
    return points
