"""What a picture of a graph shows, in the graph's own units.

Throughout, None means unclear and an empty tuple means none.
"""

from collections.abc import Iterable
from typing import Literal

from algebench_widgets.graphs.calibration import Calibration, Pixel, Point
from algebench_widgets.graphs.numerals import write_exactly
from algebench_widgets.graphs.reading import Marker
from algebench_widgets.records import Record

HEADER = "GRAPH_EVIDENCE"
INVALID = "INVALID_GRAPH"

Values = tuple[float, ...] | None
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
FieldName = Literal["x_tick", "y_tick", MarkKind, "trace"]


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


class TracePiece(Record, frozen=True):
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

    `confidences` has one for each field, and `confidence` is the lowest of them.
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
    pieces: tuple[TracePiece, ...] = ()
    marks: tuple[Mark, ...] = ()
    curve: int = 0
    curve_count: int = 0
    size: tuple[int, int] | None = None
    calibration: Calibration = Calibration()
    confidences: dict[FieldName, float] = {}  # noqa: RUF012 (msgspec copies it)

    def to_block(self) -> str:
        """The `GRAPH_EVIDENCE` text block, or "INVALID_GRAPH"."""
        return _write_block(self) if self.is_graph else INVALID

    def __hash__(self) -> int:
        return hash((self.to_block(), self.trace))  # `confidences` cannot be hashed


def _write_block(evidence: Evidence) -> str:
    asymptotes, intercepts, scale = evidence.asymptotes, evidence.intercepts, evidence.scale
    breaks, points = evidence.discontinuities, evidence.key_points
    fields = {
        "LEFT_ENDPOINT": _write_endpoint(evidence.left_endpoint),
        "RIGHT_ENDPOINT": _write_endpoint(evidence.right_endpoint),
        "ASYMPTOTES": _write_by_axis(asymptotes.vertical, asymptotes.horizontal),
        "DISCONTINUITIES": "unclear"
        if breaks is None
        else _join(f"x={_write(item.x)}, kind={item.kind or 'unclear'}" for item in breaks),
        "INTERCEPTS": _write_by_axis(intercepts.x, intercepts.y),
        "KEY_POINTS": "unclear"
        if points is None
        else _join(f"(x={_write(x)}, y={_write(y)})" for x, y in points),
        "SCALE": f"x_tick={_write(scale.x_tick)}, y_tick={_write(scale.y_tick)}",
        "CONFIDENCE": _write(evidence.confidence),
    }
    return "\n".join([f"{HEADER}:", *(f"  {name}: {value}" for name, value in fields.items())])


def _write(value: float | None) -> str:
    return "unclear" if value is None else write_exactly(value)


def _join(items: Iterable[str]) -> str:
    return "; ".join(items) or "none"


def _write_endpoint(end: Endpoint) -> str:
    return f"x={_write(end.x)}, y={_write(end.y)}, marker={end.marker or 'unclear'}"


def _write_by_axis(xs: Values, ys: Values) -> str:
    if xs is None and ys is None:
        return "unclear"
    return _join(
        f"{axis}={_write(value)}"
        for axis, values in (("x", xs), ("y", ys))
        for value in ((None,) if values is None else values)
    )
