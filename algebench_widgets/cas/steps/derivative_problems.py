"""A derivative of any order, of a formula or an integral, and perhaps at a point."""

from contextlib import suppress

from flint import arb, ctx, fmpq
from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import at
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import compare
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.integrals.improper import Divergence, integral
from algebench_widgets.cas.integrals.pieces import window_for
from algebench_widgets.cas.integrals.quadrature import quadrature
from algebench_widgets.cas.steps import checks
from algebench_widgets.cas.steps.derivation import Derivation, Move, filled, hole
from algebench_widgets.cas.steps.derivatives import differentiate, tidied
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.cas.unknown import NO_METHOD, Unknown
from algebench_widgets.formula import Node, Symbol, apply, number, substitute
from algebench_widgets.formula.algebra.structure import mentions, product, total
from algebench_widgets.formula.problems import Antiderivative, Definite, Derivative

# Half the width of the difference quotient that checks the fundamental theorem, and its error.
_STEP, _ERROR = fmpq(1, 2**24), 2.0**-30


def derivative_of(scope: Scope, problem: Derivative) -> Derivation:
    """The formula of the derivative, whatever point the problem asks about."""
    goal = replace(problem, at=None)
    if goal.order == 1:
        return _of_integral(scope, goal) if goal.integral else _of_formula(scope, goal.tree)
    first = derivative_of(scope, replace(goal, order=1))
    rest = derivative_of(scope, Derivative(first.result, goal.variable, goal.order - 1))
    return Derivation(goal, Move("next_order", hole(0), asides=(first,)), rest.result, (rest,))


def _of_formula(scope: Scope, tree: Node) -> Derivation:
    if not (points := checks.sample_points(scope, tree)):
        raise Undecided(Unknown("nowhere_real"))
    return differentiate(scope, tree, points)


def _of_integral(scope: Scope, goal: Derivative) -> Derivation:
    x, inner = goal.variable, goal.integral
    assert inner is not None
    if inner.variable != x and mentions(inner.tree, x):
        raise Undecided(Unknown("variable_in_integrand"))
    if isinstance(inner, Antiderivative):
        if inner.variable != x:
            raise Undecided(NO_METHOD)
        return Derivation(goal, Move("integral_undone", inner.tree), inner.tree)
    ends = zip((-1, 1), inner.places, strict=True)
    moving = [(s, end) for s, end in ends if not isinstance(end, str) and mentions(end, x)][::-1]
    summands: list[tuple[int, Node]] = []
    parts: list[Derivation] = []
    for side, end in moving:
        height = substitute(inner.tree, {inner.variable: end})
        if end != Symbol(x):
            height = product([(1, height), (1, hole(len(parts)))])
            parts.append(_of_formula(scope, end))
        summands.append((side, height))
    outcome = total(summands) if summands else number(0)
    result = filled(outcome, [part.result for part in parts])
    ends_at = [end for _, end in moving]
    points = checks.sample_points(scope, apply("add", result, *ends_at))
    verdicts = [_difference_agrees(scope, inner, result, point) for point in points[:4]]
    if False in verdicts or True not in verdicts:
        raise Undecided(Unknown("integral_uncertified"))
    rule: Rule = "integral_bounds" if parts else "integral_bound" if moving else "constant"
    return Derivation(goal, Move(rule, outcome), tidied(scope, result, points), tuple(parts))


def _difference_agrees(scope: Scope, inner: Definite, slope: Node, x: Term) -> bool | None:
    """Whether a difference quotient of the integral is the slope; None where it has no value."""
    own = Scope(inner.variable, scope.values)

    def ends(place: Term) -> list[Term | None]:
        terms = [None if isinstance(end, str) else scope.near(end, place) for end in inner.places]
        return [term and at(term, place) for term in terms]

    lo, hi = ends(x)
    if lo is not None and hi is not None and compare(lo, hi) > 0:
        lo, hi = hi, lo
    if inner.lower == "+inf" or inner.upper == "-inf":
        lo, hi = hi, lo
    with suppress(Undecided):
        if lo is hi or not isinstance(
            integral(own.function(inner.tree, window_for(lo, hi)), lo, hi), Divergence
        ):
            change = arb(0)
            for side, before, after in zip((-1, 1), ends(x - _STEP), ends(x + _STEP), strict=True):
                if (
                    before
                    and after
                    and before is not after
                    and (term := own.near(inner.tree, before))
                ):
                    change += quadrature(term, before, after) * side
            with ctx.workprec(128):
                claimed = checks.value(scope, slope)(x)
                return bool(abs(change / arb(2 * _STEP) - claimed) < (1 + abs(claimed)) * _ERROR)
    return None
