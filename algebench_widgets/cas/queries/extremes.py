"""The absolute maximum and minimum on a closed interval, and the candidates for them."""

from typing import Literal

from algebench_widgets.cas.algebra.calculus import at, numeric
from algebench_widgets.cas.algebra.signs import compare, sign
from algebench_widgets.cas.features.images import Level, images_of, joined
from algebench_widgets.cas.features.value_range import level_number
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.stretch import inner_spans, on_stretch
from algebench_widgets.cas.queries.continuity import Fault, discontinuity
from algebench_widgets.cas.queries.slope import Spot, written
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Interval, Number
from algebench_widgets.formula import Formula, Node
from algebench_widgets.records import Record

# An end of the interval or of the domain; f′ = 0; no f′; not continuous.
Role = Literal["end", "level", "no_slope", "break"]


class Candidate(Record, frozen=True):
    location: Number
    value: Number
    role: Role


class Extreme(Record, frozen=True):
    """The greatest or least height, which is None if there is no bound.

    If it is `reached`, that is at `locations`, and all along any `stretches`, where one location
    stands for each. If not, the curve approaches it `near` a place.
    """

    value: Number | None
    reached: bool
    locations: tuple[Number, ...] = ()
    stretches: tuple[Interval, ...] = ()
    near: Number | None = None


class Extremes(Record, frozen=True):
    """`maximum` and `minimum` are None where f is defined nowhere on the interval."""

    candidates: tuple[Candidate, ...]
    maximum: Extreme | None
    minimum: Extreme | None
    discontinuity: Fault | None


class ExtremesQuery(Query[Extremes], frozen=True):
    formula: Formula
    values: dict[str, float]
    lo: Node
    hi: Node

    def work(self) -> Extremes:
        formula, window = on_stretch(self.formula, self.values, self.lo, self.hi)
        writer = writer_for(formula, self.values, window)
        chart = writer.function.chart(1)
        inner_spans(chart)
        candidates = tuple(filter(None, (_candidate(writer, cut) for cut in chart.cuts)))
        union = joined(images_of(writer.function))
        top = _extreme(writer, union[-1][1]) if union else None
        bottom = _extreme(writer, union[0][0]) if union else None
        return Extremes(candidates, top, bottom, discontinuity(writer))


def _candidate(writer: Writer, cut: Cut) -> Candidate | None:
    spot = Spot(writer, cut)
    value = written(writer, spot.height)
    role = _role(spot) if value else None
    return Candidate(writer.location(cut), value, role) if value and role else None


def _role(spot: Spot) -> Role | None:
    if not spot.cut.is_break:
        return "level"
    if None in (spot.cut.left.term, spot.cut.right.term):
        return "end"
    if not spot.is_continuous():
        return "break"
    slope = spot.slope(numeric)
    return "no_slope" if slope is None else None if sign(slope) else "level"


def _extreme(writer: Writer, level: Level) -> Extreme:
    f, height = writer.function, level.height.value
    if height is None or not level.reached:
        near = writer.location(level.cut) if level.cut else None
        return Extreme(level_number(writer, level), reached=False, near=near)

    def is_at(cut: Cut) -> bool:
        value = f.value_on(cut)
        return value is not None and compare(value, height) == 0

    cuts = [cut for cut in f.chart(1).cuts if is_at(cut)]
    locations, stretches = [writer.location(cut) for cut in cuts], []
    for lo, segment, hi in inner_spans(f.chart(1)):
        middle = (lo.x + hi.x) / 2
        flat = segment.term if segment.sign == 0 else None
        if flat and compare(at(numeric(flat), middle), height) == 0:
            stretches.append(writer.interval(lo, hi, (lo in cuts, hi in cuts)))
            if lo not in cuts and hi not in cuts:
                locations.append(writer.constant(middle))
    value = written(writer, Spot(writer, cuts[0]).height) if cuts else level_number(writer, level)
    locations.sort(key=lambda x: x.approx)
    return Extreme(value, True, tuple(locations), tuple(stretches))
