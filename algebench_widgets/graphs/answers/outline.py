"""The function that a picture shows, as runs that only rise, only fall or stay level."""

import math
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from algebench_widgets.graphs.answers.answer import Step, UnclearError
from algebench_widgets.graphs.answers.gauge import Gauge
from algebench_widgets.graphs.calibration import Calibration, Pixel, Point
from algebench_widgets.graphs.evidence import Asymptotes
from algebench_widgets.graphs.geometry import Array, distance_to_line, evenly_spaced
from algebench_widgets.graphs.numerals import write_number

NodeKind = Literal[
    "turn", "dot", "open", "closed", "plain", "pole", "far", "repeats", "outside", "unknown"
]

_HIGHLIGHT_GAP = 6  # pixels between the points of a path that is lit up


@dataclass(frozen=True)
class Node:
    """The end of a run, or a dot. An unknown coordinate is None, and `doubt` then says why."""

    kind: NodeKind
    known_x: float | None
    known_y: float | None
    pixel: Pixel
    story: str = ""
    doubt: str = ""

    @property
    def x(self) -> float:
        return self._known(self.known_x)

    @property
    def y(self) -> float:
        return self._known(self.known_y)

    @property
    def is_reached(self) -> bool:
        return self.kind in ("turn", "dot", "closed", "plain", "repeats", "outside")

    @property
    def step(self) -> Step:
        return Step(self.story, (self.pixel,))

    def _known(self, value: float | None) -> float:
        if value is None:
            raise UnclearError(self.doubt, self.pixel)
        return value


@dataclass(frozen=True)
class Run:
    start: Node
    end: Node
    direction: int  # 1 rises, -1 falls, 0 is level
    path: Array  # the part that is drawn, in places


@dataclass
class Outline:
    x: Gauge
    y: Gauge
    calibration: Calibration
    asymptotes: Asymptotes = field(default_factory=Asymptotes)
    runs: list[Run] = field(default_factory=list)
    dots: list[Node] = field(default_factory=list)  # off the curve, and defining a value
    marked: list[Node] = field(default_factory=list)  # on the curve
    intercepts: list[Point] = field(default_factory=list)  # as the evidence gives them
    strays: list[Node] = field(default_factory=list)  # above or below an unbroken curve

    @property
    def nodes(self) -> list[Node]:
        return list(dict.fromkeys(node for run in self.runs for node in (run.start, run.end)))

    @property
    def ends(self) -> list[Node]:
        return [node for node in self.nodes if node.kind != "turn"]

    @property
    def repeats(self) -> bool:
        return any(node.kind == "repeats" for node in self.nodes)

    def require_no_strays(self) -> None:
        for stray in self.strays:
            raise UnclearError(stray.doubt, stray.pixel)

    def require_known_ends(self) -> None:
        """Raises UnclearError if the curve might turn again beyond the picture."""
        for node in self.ends:
            if node.doubt:
                raise UnclearError(node.doubt, node.pixel)

    def pixel(self, place: Array | tuple[float, float]) -> Pixel:
        x, y = self.calibration.tilted((place[0] * self.x.sign, place[1] * self.y.sign))
        return round(float(x), 1), round(float(y), 1)

    def pixel_of(self, x: float, y: float) -> Pixel:
        return self.pixel((self.x.place(x), self.y.place(y)))

    def highlight(
        self, run: Run, low: float = -math.inf, high: float = math.inf
    ) -> tuple[Pixel, ...]:
        """The pixels of a run, between two values of x."""
        across = run.path[:, 0]
        part = run.path[(across >= self.x.place(low) - 2) & (across <= self.x.place(high) + 2)]
        return tuple(map(self.pixel, evenly_spaced(part, _HIGHLIGHT_GAP))) if len(part) else ()

    def run_beside(self, x: float, side: int) -> Run | None:
        """The run just left (-1) or right (1) of x, or None where the function is undefined."""
        place, reach = self.x.place(x), 4 * self.x.precision
        for run in self.runs:
            low, high = (
                self.x.value(run.path[end, 0] + inwards) if node.known_x is None else node.x
                for node, end, inwards in ((run.start, 0, reach), (run.end, -1, -reach))
            )
            if low <= x < high if side > 0 else low < x <= high:
                return run
        for index, run in enumerate(self.runs):
            before = self.runs[index - 1].path[-1, 0] if index else -math.inf
            after = self.runs[index + 1].path[0, 0] if index + 1 < len(self.runs) else math.inf
            left, right = (before, run.path[0, 0]), (run.path[-1, 0], after)
            for node, gap in ((run.start, left), (run.end, right)):
                if gap[0] - reach <= place <= gap[1] + reach:
                    if node.known_x is None:
                        raise UnclearError(node.doubt, node.pixel)
                    if node.kind == "repeats":
                        raise self._off_picture(x)
        return None

    def height(self, run: Run, x: float) -> float:
        """The value that a run has, or closes in on, at x."""
        for node in (run.start, run.end, *self.marked):
            if node.known_x == x:
                return node.y
        for point in self._intercepts_on(run):
            if point[0] == x == 0:
                return self.y.estimate(point[1])
        if not run.direction:
            return self.y.read(float(np.median(run.path[:, 1])))
        height = _across(run.path, self.x.place(x), self.x.precision)
        if height is None:
            raise self._off_picture(x)
        return self.y.read(*height)

    def crossing(self, run: Run, y: float) -> float | None:
        """The x at which a rising or falling run passes y, or None if that is off the picture."""
        for node in self.marked:
            if node.y == y and run.path[0, 0] <= self.x.place(node.x) <= run.path[-1, 0]:
                return node.x
        for point in self._intercepts_on(run):
            if point[1] == y == 0:
                return self.x.estimate(point[0])
        found = _across(run.path[:: run.direction, ::-1], self.y.place(y), self.y.precision)
        return None if found is None else self.x.read(*found)

    def _intercepts_on(self, run: Run) -> list[Point]:
        low, high = run.path[[0, -1], 0]
        inside = [point for point in self.intercepts if low < self.x.place(point[0]) < high]
        gaps = (distance_to_line((self.x.place(x), self.y.place(y)), run.path) for x, y in inside)
        return [p for p, gap in zip(inside, gaps, strict=True) if gap < 8 * self.x.precision]

    def _off_picture(self, x: float) -> UnclearError:
        return UnclearError(
            f"The curve goes on past x = {write_number(x)}, but that part is not in the picture. "
            "Use a picture that shows it."
        )


def _across(path: Array, place: float, precision: float) -> tuple[float, float] | None:
    """The second coordinate where the first, which grows, equals `place`, and its blur."""
    keys = np.maximum.accumulate(path[:, 0])
    if not keys[0] - precision <= place <= keys[-1] + precision:
        return None
    low, middle, high = (
        float(np.interp(place + shift * precision, keys, path[:, 1])) for shift in (-0.7, 0, 0.7)
    )
    return middle, math.hypot(1, (high - low) / 2 / precision)
