"""Functions between two bounds: their integrals, their breaks and their signs."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Literal

from flint import arb

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt, remembered
from algebench_widgets.cas.algebra.signs import Sign, compare, exact, unnamed
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Chart, Cut, Segment
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.integrals.improper import Divergence, integral
from algebench_widgets.cas.integrals.measure import Absent, Measure
from algebench_widgets.cas.integrals.pieces import window_for
from algebench_widgets.cas.limits.smooth import HEADINGS
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.slope import LONGEST_RESULT
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.formula import Node, number
from algebench_widgets.formula.problems import Definite

# The ticks that the search for one closed form may take. A textbook's takes under half of these.
USUAL_EFFORT = 6000
# A sum of more unlike terms than this has no readable form.
_MOST_TERMS = 16


class Stretch:
    """From `lower` to `upper`, which may run backwards. `lo` and `hi` are their values in order.

    Terms keep the parameters' names. Without `closed_forms`, every result is a bare decimal.
    """

    def __init__(
        self, variable: str, values: Mapping[str, float], on: tuple[Node, Node], closed_forms: bool
    ) -> None:
        self.scope = _scope(variable, tuple(values.items()))
        self.closed_forms = closed_forms
        self.on = on
        self.lower, self.upper = map(self.constant, on)
        self.direction = compare(numeric(self.upper), numeric(self.lower))
        self.ordered = on if self.direction >= 0 else (on[1], on[0])
        self.lo, self.hi = (numeric(self.constant(end)) for end in self.ordered)

    def between(self, lower: Node, upper: Node) -> "Stretch":
        scope = self.scope
        return Stretch(scope.variable, scope.values, (lower, upper), self.closed_forms)

    def problem(self, tree: Node) -> Definite:
        """The integral from `lo` to `hi`."""
        return Definite(tree, self.scope.variable, *self.ordered)

    def constant(self, tree: Node) -> Term:
        return self.scope.constant(tree)

    def function(self, tree: Node) -> Function:
        return self.scope.function(tree, window_for(self.lo, self.hi))

    def writer(self, tree: Node) -> Writer:
        return Writer(self.function(tree), closed_forms=self.closed_forms)

    def number(self, term: Term) -> Number:
        form = term if len(term.args) <= _MOST_TERMS else None
        return self.writer(number(0)).number(numeric(term), lambda: form, LONGEST_RESULT)

    def measure(self, work: Callable[[], Term]) -> Measure:
        try:
            return Measure(self.number(work()))
        except Absent as error:
            return Measure(absence=error.absence)
        except Undecided as error:
            return Measure(unknown=error.unknown)

    def height(self, tree: Node, x: Term) -> Term:
        """Raises Absent outside the domain."""
        if (value := self.scope.value(tree, x)) is None:
            raise Absent("undefined", self.number(x))
        return value

    def integral(self, tree: Node, effort: int = USUAL_EFFORT) -> Term:
        """From `lo` to `hi`. Raises Absent if it does not exist, and Undecided if that is open."""
        self.require_real(tree)
        if self.direction == 0:
            return ZERO
        if self.closed_forms and (form := _closed_form(self.scope, self.problem(tree), effort)):
            return form
        ball = _ball(self.function(tree), self.lo, self.hi)
        if isinstance(ball, Divergence):
            raise Absent("diverges", self._named(tree, ball.approach.point))
        return unnamed(ZERO if ball.contains(0) else exact(ball))

    def require_real(self, tree: Node) -> None:
        """Raises Absent unless the tree has values all along, but for isolated points."""
        if self.direction == 0:
            self.height(tree, self.lower)
        elif any(not (s.term or s.doubt) for s in self._segments(self.function(tree).cells)):
            raise Absent("not_real")

    def pole(self, tree: Node) -> Number | None:
        """The first place at which the tree is seen to be unbounded."""
        f = self.function(tree)
        for cut, heading in self.approaches(f.cells):
            with suppress(Undecided):
                if f.limit_at(cut, heading).infinite:
                    return self.writer(tree).location(cut)
        return None

    def jump(self, tree: Node) -> Number | None:
        """The first place inside at which the two one-sided limits differ."""
        f = self.function(tree)
        for cut in self._cuts(f.cells):
            is_inside = compare(self.lo, cut.x) and compare(cut.x, self.hi)
            if is_inside and not f.limit_at(cut, 1).agrees(f.limit_at(cut, -1)):
                return self.writer(tree).location(cut)
        return None

    def signs(self, tree: Node, order: int = 0) -> set[Sign] | None:
        """Those that a derivative takes between its zeros and breaks. None if that is unknown."""
        with suppress(Undecided):
            found = [each.sign for each in self._segments(self.function(tree).chart(order))]
            if None not in found:
                return {side for side in found if side is not None}
        return None

    def steady_sign(self, tree: Node, order: Literal[1, 2]) -> Sign | None:
        """The one sign of f′ or f″, where f is unbroken enough for that to tell its shape."""
        f, signs = self.function(tree), self.signs(tree, order)
        with suppress(Undecided):
            ways = list(self.approaches(f.cells))
            has_joint = any(compare(self.lo, c.x) and compare(c.x, self.hi) for c, _ in ways)
            is_whole = all(f.joins(*way) for way in ways) and not (order == 2 and has_joint)
            if is_whole and signs and len(signs) == 1:
                return signs.pop()
        return None

    def approaches(self, chart: Chart) -> Iterator[tuple[Cut, Literal[-1, 1]]]:
        """Each cut, ends included, with each heading on which it is reached from inside."""
        for cut in self._cuts(chart):
            ends = {1: self.lo, -1: self.hi}
            yield from ((cut, heading) for heading in HEADINGS if compare(cut.x, ends[heading]))

    def require_charted(self, chart: Chart) -> None:
        for segment in self._segments(chart):
            if segment.doubt:
                raise Undecided(segment.doubt)

    def _named(self, tree: Node, x: Term | None) -> Number | None:
        cuts = self._cuts(self.function(tree).cells)
        cut = next((cut for cut in cuts if x is not None and compare(cut.x, x) == 0), None)
        return self.writer(tree).location(cut) if cut else None

    def _cuts(self, chart: Chart) -> Iterator[Cut]:
        for cut in chart.cuts:
            if cut.source and compare(self.lo, cut.x) <= 0 <= compare(self.hi, cut.x):
                yield cut

    def _segments(self, chart: Chart) -> Iterator[Segment]:
        for start, segment, stop in chart.spans():
            starts_before = start is None or compare(start.x, self.hi) < 0
            if starts_before and (stop is None or compare(self.lo, stop.x) < 0):
                yield segment


@remembered
def _scope(variable: str, values: tuple[tuple[str, float], ...]) -> Scope:
    return Scope(variable, dict(values))


@remembered
def _ball(f: Function, lo: Term, hi: Term) -> arb | Divergence:
    return integral(f, lo, hi)


@remembered
def _closed_form(scope: Scope, problem: Definite, effort: int) -> Term | None:
    # The kernel needs no rules.
    from algebench_widgets.cas.steps.antiderivatives.whole import by_rules
    from algebench_widgets.cas.steps.definite import Integrator

    with attempt(effort), suppress(ZeroDivisionError):
        found = Integrator(scope, by_rules).derive(problem).value
        return found.value if found else None
    return None
