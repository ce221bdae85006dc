"""What was found in a picture, in pixels: slow to measure, and independent of any scale."""

from typing import Literal

from algebench_widgets.graphs.calibration import Calibration, Pixel
from algebench_widgets.records import Record

# How a stretch of curve ends: "edge" runs off the frame, and "plain" just stops.
Marker = Literal["open", "closed", "arrow", "edge", "plain"]
DoubtAbout = Literal["x", "y", "curve", "vertical", "horizontal", "end", "dot", "trace"]


class Stroke(Record, frozen=True):
    """An unbroken stretch of a curve, from left to right. A hole splits a stroke in two.

    The first and last points are the centre of a dot or the tip of an arrow, where there is one.
    A marker is None where it could not be told.
    """

    points: tuple[Pixel, ...]
    start: Marker | None
    end: Marker | None


class Doubt(Record, frozen=True):
    """A reason to distrust one part of a reading: an axis's scale, the whole curve, the asymptotes
    that run one way, or the end, dot or stretch of the trace that lies `at` a pixel."""

    about: DoubtAbout
    factor: float  # the confidence of that part is multiplied by it
    note: str
    at: Pixel | None = None


class TracedCurve(Record, frozen=True):
    """The strokes that make up one function, from left to right, and what is marked on them."""

    strokes: tuple[Stroke, ...]
    key_points: tuple[Pixel, ...] = ()
    # Each asymptote is given by a pixel on it. None means that the picture does not settle it.
    vertical_asymptotes: tuple[Pixel, ...] | None = ()
    horizontal_asymptotes: tuple[Pixel, ...] | None = ()
    colour: str = "#000000"
    thickness: float = 2.0
    confidence: float = 1.0  # in the curve as a whole, before `doubts`
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


class Ruler(Record, frozen=True):
    """What is drawn along one axis, labelled or not, in upright pixels."""

    zero: float | None = None  # where the other axis crosses this one
    grid_pitch: float | None = None  # between grid lines, or between tick marks without a grid
    tick_pitch: float | None = None  # between labelled ticks


class Reading(Record, frozen=True):
    """Everything measured in one picture. `derive_evidence` turns it into `Evidence`."""

    size: tuple[int, int]  # width and height
    refusal: str | None = None  # why this is not a graph; what was found is kept all the same
    curves: tuple[TracedCurve, ...] = ()  # the most prominent first
    calibration: Calibration = Calibration()  # as the tick labels give it
    x_ruler: Ruler = Ruler()
    y_ruler: Ruler = Ruler()
    frame: tuple[float, float, float, float] | None = None  # upright left, top, right, bottom
    precision: float = 1.0  # how many pixels a measured position may be out by
    scale_confidence: float = 1.0  # in `calibration` as a whole, before `scale_doubts`
    scale_notes: tuple[str, ...] = ()
    scale_doubts: tuple[Doubt, ...] = ()
    refusal_confidence: float = 0.9
    # The `image.Warp` of a picture that had to be straightened. Pixels are those of the result.
    straightening: tuple[float, ...] | None = None
