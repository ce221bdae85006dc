"""The signed and the total area of a region, the average height, and the centroid."""

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.integrals.measure import Absent, Measure
from algebench_widgets.cas.integrals.stretch import USUAL_EFFORT
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.region import RegionQuery, difference, gap_between
from algebench_widgets.formula import Node, Symbol, apply, number
from algebench_widgets.records import Record


class Area(Record, frozen=True):
    """`integral` is that of f - g, and `area` that of `gap`, from left to right."""

    integral: Measure
    area: Measure
    average: Measure
    # About the y axis and the x axis.
    arms: tuple[Node, Node]
    moments: tuple[Measure, Measure]
    centroid: tuple[Measure, Measure]
    gap: Node
    # The signs that f - g takes, if they are known.
    signs: tuple[int, ...] | None
    pole: Number | None


class AreaQuery(RegionQuery[Area], frozen=True):
    def work(self, *, closed_forms: bool = True) -> Area:
        stretch, height = self.stretch(closed_forms), difference(self.f, self.g)
        gap, signs = gap_between(stretch, self.f, self.g), stretch.signs(height)
        both = self.f if self.g == number(0) else apply("add", self.f, self.g)
        across, up = Symbol(self.variable), apply("div", both, number(2))

        def average() -> Term:
            if stretch.direction == 0:
                raise Absent("no_width")
            return stretch.integral(height) * stretch.direction / (stretch.upper - stretch.lower)

        def weighted(arm: Node) -> Term:
            return stretch.integral(apply("mul", arm, gap), USUAL_EFFORT // 3)

        def moment(arm: Node) -> Measure:
            return stretch.measure(lambda: weighted(arm))

        def mean(arm: Node) -> Term:
            area = stretch.integral(gap)
            if sign(numeric(area)) == 0:
                raise Absent("no_area")
            if moment(arm).absence:
                raise Absent("no_moment")
            return weighted(arm) / area

        return Area(
            stretch.measure(lambda: stretch.integral(height) * stretch.direction),
            stretch.measure(lambda: stretch.integral(gap)),
            stretch.measure(average),
            (across, up),
            (moment(across), moment(up)),
            (stretch.measure(lambda: mean(across)), stretch.measure(lambda: mean(up))),
            gap,
            None if signs is None else tuple(sorted(signs - {0})),
            stretch.pole(height),
        )
