"""The result of fitting a formula to a trace."""

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.records import Record


class Fit(Record, frozen=True):
    """A formula that follows the trace. Other formulas may follow it just as well.

    The errors are distances from the trace to the formula's curve, in pixels. `window` is the
    range of x that the picture shows.
    """

    formula: str
    family: str
    typical_error: float
    largest_error: float
    paths: tuple[tuple[Pixel, ...], ...]
    window: tuple[float, float] | None = None
