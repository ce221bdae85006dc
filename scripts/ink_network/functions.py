"""Random school functions, measured in grid squares."""

from collections.abc import Callable
from random import Random

import numpy as np

from algebench_widgets.graphs.geometry import Array

Function = Callable[[Array], Array]


def random_function(
    random: Random, low: float, high: float, y: float
) -> tuple[Function, list[float], list[float]]:
    """One that passes near a height between two x values, its poles and its limits."""
    x0, radius = round(random.uniform(low, high)), (high - low) / 2
    a = random.choice([-1, 1]) * random.choice([0.1, 0.25, 0.5, 1, 1, 1.5, 2, 3])
    b, side, power = random.uniform(0.5, 3), random.choice([-1, 1]), random.choice([1, 1, 2])
    knots = np.arange(low - 2, high + 3, random.choice([1, 2, 3]))
    heights = [y + random.randint(-2, 2) for _ in knots]
    plain: list[Function] = [
        lambda x: y + 0 * x,
        lambda x: y + 0 * x,
        lambda x: y + a * (x - x0),
        lambda x: y + a * (x - x0),
        lambda x: y + a * (x - x0) ** 2,
        lambda x: y + a * ((x - x0) ** 3 / 3 - b * (x - x0)),
        lambda x: y + a * np.abs(x - x0),
        lambda x: y + 2 * a * np.sin(b * (x - x0)),
        lambda x: y + a * np.sin(2 * b * x) + np.cos(b * x),
        lambda x: y + a * np.sqrt(np.abs(x - low)),
        lambda x: y + a * np.cbrt(x - x0),
        lambda x: y + side * np.sqrt(np.abs(radius**2 - (x - low - radius) ** 2)),
        lambda x: y + a * np.abs(np.sin(b * (x - x0) / 2)),
        lambda x: np.interp(x, knots, heights),
    ]
    limited: list[tuple[Function, list[float], list[float]]] = [
        (lambda x: y + a / (x - x0) ** power, [x0], [y]),
        (lambda x: y + a / (x - x0) ** power, [x0], [y]),
        (lambda x: y + a * np.exp(side * b / 2 * (x - x0)), [], [y]),
        (lambda x: y + 2 * a * np.exp(-b / 2 * (x - x0) ** 2), [], [y]),
        (lambda x: y + a * np.log(side * (x - x0)), [x0], []),
        (lambda x: y + a * np.log(np.abs(x - x0)) - a / 20 / np.abs(x - x0), [x0], []),
        (lambda x: y + a * np.tan(np.pi * ((x - x0) / 3 + 0.5)), [x0 - 3, x0, x0 + 3], []),
    ]
    return random.choice(limited) if random.random() < 0.35 else (random.choice(plain), [], [])
