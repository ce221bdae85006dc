"""Where a function fails to be continuous, or differentiable, on a closed interval."""

from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.stretch import inner_spans
from algebench_widgets.cas.queries.slope import Slopes, Spot
from algebench_widgets.cas.report import Number
from algebench_widgets.records import Record


class Fault(Record, frozen=True):
    """The first place at which a hypothesis fails. With `until`, f is undefined up to there."""

    place: Number
    slopes: Slopes
    until: Number | None = None


def discontinuity(writer: Writer) -> Fault | None:
    """The writer's function is one `on_stretch`."""
    spans = inner_spans(writer.function.cells)
    for lo, segment, hi in spans:
        if segment.term is None:
            return Fault(writer.location(lo), Slopes(None), writer.location(hi))
    for cut in writer.function.cells.cuts:
        if not (spot := Spot(writer, cut)).is_continuous():
            return Fault(writer.location(cut), spot.slopes())
    return None


def roughness(writer: Writer) -> Fault | None:
    """Strictly between the ends."""
    for cut in writer.function.cells.cuts[1:-1]:
        if (slopes := Spot(writer, cut).slopes()).slope is None:
            return Fault(writer.location(cut), slopes)
    return None
