"""One formula at one set of values: its branches, and the signs of its derivatives."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Literal

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import at, derivative, numeric
from algebench_widgets.cas.algebra.cycles import common_period, keep_their_ratios
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.rings import factored
from algebench_widgets.cas.algebra.signs import Bound, approx, between, sign
from algebench_widgets.cas.algebra.terms import Term, X, make
from algebench_widgets.cas.function.branch import Branch, Place, Undefined
from algebench_widgets.cas.function.chart import Chart, Cut, Segment, bound, partition, tile
from algebench_widgets.cas.function.periods import (
    LONGEST_WAVE,
    MOST_HALF_WAVES,
    Drift,
    Range,
    Waves,
    drift,
    padded,
)
from algebench_widgets.cas.function.places import Anywhere, AtPoint, Changes, OnApproach, OnInterval
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, Tendency
from algebench_widgets.cas.roots.reach import Reach
from algebench_widgets.cas.roots.solve import roots
from algebench_widgets.cas.unknown import BEYOND_REACH, Unknown
from algebench_widgets.formula import Formula, Node

# Where the one period that is searched begins, as a share of the period.
_PERIOD_START = fmpq(-431, 1009)
# A window that holds more gets only the periods nearest to zero.
_MOST_COPIED_HALF_WAVES = 2000


def as_rational(value: float) -> fmpq:
    """The number that a float was meant to be: 9.8 is 49/5, and 0.3333333333333333 is 1/3."""
    simple = Fraction(value).limit_denominator(1000)
    meant = simple if float(simple) == value and abs(value) < 1e6 else Fraction(repr(value))
    return fmpq(*meant.as_integer_ratio())


class Function:
    """Its `cells` are the intervals between breaks, and `chart(n)` cuts them at the roots of f⁽ⁿ⁾.

    A `heading` is the way that x moves: 1 is rightwards, and so comes from the left.
    """

    def __init__(self, formula: Formula, values: Mapping[str, float], window: Range | None) -> None:
        self.formula, self.values, self.window = formula, values, window
        self._symbols = {
            name: make("param", number=as_rational(value), data=name)
            for name, value in values.items()
        } | {formula.variable: X}
        # Every term whose sign has chosen a branch.
        self.guards: set[Term] = set()
        self._charts: dict[int, Chart] = {}
        self._copies: dict[int, Chart] = {}

    def branch(self, place: Place) -> Term | None:
        """What f equals at a place; None outside the domain."""
        reader = Branch(self._symbols, place)
        try:
            return reader.read(self.formula.tree)
        except Undefined:
            return None
        finally:
            self.guards |= reader.guards

    def sketch(self, node: Node) -> Term:
        """A part of the tree with every sign taken as positive: exact only for a constant."""
        return Branch(self._symbols, Anywhere()).read(node)

    def constant(self, node: Node) -> Term:
        """A tree in the parameters alone, such as the place that a query asks about."""
        with suppress(Undefined):
            if not (term := self.sketch(node)).has_x:
                return term
        raise Undecided(Unknown("no_such_point"))

    def cut_at(self, place: Node) -> Cut:
        """A cut at any point, made without charting the rest of the line."""
        return self.cut_through(self.constant(place))

    def cut_through(self, x: Term) -> Cut:
        unsearched = Segment(doubt=BEYOND_REACH)
        return replace(self._break(numeric(x), X - x), left=unsearched, right=unsearched)

    def value_at(self, x: Term) -> Term | None:
        term = self.branch(AtPoint(x))
        return None if term is None else at(term, x)

    @cached_property
    def drift(self) -> Drift | None:
        return drift(self.formula.tree, self.formula.variable, self.sketch)

    @cached_property
    def waves(self) -> Waves:
        return Waves(self.formula.tree, self.sketch)

    @cached_property
    def period(self) -> Term | None:
        """A period that the tree makes plain, which need not be the shortest."""
        if self.drift is None or not self.drift.periods or sign(self.drift.slope):
            return None
        return common_period(self.drift.periods)

    @cached_property
    def is_steady(self) -> bool:
        """Whether `period` is still a period when the parameters change."""
        return self.drift is not None and keep_their_ratios(self.drift.periods)

    @cached_property
    def repeats(self) -> bool:
        """Whether one period is searched, and then copied."""
        if self.period is None or not 1 / LONGEST_WAVE < approx(self.period) < LONGEST_WAVE:
            return False
        return self.waves.half_waves(0, approx(self.period)) <= MOST_HALF_WAVES

    @cached_property
    def reach(self) -> Reach:
        if self.period is None or not self.repeats:
            return Reach(*self.waves.reach(self.window), self.window)
        start = approx(self.period * _PERIOD_START)
        return Reach(*padded(start, start + approx(self.period)))

    def _copied(self, chart: Chart) -> Chart:
        if self.period is None or not self.repeats:
            return chart
        length = approx(self.period)
        waves = max(self.waves.half_waves(0, length), 1)
        lo, hi = usual = (-2 * length, 2 * length) if waves < 60 else (-length, length)
        if self.window is not None:
            lo, hi = min(self.window[0], lo), max(self.window[1], hi)
            if hi - lo > self.window[1] - self.window[0] + 8 * length:
                lo, hi = self.window[0] - length, self.window[1] + length
            if (hi - lo) / length * waves > _MOST_COPIED_HALF_WAVES:
                centre = min(max(0.0, lo), hi)
                lo, hi = centre + usual[0], centre + usual[1]
        period = numeric(self.period)
        return tile(chart, period * _PERIOD_START, period, padded(lo, hi))

    @cached_property
    def searched_cells(self) -> Chart:
        cuts, segments = self._cells_between(None, None, frozenset())
        joints = zip(segments, cuts, segments[1:], strict=False)
        return Chart(
            [replace(cut, left=left, right=right) for left, cut, right in joints], segments
        )

    @cached_property
    def cells(self) -> Chart:
        """The line, cut wherever the formula changes branch."""
        return self._copied(self.searched_cells)

    @property
    def is_charted(self) -> bool:
        """Whether the cells are known on the whole line, or on a whole period."""
        segments = self.cells.segments
        return not any(each.doubt for each in (segments[1:-1] if self.repeats else segments))

    def _cells_between(self, lo: Bound, hi: Bound, root_free: frozenset[Term]) -> Chart:
        try:
            return Chart([], [Segment(self.branch(OnInterval(lo, hi, self.reach, root_free)))])
        except Undecided as error:
            return Chart([], [Segment(doubt=error.unknown)])
        except Changes as changes:
            guard, parts = changes.guard, partition(changes.found, lo, hi)
        chart, known = Chart([], []), False
        for a, b, doubt in parts:
            if a is not lo and a is not None:
                chart.cuts.append(self._break(a, guard) if known and not doubt else Cut(a))
            inner = (
                Chart([], [Segment(doubt=doubt)])
                if doubt
                else self._cells_between(a, b, root_free | {guard})
            )
            chart.cuts.extend(inner.cuts)
            chart.segments.extend(inner.segments)
            known = not doubt
        return chart

    def _break(self, x: Term, source: Term) -> Cut:
        try:
            here = Segment(self.branch(AtPoint(x)))
        except Undecided as error:
            here = Segment(doubt=error.unknown)
        return Cut(x, source, here, is_break=True)

    def chart(self, order: int) -> Chart:
        """The cells, cut again wherever the derivative of this order is zero."""
        if order not in self._copies:
            self._copies[order] = self._copied(self.searched_chart(order))
        return self._copies[order]

    def searched_chart(self, order: int) -> Chart:
        if order not in self._charts:
            chart = Chart([], [])
            for lo, cell, hi in self.searched_cells.spans():
                self._chart_cell(chart, cell, order, bound(lo), bound(hi))
                chart.cuts.extend([hi] if hi else [])
            self._charts[order] = chart
        return self._charts[order]

    def _chart_cell(self, chart: Chart, cell: Segment, order: int, lo: Bound, hi: Bound) -> None:
        if cell.term is None:
            chart.segments.append(cell)
            return
        source, term = cell.term, numeric(cell.term)
        for _ in range(order):
            source, term = derivative(source), derivative(term)
        known = False
        for a, b, doubt in partition(roots(term, lo, hi, self.reach), lo, hi):
            if a is not lo and a is not None:
                chart.cuts.append(
                    Cut(a, source, cell, cell, cell) if known and not doubt else Cut(a)
                )
            known = not doubt
            try:
                side = None if doubt else sign(factored(term), between(a, b))
                chart.segments.append(Segment(cell.term, side, doubt))
            except Undecided as error:
                chart.segments.append(Segment(cell.term, doubt=error.unknown))

    def beside(self, cut: Cut, heading: Literal[-1, 1]) -> Term | None:
        """What f equals as x heads this way into a cut; None outside the domain."""
        cut = cut.original
        segment = cut.left if heading > 0 else cut.right
        return self.branch(OnApproach(Approach(cut.x, heading))) if segment.doubt else segment.term

    def limit_at(self, cut: Cut, heading: Literal[-1, 1], order: int = 0) -> Tendency:
        term = self.beside(cut, heading)
        if term is None:
            return Tendency("outside_domain")
        term = numeric(term)
        for _ in range(order):
            term = derivative(term)
        return limit(term, Approach(cut.original.x, heading))

    def value_on(self, cut: Cut) -> Term | None:
        """f at a cut, as a number; None outside the domain."""
        if cut.here.doubt:
            raise Undecided(cut.here.doubt)
        return None if cut.here.term is None else at(numeric(cut.here.term), cut.original.x)

    def joins(self, cut: Cut, heading: Literal[-1, 1]) -> bool:
        """Whether f is continuous at a cut from one side."""
        if not cut.is_break:
            return True
        value = self.value_on(cut)
        return value is not None and self.limit_at(cut, heading).agrees(Tendency("finite", value))

    def is_continuous(self, cut: Cut) -> bool:
        return self.joins(cut, 1) and self.joins(cut, -1)

    def far(self, heading: Literal[-1, 1]) -> Term | None:
        """What f equals towards an infinity; None outside the domain."""
        return self.branch(OnApproach(Approach(None, heading)))
