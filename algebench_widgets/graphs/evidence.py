"""What a picture of a graph shows, in the graph's own units.

Throughout, None means unclear and an empty tuple means none.
"""

from typing import Literal

from algebench_widgets.graphs.calibration import Calibration, Pixel, Point
from algebench_widgets.graphs.reading import Marker
from algebench_widgets.records import Record

MarkKind = Literal[
    "left_endpoint",
    "right_endpoint",
    "vertical_asymptote",
    "horizontal_asymptote",
    "discontinuity",
    "x_intercept",
    "y_intercept",
    "key_point",
]


class Scale(Record, frozen=True):
    """The step between neighbouring labelled ticks."""

    x_tick: float | None = None
    y_tick: float | None = None


class Endpoint(Record, frozen=True):
    x: float | None = None
    y: float | None = None
    marker: Marker | None = None


class Asymptotes(Record, frozen=True):
    vertical: tuple[float, ...] | None = None
    horizontal: tuple[float, ...] | None = None


class Discontinuity(Record, frozen=True):
    x: float | None
    kind: Literal["hole", "jump"] | None


class Intercepts(Record, frozen=True):
    x: tuple[float, ...] | None = None
    y: tuple[float, ...] | None = None


class Piece(Record, frozen=True):
    """An unbroken stretch of the curve, from left to right. A hole splits a piece in two."""

    points: tuple[Point, ...]  # as measured; empty unless both scales are known
    start: Endpoint
    end: Endpoint


class Mark(Record, frozen=True):
    """Where one finding lies in the picture, and its coordinates before they were snapped."""

    kind: MarkKind
    index: int  # in the list of findings of that kind
    pixel: Pixel
    measured_x: float | None
    measured_y: float | None


class Evidence(Record, frozen=True):
    """What a picture of a graph shows. None means unclear; an empty tuple means none.

    >>> evidence = extract_evidence("homework.png")  # doctest: +SKIP
    >>> evidence.left_endpoint  # doctest: +SKIP
    Endpoint(x=-4.0, y=2.0, marker='closed')

    `notes` says what is unclear and why, and `reason` why a picture is not a graph. `marks` keeps
    each value as measured, before it was snapped to the grid. The picture holds `curve_count`
    curves, and this describes the one numbered `curve`, counting from 0.
    """

    is_graph: bool
    scale: Scale = Scale()
    left_endpoint: Endpoint = Endpoint()
    right_endpoint: Endpoint = Endpoint()
    asymptotes: Asymptotes = Asymptotes()
    discontinuities: tuple[Discontinuity, ...] | None = None
    intercepts: Intercepts = Intercepts()
    key_points: tuple[Point, ...] | None = None
    trace: tuple[Point, ...] | None = None
    confidence: float = 0.0
    reason: str | None = None
    notes: tuple[str, ...] = ()
    pieces: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    curve: int = 0
    curve_count: int = 0
    size: tuple[int, int] | None = None
    calibration: Calibration = Calibration()

    def to_block(self) -> str:
        """The `GRAPH_EVIDENCE` text block, or "INVALID_GRAPH"."""
        from algebench_widgets.graphs.block import write_block  # which imports this module

        return write_block(self)
