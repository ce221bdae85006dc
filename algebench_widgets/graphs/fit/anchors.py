"""What a formula must agree with besides the trace: its dots, its joins and where it is heading."""

import math
from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from algebench_widgets.graphs.answers.outline import Node, Outline
from algebench_widgets.graphs.geometry import Array
from algebench_widgets.graphs.snapping import error_at


class Anchor(NamedTuple):
    """A point that the formula passes through, or closes in on if a coordinate is infinite.

    At a "join", where the next formula takes over with no break, the two must meet exactly:
    FunctionAnalysis would report any difference as a jump.
    """

    kind: Literal["join", "mark", "limit"]
    x: float
    y: float
    tolerance: float  # the error with which y was measured
    inwards: float = 0  # for a limit, the width of the trace, signed towards the trace

    def holds(self, curve: Callable[[Array], Array]) -> bool:
        if self.kind != "limit":
            [y] = curve(np.array([self.x]))
            return bool(abs(y - self.y) <= self.tolerance * (1e-10 if self.kind == "join" else 1))
        if math.isinf(self.x):
            nearer, further = curve(-self.inwards * np.array([1e4, 1e12]))
        else:
            nearer, further = curve(self.x + self.inwards * np.array([1e-5, 1e-10]))
        if math.isfinite(self.y):
            return bool(abs(further - self.y) <= self.tolerance)
        return bool(further == self.y or (further - nearer) * np.sign(self.y) > 3 * self.tolerance)


def anchor_at(outline: Outline, node: Node, path: Array) -> Anchor | None:
    """For an end of a path or a dot on it, unless the picture leaves that open."""
    if node.known_x is None or node.known_y is None or node.kind == "repeats":
        return None
    x, y = outline.x, outline.y
    low, high = x.value(path[0, 0]), x.value(path[-1, 0])
    near = path[np.argsort(np.abs(path[:, 0] - x.place(np.clip(node.x, low, high))))[:8]]
    slope = min(np.ptp(near[:, 1]) / max(np.ptp(near[:, 0]), 1e-6), 10)
    # An x between grid lines is an estimate, which on a slope leaves y less certain too.
    blur = (3 if node.kind == "plain" else 2) + slope * x.is_estimate(node.x)
    tolerance = error_at(y.sign * near[0, 1], y.axis, blur * y.precision)
    inwards = math.copysign(high - low, (low + high) / 2 - node.x)
    return Anchor(
        "limit" if node.kind in ("far", "pole") else "mark", node.x, node.y, tolerance, inwards
    )


def corner_at(outline: Outline, place: Array) -> Anchor:
    x, y = outline.x, outline.y
    tolerance = error_at(y.sign * place[1], y.axis, 2 * y.precision)
    return Anchor("join", x.read(place[0], 2), y.read(place[1], 2), tolerance)
