"""The length of a graph, beside that of a polyline on it; and the surface that it sweeps out."""

from contextlib import suppress
from itertools import pairwise

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import unnamed
from algebench_widgets.cas.algebra.terms import Term, total
from algebench_widgets.cas.integrals.measure import Absent, Measure
from algebench_widgets.cas.integrals.revolution import Line, fold_of
from algebench_widgets.cas.integrals.stretch import USUAL_EFFORT, Stretch
from algebench_widgets.cas.number import Number
from algebench_widgets.cas.queries.region import RegionQuery, difference, gap_between
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import (
    Node,
    Operation,
    Symbol,
    apply,
    bottom_up,
    derivative,
    simplified,
    split_restriction,
    symbols_of,
)
from algebench_widgets.formula.build import ONE, PI, TWO, is_a
from algebench_widgets.formula.problems import Definite
from algebench_widgets.formula.walk import size_of
from algebench_widgets.records import Record

# More chords than this have no closed form worth reading.
_MOST_NAMED = 8
# In nodes. A larger root almost never has a closed form, and the search for one is slow.
_LARGEST_TRIED = 32
_CASES: tuple[Operation, ...] = ("piecewise", "abs", "sign", "floor", "ceil", "mod", "min", "max")


class Length(Record, frozen=True):
    """A jump adds nothing to the `length`, which is the `integral`. A chord does cross it."""

    length: Measure
    polyline: Measure
    slope: Node
    integral: Definite
    jump: Number | None


class LengthQuery(RegionQuery[Length], frozen=True):
    count: int

    def work(self, *, closed_forms: bool = True) -> Length:
        stretch, slope = self.stretch(closed_forms), _slope(self.f, self.variable)
        element = _element(stretch, slope)

        def length() -> Term:
            stretch.require_real(self.f)
            if pole := stretch.pole(self.f):
                raise Absent("endless", pole)
            return _along(stretch, self.f, element)

        def polyline() -> Term:
            if absence := whole.absence:
                raise Absent(absence.lack, absence.place)
            width = (stretch.upper - stretch.lower) / self.count
            edges = (stretch.lower + width * i for i in range(self.count + 1))
            rises = (b - a for a, b in pairwise(stretch.height(self.f, x) for x in edges))
            squares = (width**2 + rise**2 for rise in rises)
            if self.count > _MOST_NAMED and stretch.direction:
                squares = (unnamed(numeric(square)) for square in squares)
            return total(square ** fmpq(1, 2) for square in squares)

        whole, jump = stretch.measure(length), None
        with suppress(Undecided):
            jump = stretch.jump(self.f)
        return Length(whole, stretch.measure(polyline), slope, stretch.problem(element), jump)


class SurfaceQuery(RegionQuery[Measure], frozen=True):
    """The area that the graph of f sweeps out about a line: no end caps, and no part twice."""

    line: Line

    def work(self, *, closed_forms: bool = True) -> Measure:
        stretch = self.stretch(closed_forms)

        def surface() -> Term:
            stretch.require_real(self.f)
            side = self._swept(stretch)
            point = Symbol(self.variable) if self.line.is_upright else self.f
            radius = gap_between(side, point, self.line.at)
            element = _element(side, _slope(self.f, self.variable), radius)
            return _along(side, self.f, apply("mul", TWO, PI, element))

        return stretch.measure(surface)

    def _swept(self, stretch: Stretch) -> Stretch:
        """A graph that is its own mirror image sweeps out the whole surface with one side."""
        if (fold := fold_of(stretch, self.line)) is None:
            return stretch
        signs = fold.short.signs(difference(self.f, fold.mirrored(self.f)))
        if signs is None or (0 in signs and len(signs) > 1):
            raise Undecided(NO_METHOD)
        return fold.long if 0 in signs else stretch


def _slope(f: Node, variable: str) -> Node:
    return split_restriction(derivative(f, variable))[0]


def _along(stretch: Stretch, f: Node, element: Node) -> Term:
    """With no width, the slope need not exist."""
    effort = USUAL_EFFORT * (size_of(element) <= _LARGEST_TRIED)
    return stretch.integral(element if stretch.direction else f, effort)


def _element(stretch: Stretch, slope: Node, radius: Node | None = None) -> Node:
    """√(1 + f′²), times any radius, in the shortest form that is found."""
    radicand = apply("add", ONE, apply("pow", slope, TWO))
    root = _root(stretch, _neatest(stretch, radicand))
    if radius is None:
        return root
    square = apply("mul", apply("pow", radius, TWO), radicand)
    return min(apply("mul", radius, root), _root(stretch, _neatest(stretch, square)), key=size_of)


def _root(stretch: Stretch, radicand: Node) -> Node:
    root = apply("sqrt", radicand)
    return root if stretch.scope.variable in symbols_of(root) else simplified(root)


def _neatest(stretch: Stretch, tree: Node) -> Node:
    """1 + (x/√(1 - x²))² as 1/(1 - x²), whose root the rules can integrate."""
    # The kernel needs no rules.
    from algebench_widgets.cas.steps import checks
    from algebench_widgets.cas.steps.tidying import derivative_forms

    scope = stretch.scope
    if stretch.direction and not any(is_a(part, *_CASES) for part in bottom_up(tree)):
        with suppress(Undecided, ZeroDivisionError):
            forms = map(scope.tree, derivative_forms(scope, scope.term(tree), as_fraction=True))
            best = min(tree, *forms, key=size_of)
            if checks.same_values(scope, tree, best, checks.points_within(stretch.lo, stretch.hi)):
                return best
    return tree
