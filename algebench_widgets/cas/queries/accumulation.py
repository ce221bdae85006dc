"""F(x), the integral of f from a fixed start to x: its value, its slope and its formula."""

from contextlib import suppress

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import compare, inside
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.integrals.measure import Absent, Measure
from algebench_widgets.cas.integrals.stretch import USUAL_EFFORT, Stretch
from algebench_widgets.cas.limits.smooth import HEADINGS
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.region import RegionQuery
from algebench_widgets.cas.unknown import NO_LIMIT_FOUND
from algebench_widgets.formula import Node
from algebench_widgets.records import Record


class Accumulated(Record, frozen=True):
    value: Measure
    # The limit of f at the moving bound. It is f's height, if f `is_continuous` there.
    slope: Measure
    is_continuous: bool
    pole: Number | None
    # It holds between the bounds, and perhaps `everywhere`.
    formula: Node | None = None
    everywhere: bool = False


class AccumulationQuery(RegionQuery[Accumulated], frozen=True):
    """The second bound is the one that moves."""

    def work(self, *, closed_forms: bool = True) -> Accumulated:
        stretch = self.stretch(closed_forms)
        f = stretch.function(self.f)
        cut = f.cut_at(self.on[1])
        headings = [heading for heading in HEADINGS if f.beside(cut, heading) is not None]

        def integral() -> Term:
            return stretch.integral(self.f) * stretch.direction

        def slope() -> Term:
            if is_continuous:
                return stretch.height(self.f, stretch.upper)
            limits = [f.limit_at(cut, heading) for heading in headings]
            if any(each.kind == "none" for each in limits):  # F may have a slope all the same
                raise Undecided(NO_LIMIT_FOUND)
            if not limits or limits[0].value is None or not limits[0].agrees(limits[-1]):
                raise Absent("no_slope", stretch.number(stretch.upper))
            return limits[0].value

        is_continuous = False
        with suppress(Undecided):
            is_continuous = bool(headings) and all(f.joins(cut, each) for each in headings)
        value = stretch.measure(integral)
        formula = self._formula(stretch, integral()) if closed_forms and value.value else None
        return Accumulated(
            value,
            stretch.measure(slope) if value.value else value,
            is_continuous,
            stretch.pole(self.f),
            formula,
            formula is not None and _is_smooth(stretch, self.f) and _is_smooth(stretch, formula),
        )

    def _formula(self, stretch: Stretch, value: Term) -> Node | None:
        """An antiderivative less its value at the start, if no break lies between the bounds."""
        # The kernel needs no rules.
        from algebench_widgets.cas.steps import checks
        from algebench_widgets.cas.steps.antiderivatives.whole import by_rules
        from algebench_widgets.cas.steps.tidying import tidy_number

        scope = stretch.scope
        with attempt(USUAL_EFFORT), suppress(ZeroDivisionError):
            if value.has_unnamed or not stretch.direction or _has_break(stretch, self.f):
                return None
            found = by_rules(scope, self.f, checks.points_within(stretch.lo, stretch.hi))
            if found is None or _has_break(stretch, found.result):
                return None
            first, last = (scope.value(found.result, x) for x in (stretch.lower, stretch.upper))
            if first and last and compare(numeric(last - first), numeric(value)) == 0:
                return scope.tree(scope.term(found.result) - scope.term(tidy_number(scope, first)))
        return None


def _has_break(stretch: Stretch, tree: Node) -> bool:
    cells = stretch.function(tree).cells
    stretch.require_charted(cells)
    return any(inside(cut.x, stretch.lo, stretch.hi) for cut, _ in stretch.approaches(cells))


def _is_smooth(stretch: Stretch, tree: Node) -> bool:
    """Whether it is one smooth term on the whole line."""
    cells = stretch.function(tree).cells
    return not cells.cuts and all(each.term and not each.doubt for each in cells.segments)
