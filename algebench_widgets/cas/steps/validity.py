"""Where an answer that is a function holds: on which intervals, and at which of their joins."""

from collections.abc import Callable
from functools import cache
from math import factorial
from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import approx, between, compare
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.sets import runs
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Cut, bound
from algebench_widgets.cas.function.derivatives import one_sided_coefficient
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import HEADINGS, Approach
from algebench_widgets.cas.report import Interval
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Cause, SpecialPoint
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import Node, apply, number
from algebench_widgets.formula.build import TRUE

# What is special about a point, if anything, and the true value there if there is one.
Verdict = tuple[Cause, Term | None] | None

# A domain with endlessly many intervals is listed this far, as a report's is in its window.
_WINDOW = (-32.0, 32.0)
_MOST_POINTS = 4
_MOST_CELLS = 24


class Validity(NamedTuple):
    # None if the answer holds on the function's whole domain.
    domain: tuple[Interval, ...] | None = None
    points: tuple[SpecialPoint, ...] = ()
    has_more_points: bool = False


def validity(
    scope: Scope,
    tree: Node,
    answer: Node,
    holds_at: Callable[[Term], bool],
    verdict_at: Callable[[Term], Verdict],
) -> Validity:
    """Test the answer between all breaks of the function and of the answer, and at each."""
    holds_at, verdict_at = cache(holds_at), cache(verdict_at)
    # This is defined where the function is, and changes its branch wherever either does.
    defined = apply("piecewise", number(1), apply("gt", answer, answer), number(0), TRUE)
    both = apply("add", tree, defined)

    def survey(f: Function) -> tuple[set[int], dict[Cut, Verdict]]:
        cells = [(between(bound(a), bound(b)), s) for a, s, b in f.cells.spans() if s.term]
        cells.sort(key=lambda cell: abs(approx(cell[0])))
        failed = {id(segment) for x, segment in cells[:_MOST_CELLS] if not holds_at(x)}
        cuts = [cut for cut in f.cells.cuts if cut.source and cut.here.term is not None]
        return failed, {cut: verdict for cut in cuts if (verdict := verdict_at(cut.original.x))}

    f = scope.function(both)
    failed, special = survey(f)
    if not failed and not special:
        return Validity()
    is_endless = any(segment.doubt for segment in f.cells.segments)
    if is_endless:
        f = scope.function(both, _WINDOW)
        failed, special = survey(f)
    writer = Writer(f, closed_forms=True)
    found = runs(
        f.cells,
        lambda segment: segment.term is not None and id(segment) not in failed,
        lambda cut: cut.here.term is not None and cut not in special,
    )
    if not (found := [run for run in found if not run.is_point]):
        raise Undecided(NO_METHOD)
    nearest = sorted(special, key=lambda cut: abs(cut.position - 0.1))[:_MOST_POINTS]
    points = [] if failed else sorted(nearest, key=lambda cut: cut.position)
    return Validity(
        tuple(writer.interval(*run) for run in found),
        tuple(_point(writer, cut, special[cut]) for cut in points),
        bool(points) and (is_endless or len(special) > len(points)),
    )


def _point(writer: Writer, cut: Cut, verdict: Verdict) -> SpecialPoint:
    assert verdict is not None
    cause, value = verdict
    named = value if value is not None and not writer.function.values else None
    number = writer.number(value, lambda: named) if value else None
    return SpecialPoint(writer.location(cut), cause, number)


def antiderivative_verdict(scope: Scope, tree: Node, answer: Node, x: Term) -> Verdict:
    """An antiderivative must be continuous wherever the integrand is."""
    f, whole = scope.function(tree), scope.function(answer)
    if f.is_continuous(f.cut_through(x)) and not whole.is_continuous(whole.cut_through(x)):
        return "breaks", None
    return None


def derivative_verdict(scope: Scope, tree: Node, answer: Node, order: int, x: Term) -> Verdict:
    found = true_derivative(scope.function(tree), order, x)
    if isinstance(found, str):
        return found, None
    claimed = scope.value(answer, x)
    return None if claimed and compare(numeric(claimed), found) == 0 else ("exists", found)


def true_derivative(f: Function, order: int, x: Term) -> Term | Cause:
    """The derivative at a point of the domain, from its definition; or why there is none."""
    cut = f.cut_through(x)
    sides = [(numeric(t), Approach(x, h)) for h in HEADINGS if (t := f.beside(cut, h)) is not None]
    if not sides or not all(f.joins(cut, approach.heading) for _, approach in sides):
        return "jump"
    for k in range(1, order + 1):
        first, *others = slopes = [one_sided_coefficient(*side, k) for side in sides]
        if first is None or None in others:
            term, approach = sides[slopes.index(None)]
            for _ in range(k):
                term = derivative(term)
            return "steep" if limit(term, approach).infinite else "oscillation"
        if any(each and compare(each, first) for each in others):
            return "corner"
    assert first is not None
    return first * factorial(order)
