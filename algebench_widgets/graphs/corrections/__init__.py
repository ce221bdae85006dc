"""A reading, with a list of corrections replayed over it. Undoing is replaying one fewer."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from msgspec import structs

from algebench_widgets.graphs.calibration import Calibration, Pixel
from algebench_widgets.graphs.corrections.curve import edited
from algebench_widgets.graphs.corrections.kinds import (
    AddMark,
    ClearAsymptotes,
    Correction,
    CorrectionError,
    CurveEdit,
    MovePoint,
    PickCurve,
    RemoveMark,
    SetKnownPoints,
    SetMarker,
    SetTick,
    TreatAsGraph,
    Vouch,
)
from algebench_widgets.graphs.corrections.scale import with_known_points, with_tick
from algebench_widgets.graphs.derive import derive_evidence, doubts_about
from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.reading import Doubt, Reading, TracedCurve


@dataclass(frozen=True)
class Corrected:
    """A reading as it stands after corrections, and what they touched."""

    reading: Reading
    calibration: Calibration
    curve_index: int = 0
    touched_fields: frozenset[str] = frozenset()
    touched_pixels: frozenset[Pixel] = frozenset()

    @classmethod
    def of(cls, reading: Reading, corrections: Iterable[Correction] = ()) -> "Corrected":
        return cls(reading, reading.calibration).after(corrections)

    @cached_property
    def evidence(self) -> Evidence:
        return derive_evidence(self.reading, self.calibration, curve=self.curve_index)

    @property
    def curve(self) -> TracedCurve | None:
        has_curve = self.reading.curves and self.reading.refusal is None
        return self.reading.curves[self.curve_index] if has_curve else None

    @property
    def doubts(self) -> list[Doubt]:
        return doubts_about(self.reading, self.calibration, self.curve_index)

    def after(self, corrections: Iterable[Correction]) -> "Corrected":
        state = self
        for correction in corrections:
            state = state._after(correction)
        return state

    def _after(self, change: Correction) -> "Corrected":
        match change:
            case SetTick(axis):
                calibration = with_tick(self.reading, self.calibration, change)
                return replace(self._touching(f"{axis}_tick"), calibration=calibration)
            case SetKnownPoints(pixels):
                self._check_in_picture(*pixels)
                calibration = with_known_points(self.reading, self.calibration, change)
                return replace(self._touching("x_tick", "y_tick"), calibration=calibration)
            case TreatAsGraph():
                reading = structs.replace(self.reading, refusal=None)
                return replace(self._touching("is_graph"), reading=reading)
            case PickCurve(index):
                count = len(self.reading.curves)
                if not isinstance(index, int) or not 0 <= index < count:
                    raise CorrectionError(
                        f"There is no curve {index!r}: the picture has {count}, counted from 0."
                    )
                return replace(self._touching("curve"), curve_index=index)
            case Vouch():
                curve = structs.replace(self._editable(), confidence=1.0, doubts=())
                reading = self.with_curve(curve).reading
                reading = structs.replace(reading, scale_confidence=1.0, scale_doubts=())
                return replace(self._touching("confidence"), reading=reading)
        return self._edited(change)

    def _edited(self, edit: CurveEdit) -> "Corrected":
        placed: list[Pixel] = []
        fields: list[str] = []
        match edit:
            case MovePoint(to=pixel) | SetMarker(at=pixel) | AddMark(at=pixel):
                self._check_in_picture(pixel)
                placed.append(pixel)
            case RemoveMark(kind) | ClearAsymptotes(kind):
                fields.append(f"{self.curve_index}:{kind}")
        state = self.with_curve(edited(self._editable(), edit))._touching(*fields)
        return replace(state, touched_pixels=self.touched_pixels.union(placed))

    def _editable(self) -> TracedCurve:
        if self.curve is None:
            raise CorrectionError("No curve was found in this picture.")
        return self.curve

    def with_curve(self, curve: TracedCurve) -> "Corrected":
        curves = list(self.reading.curves)
        curves[self.curve_index] = curve
        return replace(self, reading=structs.replace(self.reading, curves=tuple(curves)))

    def _touching(self, *fields: str) -> "Corrected":
        return replace(self, touched_fields=self.touched_fields.union(fields))

    def _check_in_picture(self, *pixels: Pixel) -> None:
        width, height = self.reading.size
        if not all(-1 <= x <= width + 1 and -1 <= y <= height + 1 for x, y in pixels):
            raise CorrectionError("That point lies outside the picture.")
