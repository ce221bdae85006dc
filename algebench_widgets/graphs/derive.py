"""From a reading in pixels to evidence in the graph's units. Cheap, so corrections rerun it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.graphs.calibration import Calibration, Pixel, Point
from algebench_widgets.graphs.confidence import field_confidences
from algebench_widgets.graphs.crossings import crossings
from algebench_widgets.graphs.evidence import (
    Asymptotes,
    Discontinuity,
    Endpoint,
    Evidence,
    Intercepts,
    Mark,
    MarkKind,
    Scale,
    TracePiece,
)
from algebench_widgets.graphs.reading import Doubt, Marker, Reading, Stroke, TracedCurve
from algebench_widgets.graphs.snapping import snap

_CONFIDENCE_WITHOUT_SCALE = 0.5

Coordinates = tuple[float | None, float | None]


def derive_evidence(
    reading: Reading, calibration: Calibration | None = None, *, curve: int = 0
) -> Evidence:
    """The evidence for one curve, by the scale that was read or by a given one."""
    if reading.refusal is not None:
        confidence = reading.refusal_confidence
        return Evidence(False, reason=reading.refusal, confidence=confidence, size=reading.size)
    count = len(reading.curves)
    if not isinstance(curve, int) or not 0 <= curve < max(count, 1):
        raise InputError(f"There is no curve {curve!r}: the picture has {count}, counted from 0.")
    if calibration is None:
        calibration = reading.calibration
    scale = Scale(*(axis.tick if axis else None for axis in (calibration.x, calibration.y)))
    doubts = doubts_about(reading, calibration, curve)
    notes = tuple(dict.fromkeys(doubt.note for doubt in doubts if doubt.note))
    if not count:
        notes = (*notes, "No curve was found.")
        return Evidence(True, scale, notes=notes, size=reading.size, calibration=calibration)

    chosen = reading.curves[curve]
    is_calibrated = calibration.x is not None and calibration.y is not None
    reader = _CurveReader(chosen, calibration, reading.precision)
    pieces = tuple(reader.piece(stroke) for stroke in chosen.strokes)
    evidence = Evidence(
        is_graph=True,
        scale=scale,
        left_endpoint=reader.left_endpoint(),
        right_endpoint=reader.right_endpoint(),
        asymptotes=reader.asymptotes(),
        discontinuities=tuple(reader.discontinuities()),
        intercepts=reader.intercepts(),
        key_points=reader.key_points(),
        trace=tuple(p for piece in pieces for p in piece.points) if is_calibrated else None,
        notes=notes + tuple(reader.notes),
        pieces=pieces,
        marks=tuple(reader.marks),
        curve=curve,
        curve_count=count,
        size=reading.size,
        calibration=calibration,
    )
    confidences = field_confidences(doubts, chosen, evidence.marks)
    confidence = min(*confidences.values(), 1 if is_calibrated else _CONFIDENCE_WITHOUT_SCALE)
    return replace(evidence, confidence=confidence, confidences=confidences)


def doubts_about(reading: Reading, calibration: Calibration, curve: int) -> list[Doubt]:
    """Those about the curve, and about each scale that is still as it was read."""
    doubts = []
    names: tuple[Literal["x", "y"], ...] = ("x", "y")
    for name in names:
        if getattr(calibration, name) == getattr(reading.calibration, name):
            doubts.append(Doubt(name, reading.scale_confidence, " ".join(reading.scale_notes)))
            doubts += [doubt for doubt in reading.scale_doubts if doubt.about == name]
    for chosen in reading.curves[curve : curve + 1]:
        doubts += [Doubt("curve", chosen.confidence, " ".join(chosen.notes)), *chosen.doubts]
    return doubts


class _CurveReader:
    """Reads the findings off one curve, and notes where each of them lies."""

    def __init__(self, curve: TracedCurve, calibration: Calibration, precision: float) -> None:
        self.curve = curve
        self.calibration = calibration
        self.precision = precision
        self.marks: list[Mark] = []
        self.notes: list[str] = []

    def piece(self, stroke: Stroke) -> TracePiece:
        x_axis, y_axis = self.calibration.x, self.calibration.y
        points: tuple[Point, ...] = ()
        if x_axis and y_axis:
            positions = map(self.calibration.upright, stroke.points)
            points = tuple((x_axis.value(x), y_axis.value(y)) for x, y in positions)
        return TracePiece(
            points,
            Endpoint(
                *self._snapped(stroke.points[0], self._precision_of(stroke.start)), stroke.start
            ),
            Endpoint(*self._snapped(stroke.points[-1], self._precision_of(stroke.end)), stroke.end),
        )

    def left_endpoint(self) -> Endpoint:
        stroke = self.curve.strokes[0]
        return self._endpoint("left_endpoint", stroke.points[0], stroke.start)

    def right_endpoint(self) -> Endpoint:
        stroke = self.curve.strokes[-1]
        return self._endpoint("right_endpoint", stroke.points[-1], stroke.end)

    def asymptotes(self) -> Asymptotes:
        return Asymptotes(
            self._values("vertical_asymptote", self.curve.vertical_asymptotes, 0),
            self._values("horizontal_asymptote", self.curve.horizontal_asymptotes, 1),
        )

    def discontinuities(self) -> Iterator[Discontinuity]:
        upright = self.calibration.upright
        reach = 2 * self.precision + 1.5 * self.curve.thickness
        for before, after in pairwise(self.curve.strokes):
            (x, y), (next_x, next_y) = upright(before.points[-1]), upright(after.points[0])
            markers = {before.end, after.start}
            if abs(next_x - x) > reach or markers & {"arrow", "edge"}:
                continue  # a gap in the domain, or a pole
            kind: Literal["hole", "jump"] | None = "jump"
            if abs(next_y - y) <= reach:
                if markers <= {"closed", "plain"} or markers == {"open", "closed"}:
                    continue
                kind = "hole" if markers == {"open"} else None
            is_dot = before.end in ("open", "closed")
            pixel = before.points[-1] if is_dot else after.points[0]
            yield Discontinuity(self._mark("discontinuity", pixel)[0], kind)

    def intercepts(self) -> Intercepts:
        return Intercepts(
            self._intercepts("x_intercept", "x"), self._intercepts("y_intercept", "y")
        )

    def key_points(self) -> tuple[Point, ...] | None:
        found = [self._mark("key_point", pixel) for pixel in self.curve.key_points]
        known = tuple((x, y) for x, y in found if x is not None and y is not None)
        return known if len(known) == len(found) else None

    def _endpoint(self, kind: MarkKind, pixel: Pixel, marker: Marker | None) -> Endpoint:
        return Endpoint(*self._mark(kind, pixel, self._precision_of(marker)), marker)

    def _precision_of(self, marker: Marker | None) -> float:
        return self.precision + (self.curve.thickness if marker == "plain" else 0)

    def _intercepts(self, kind: MarkKind, axis: Literal["x", "y"]) -> tuple[float, ...] | None:
        found = crossings(self.curve, self.calibration, axis, self.precision)
        if found is None:
            if self.calibration.x and self.calibration.y:
                self.notes.append(
                    f"The curve runs along the {axis} axis, so intercepts are unclear."
                )
            return None
        return _if_known([self._mark(kind, *crossing)[axis == "y"] for crossing in found])

    def _values(
        self, kind: MarkKind, pixels: Sequence[Pixel] | None, coordinate: int
    ) -> tuple[float, ...] | None:
        if pixels is None:
            return None
        return _if_known([self._mark(kind, pixel)[coordinate] for pixel in pixels])

    def _mark(self, kind: MarkKind, pixel: Pixel, precision: float | None = None) -> Coordinates:
        index = sum(mark.kind == kind for mark in self.marks)
        self.marks.append(Mark(kind, index, pixel, *self.calibration.to_graph(pixel)))
        return self._snapped(pixel, precision)

    def _snapped(self, pixel: Pixel, precision: float | None = None) -> Coordinates:
        across, down = self.calibration.upright(pixel)
        x_axis, y_axis = self.calibration.x, self.calibration.y
        return (
            snap(across, x_axis, precision or self.precision) if x_axis else None,
            snap(down, y_axis, precision or self.precision) if y_axis else None,
        )


def _if_known(values: Sequence[float | None]) -> tuple[float, ...] | None:
    known = tuple(value for value in values if value is not None)
    return known if len(known) == len(values) else None
