"""Random school functions with exact truth. A scene is measured in tick steps, not in units."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Function = Callable[[Floats], Floats]
Point = tuple[float, float]

_DOTS = ("open", "closed")


@dataclass
class Piece:
    points: Floats  # from left to right
    start: str
    end: str


@dataclass
class Scene:
    window: tuple[int, int, int, int]  # left, right, bottom, top
    pieces: list[Piece] = field(default_factory=list)
    breaks: list[tuple[float, str]] = field(default_factory=list)
    dots: list[Point] = field(default_factory=list)
    measured: list[Point] = field(default_factory=list)  # lines run from these to the axes
    vertical: list[float] = field(default_factory=list)
    horizontal: list[float] = field(default_factory=list)
    guided: bool = False  # whether the asymptotes are drawn
    runs_off: str = "arrow"  # or "edge"

    def draw(
        self, f: Function, low: float = -99, high: float = 99, start: str = "", end: str = ""
    ) -> None:
        """Add the longest visible stretch of a function. An end that is cut off runs off."""
        left, right, bottom, top = self.window
        inset = 0.25 if self.runs_off == "arrow" else 0
        x = np.linspace(max(low, left + inset), min(high, right - inset), 24_001)
        with np.errstate(all="ignore"):
            y = f(x)
        visible = np.flatnonzero((y >= bottom + inset) & (y <= top - inset))
        kept = max(np.split(visible, np.flatnonzero(np.diff(visible) > 1) + 1), key=len)
        if len(kept) < 600:
            raise OutOfViewError
        points = np.column_stack([x[kept], y[kept]])
        travelled = np.r_[0, np.linalg.norm(np.diff(points, axis=0), axis=1).cumsum()]
        _, spaced = np.unique(travelled // 0.02, return_index=True)
        if travelled[-1] < 1.8 or (start and x[kept[0]] != low) or (end and x[kept[-1]] != high):
            raise OutOfViewError
        points = points[np.union1d(spaced, [len(points) - 1])]
        self.pieces.append(Piece(points, start or self.runs_off, end or self.runs_off))


class OutOfViewError(Exception):
    """The random function does not fit its window, so another is drawn."""


def make_scene(kind: str, random: Random) -> Scene:
    while True:
        window = (
            -random.randint(3, 7),
            random.randint(4, 7),
            -random.randint(3, 6),
            random.randint(4, 7),
        )
        scene = Scene(window, runs_off=random.choice(["arrow", "arrow", "edge"]))
        try:
            KINDS[kind](scene, random)
        except OutOfViewError:
            continue
        return scene


def _slanted(random: Random, x0: float, y0: float) -> Function:
    slope = random.choice([-2, -1, -0.5, 0.5, 1, 1.5])
    return lambda x: y0 + slope * (x - x0)


def _smooth(random: Random, x0: float, y0: float) -> Function:
    a = random.choice([-1, -0.5, 0.25, 0.5, 1])
    return random.choice(
        [
            _slanted(random, x0, y0),
            lambda x: y0 + a * (x - x0) ** 2,
            lambda x: y0 + a * ((x - x0) ** 3 / 3 - 2 * (x - x0)),
            lambda x: y0 + 2 * np.sign(a) * np.sin((x - x0) * np.pi / 3),
            lambda x: y0 + 1.5 * a * np.abs(x - x0),
        ]
    )


def _spot(random: Random) -> tuple[int, int]:
    return random.randint(-2, 2), random.randint(-2, 3)


def _endless(scene: Scene, random: Random) -> None:
    scene.draw(_smooth(random, *_spot(random)))


def _bounded(scene: Scene, random: Random) -> None:
    x0, y0 = _spot(random)
    low, high = x0 - random.randint(1, 4), x0 + random.randint(1, 4)
    ends = random.choices([*_DOTS, "plain"], [3, 3, 1], k=2)
    scene.draw(_smooth(random, x0, y0), low, high, *ends)
    _keep_ends_inside(scene)


def _root(scene: Scene, random: Random) -> None:
    (x0, y0), a = _spot(random), random.choice([-1.5, -1, 1, 2])
    scene.draw(lambda x: y0 + a * np.sqrt(x - x0), x0, start="closed")


def _jump(scene: Scene, random: Random) -> None:
    x0, y0 = _spot(random)
    ends = random.sample(_DOTS, 2)
    scene.draw(_smooth(random, x0, y0), high=x0, end=ends[0])
    scene.draw(_slanted(random, x0, y0 + random.choice([-3, -2, 2, 3])), x0, start=ends[1])
    scene.breaks.append((x0, "jump"))


def _steps(scene: Scene, random: Random) -> None:
    x0 = random.randint(-3, -2)
    for i, level in enumerate(random.sample([-2, -1, 1, 2, 3], 3)):
        flat = np.polynomial.Polynomial([level])
        scene.draw(flat, x0 + 2 * i, x0 + 2 * i + 2, "closed", "open")
    scene.breaks += [(x0 + 2, "jump"), (x0 + 4, "jump")]


def _hole(scene: Scene, random: Random) -> None:
    x0, y0 = _spot(random)
    f, at = _smooth(random, x0, y0), x0 + random.randint(-1, 1)
    scene.draw(f, high=at, end="open")
    scene.draw(f, at, start="open")
    scene.breaks.append((at, "hole"))
    moved = round(scene.pieces[1].points[0, 1]) + random.choice([-2, 2])
    if random.random() < 0.5 and scene.window[2] < moved < scene.window[3]:
        scene.dots.append((at, moved))


def _rational(scene: Scene, random: Random) -> None:
    (x0, y0), a = _spot(random), random.choice([-2, -1, 1, 1.5])
    power = random.choice([1, 1, 2])
    for low, high in ((-99, x0 - 0.01), (x0 + 0.01, 99)):
        scene.draw(lambda x: y0 + a / (x - x0) ** power, low, high)
    scene.vertical, scene.horizontal = [x0], [y0]
    scene.guided = random.random() < 0.6


def _exponential(scene: Scene, random: Random) -> None:
    (x0, y0), a, base = _spot(random), random.choice([-1, 1]), random.choice([0.5, 2, 3])
    scene.draw(lambda x: y0 + a * base ** (x - x0))
    scene.horizontal, scene.guided = [y0], random.random() < 0.6


def _logarithm(scene: Scene, random: Random) -> None:
    (x0, y0), a = _spot(random), random.choice([-1.5, 1.5, 2])
    scene.draw(lambda x: y0 + a * np.log(x - x0), x0 + 1e-4)
    scene.vertical, scene.guided = [x0], True


def _dotted(scene: Scene, random: Random) -> None:
    x0, y0 = _spot(random)
    f = _smooth(random, x0, y0)
    scene.draw(f)
    scene.dots = [_inner_point(scene, f, x0 + step) for step in (-1, 1)]


def _measured(scene: Scene, random: Random) -> None:
    x0, y0 = random.choice([-2, 2, 3]), random.choice([-2, 2, 3])
    f = _slanted(random, x0, y0)
    scene.draw(f)
    scene.measured = [_inner_point(scene, f, x0)]


def _inner_point(scene: Scene, f: Function, x: float) -> Point:
    point = np.array([x, f(np.array([x], float))[0]])
    ends = scene.pieces[0].points[[0, -1]]
    if not ends[0, 0] < x < ends[1, 0] or np.linalg.norm(ends - point, axis=1).min() < 1.2:
        raise OutOfViewError
    return float(point[0]), float(point[1])


def _keep_ends_inside(scene: Scene) -> None:
    left, right, bottom, top = scene.window
    for x, y in scene.pieces[0].points[[0, -1]]:
        if min(x - left, right - x, y - bottom, top - y) < 0.5:
            raise OutOfViewError


KINDS: dict[str, Callable[[Scene, Random], None]] = {
    "endless": _endless,
    "bounded": _bounded,
    "root": _root,
    "jump": _jump,
    "steps": _steps,
    "hole": _hole,
    "rational": _rational,
    "exponential": _exponential,
    "logarithm": _logarithm,
    "dotted": _dotted,
    "measured": _measured,
}
