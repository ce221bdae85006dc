"""The mean value theorem on a closed interval: its hypotheses, the chord's slope and each c."""

from functools import partial

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.features.writer import Writer, writer_for
from algebench_widgets.cas.forms.printing import to_tree
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.stretch import inner_spans, on_stretch
from algebench_widgets.cas.queries.continuity import Fault, discontinuity, roughness
from algebench_widgets.cas.queries.secant import chord_slope
from algebench_widgets.cas.queries.slope import Spot, by_name, written
from algebench_widgets.cas.query import Query
from algebench_widgets.cas.report import Interval, Number
from algebench_widgets.formula import Formula, Node, Symbol, apply
from algebench_widgets.records import Record


class Chord(Record, frozen=True):
    """`slope` is None if f is undefined at an end. Roughness is sought only if f is continuous."""

    heights: tuple[Number | None, Number | None]
    slope: Number | None
    discontinuity: Fault | None
    roughness: Fault | None


class ChordQuery(Query[Chord], frozen=True):
    formula: Formula
    values: dict[str, float]
    lo: Node
    hi: Node

    def work(self) -> Chord:
        whole = writer_for(self.formula, self.values)
        start, end = Spot(whole, self.lo), Spot(whole, self.hi)
        formula, window = on_stretch(self.formula, self.values, self.lo, self.hi)
        writer = writer_for(formula, self.values, window)
        broken = discontinuity(writer)
        return Chord(
            (written(whole, start.height), written(whole, end.height)),
            written(whole, partial(chord_slope, start, end)),
            broken,
            None if broken else roughness(writer),
        )


class Parallels(Record, frozen=True):
    """Where the tangent is parallel to the chord. Of each of the `stretches`, the middle."""

    points: tuple[Number, ...] = ()
    stretches: tuple[Interval, ...] = ()


class ParallelsQuery(Query[Parallels], frozen=True):
    """As in the theorem's proof: the places where f, less the chord, is level."""

    formula: Formula
    values: dict[str, float]
    lo: Node
    hi: Node

    def work(self) -> Parallels:
        whole = writer_for(self.formula, self.values)
        slope = chord_slope(Spot(whole, self.lo), Spot(whole, self.hi), by_name)
        if slope is None:
            return Parallels()
        line = apply("mul", to_tree(slope), Symbol(self.formula.variable))
        tilted = replace(self.formula, tree=apply("sub", self.formula.tree, line))
        formula, window = on_stretch(tilted, self.values, self.lo, self.hi)
        writer = writer_for(formula, self.values, window)
        chart = writer.function.chart(1)
        flat = [(lo, hi) for lo, segment, hi in inner_spans(chart) if segment.sign == 0]
        points = [writer.location(cut) for cut in chart.cuts[1:-1] if _is_level(writer, cut)]
        points += [writer.constant((lo.x + hi.x) / 2) for lo, hi in flat]
        return Parallels(
            tuple(sorted(points, key=lambda c: c.approx)),
            tuple(writer.interval(lo, hi, (False, False)) for lo, hi in flat),
        )


def _is_level(writer: Writer, cut: Cut) -> bool:
    if not cut.is_break:
        return True
    slope = Spot(writer, cut).slope(numeric) if cut.left.term and cut.right.term else None
    return slope is not None and sign(slope) == 0
