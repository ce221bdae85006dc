"""Test a step apart from the rule that made it.

The rules work by algebra. The checks take only the trees that will be shown, read them as the
analysis reads any formula, and compare values and slopes by ball arithmetic, to 19 digits or
more, at points in every interval between the function's breaks.
"""

from collections.abc import Callable, Iterable, Sequence
from math import factorial

from flint import arb, ctx

from algebench_widgets.cas.algebra.balls import enclose, taylor
from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.signs import approx, between, exact, inside, rough
from algebench_widgets.cas.algebra.terms import ZERO, Term, make
from algebench_widgets.cas.function.chart import bound
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.steps.derivation import hole
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.formula import Node

Points = tuple[Term, ...]
# A number at a point. It is not finite where it is undefined.
Measure = Callable[[Term], arb]

_PRECISIONS = (192, 1024)
_TOLERANCE = 2.0**-64
_FEWEST_POINTS, _MOST_CELLS = 3, 10


def sample_points(scope: Scope, tree: Node, most: int = _MOST_CELLS) -> Points:
    """Unremarkable points of a tree's domain, one from each interval between its breaks."""
    cells = [
        (bound(lo), bound(hi))
        for lo, segment, hi in scope.function(tree).cells.spans()
        if segment.term is not None and not segment.doubt
    ]
    cells.sort(key=lambda cell: abs(approx(between(*cell)) - 0.1))
    points = [between(*cell) for cell in cells[:most]]
    # Many a slip holds for x > 0 alone, so a cell around 0 gets a point on each side.
    points += [between(lo, ZERO) for lo, hi in cells if inside(ZERO, lo, hi)]
    if len(points) < _FEWEST_POINTS:
        points += [x for cell in cells for x in points_within(*cell)[1:]]
    return tuple(points)


def points_within(lo: Term | None, hi: Term | None) -> Points:
    middle = between(lo, hi)
    return (
        middle,
        between(middle, hi),
        between(lo, middle if lo is not None else min(middle, ZERO, key=approx)),
    )


def rounded(point: Term) -> Term:
    """A fraction close to a point, which is quicker to work with."""
    return exact(rough(point))


def value(scope: Scope, tree: Node, order: int = 0) -> Measure:
    """The tree's value, or its derivative of this order."""

    def measure(x: Term) -> arb:
        term = scope.near(tree, x)
        if term is None:
            return arb.nan()
        if order:
            return taylor(term, enclose(x), order + 1)[order] * factorial(order)
        return enclose(term, enclose(x))

    return measure


def with_holes(scope: Scope, outcome: Node, parts: Sequence[Measure], order: int = 0) -> Measure:
    """An outcome A + B·hole + ..., where each part measures what stands in its hole.

    With `order` 1 this is the outcome's slope, and the parts are slopes too.
    """
    holes = {hole(i).name: make("param", data=hole(i).name) for i in range(len(parts))}

    def measure(x: Term) -> arb:
        term = scope.branch(outcome, AtPoint(x), **holes)
        if term is None:
            return arb.nan()
        at = enclose(x)
        result = taylor(numeric(term), at, 2)[1] if order else enclose(numeric(term), at)
        for each, part in zip(holes.values(), parts, strict=True):
            weight = numeric(derivative(term, each))
            if order and weight.has_x:  # only a constant can be taken out of an integral
                return arb.nan()
            if not (size := enclose(weight, at)).is_zero():
                result += size * part(x)
        return result

    return measure


def agree(left: Measure, right: Measure, points: Iterable[Term]) -> bool:
    """Whether the two are defined and equal at every point, of which there must be one."""
    verdicts = (_agree_at(left, right, x) for x in points)
    return next(verdicts, False) and all(verdicts)


def _agree_at(left: Measure, right: Measure, x: Term) -> bool:
    for precision in _PRECISIONS:
        with ctx.workprec(precision):
            a, b = left(x), right(x)
            if not (a - b).contains(0):
                return False
            size = arb(1) if a.contains(0) else abs(a)
            if (a - b).is_finite() and (a - b).rad() < size * _TOLERANCE:
                return True
    return False


def same_values(scope: Scope, first: Node, second: Node, points: Iterable[Term]) -> bool:
    return agree(value(scope, first), value(scope, second), points)


def is_slope_of(scope: Scope, slope: Node, tree: Node, points: Iterable[Term]) -> bool:
    return agree(value(scope, slope), value(scope, tree, 1), points)
