"""The corrections that can be made. Places are pixels, so they outlast a change of scale."""

from typing import Literal

from algebench_widgets.errors import InputError
from algebench_widgets.graphs.calibration import Pixel, Point
from algebench_widgets.graphs.reading import Marker
from algebench_widgets.records import Record

AxisName = Literal["x", "y"]
AsymptoteKind = Literal["vertical", "horizontal"]
# "end" is an end of a stroke, "dot" a key point, and "curve" any other point of the trace.
HandleKind = Literal["end", "dot", "curve", "vertical", "horizontal"]


class CorrectionError(InputError):
    """A correction cannot be applied to this picture."""


class SetTick(Record, frozen=True, tag="set-tick"):
    """Neighbouring labelled ticks, or every `squares` grid lines, are `step` apart."""

    axis: AxisName
    step: float
    squares: int | None = None


class SetKnownPoints(Record, frozen=True, tag="set-known-points"):
    pixels: tuple[Pixel, Pixel]
    points: tuple[Point, Point]


class MovePoint(Record, frozen=True, tag="move-point"):
    kind: HandleKind
    at: Pixel
    to: Pixel


class SetMarker(Record, frozen=True, tag="set-marker"):
    at: Pixel
    marker: Marker


class AddMark(Record, frozen=True, tag="add-mark"):
    kind: Literal["dot", "hole", "vertical", "horizontal"]
    at: Pixel


class RemoveMark(Record, frozen=True, tag="remove-mark"):
    kind: Literal["dot", "hole", "vertical", "horizontal"]
    at: Pixel


class ClearAsymptotes(Record, frozen=True, tag="clear-asymptotes"):
    """There are none of this kind."""

    kind: AsymptoteKind


class PickCurve(Record, frozen=True, tag="pick-curve"):
    index: int


class TreatAsGraph(Record, frozen=True, tag="treat-as-graph"):
    """Overrules "not a graph"."""


class Vouch(Record, frozen=True, tag="vouch"):
    """The user has checked a doubtful overlay against the picture."""


CurveEdit = MovePoint | SetMarker | AddMark | RemoveMark | ClearAsymptotes
Correction = SetTick | SetKnownPoints | CurveEdit | PickCurve | TreatAsGraph | Vouch
