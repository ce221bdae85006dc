"""What a layer comes to at given values. A renderer draws these four and knows no layer."""

from dataclasses import dataclass
from typing import Literal

from algebench_widgets.figure.programs import Floats

# A dot or a ring on a curve means a closed or an open end, so features take the other shapes.
Symbol = Literal["dot", "ring", "square", "up", "down", "diamond", "cross", "speck"]
# The opacity of shading.
SHADE = 0.18


@dataclass(frozen=True)
class Polyline:
    """Points joined in order, with NaN wherever the pen lifts."""

    xs: Floats
    ys: Floats
    filled: bool = False


@dataclass(frozen=True)
class Rule:
    """A line right across the frame, where the axis is `at`, or the band from there to `to`."""

    axis: Literal["x", "y"]
    at: float
    to: float | None = None
    label: str = ""


@dataclass(frozen=True)
class Marker:
    x: float
    y: float
    symbol: Symbol


@dataclass(frozen=True)
class Caption:
    x: float
    y: float
    text: str


Shape = Polyline | Rule | Marker | Caption
