"""Try the methods in the order that a teacher would, and keep the first whose steps all check."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from flint import arb

from algebench_widgets.cas.algebra.calculus import at, derivative, subterms
from algebench_widgets.cas.algebra.effort import Undecided, tick
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ZERO, Term, make
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.steps import checks
from algebench_widgets.cas.steps.antiderivatives import (
    parts,
    quadratics,
    radicals,
    rational,
    substitution,
    sums,
    table,
    trigonometric,
)
from algebench_widgets.cas.steps.antiderivatives.integrand import (
    Integrand,
    Method,
    Proposal,
    Substitution,
    rewriting,
)
from algebench_widgets.cas.steps.branches import one_branch
from algebench_widgets.cas.steps.checks import Measure, Points
from algebench_widgets.cas.steps.derivation import Derivation, Move, filled
from algebench_widgets.cas.steps.expressions import swapped
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.tidying import antiderivative_forms, is_reordering
from algebench_widgets.formula import Node, Symbol, substitute
from algebench_widgets.formula.algebra.structure import PIECEWISE
from algebench_widgets.formula.problems import Antiderivative


def _known_sign(f: Integrand) -> Iterator[Proposal]:
    """|u| where u keeps one sign at all the points in question."""
    if any(part.op in PIECEWISE for part in subterms(f.term)):
        trees = {one_branch(f.scope, f.tree, AtPoint(x)) for x in f.points}
        if len(trees) == 1:
            yield from rewriting(f, "one_branch", f.scope.term(trees.pop()))


METHODS: tuple[Method, ...] = (
    table.table,
    sums.term_by_term,
    table.linear_inside,
    trigonometric.even_powers,
    substitution.plain_substitution,
    sums.constant_factor,
    sums.into_powers,
    _known_sign,
    rational.rational,
    trigonometric.identity,
    trigonometric.powers,
    parts.reduction,
    radicals.root_of_square,
    radicals.conjugate,
    quadratics.quadratic,
    substitution.shifted_substitution,
    trigonometric.lower_powers,
    parts.by_parts,
    trigonometric.conjugate,
    radicals.trigonometric_substitution,
    substitution.solved_substitution,
    sums.into_sum,
    trigonometric.other_functions,
    substitution.wave_substitution,
)
# After one of these, what is left still deserves its own steps.
_PRELIMINARY = ("constant_factor", "one_branch")
_DEEPEST, _MOST_GOALS = 24, 160
# Stands for the first integral, when parts lead back to it.
_ITSELF = Symbol("#itself")


@dataclass(frozen=True)
class _Path:
    """The integrands on the way to a goal, which it must not repeat."""

    seen: tuple[Term, ...] = ()
    # The integrand that cyclic parts set out from.
    cycle: Term | None = None
    is_routine: bool = False


class Search:
    def __init__(self) -> None:
        self._goals = 0
        self._failed: set[tuple[Term, Points]] = set()

    def antiderivative(
        self, scope: Scope, tree: Node, points: Points, path: _Path | None = None
    ) -> Derivation | None:
        """A derivation that holds at all these points; None if none is found."""
        path, term = path or _Path(), scope.term(tree)
        goal = Antiderivative(tree, scope.variable)
        if term is path.cycle:
            return Derivation(goal, None, _ITSELF)
        self._goals += 1
        tick()
        is_hopeless = len(path.seen) > _DEEPEST or self._goals > _MOST_GOALS
        if is_hopeless or term in path.seen or (term, points) in self._failed:
            return None
        aside = _Path((*path.seen, term), is_routine=True)
        f = Integrand(
            scope,
            term,
            tree,
            points,
            lambda other: self.antiderivative(scope, scope.tree(other), points, aside),
            path.is_routine,
        )
        for method in METHODS:
            with suppress(Undecided, ZeroDivisionError):
                for proposal in method(f):
                    if found := self._follow(f, proposal, path):
                        return found
        if not path.cycle:
            self._failed.add((term, points))
        return None

    def _follow(self, f: Integrand, proposal: Proposal, path: _Path) -> Derivation | None:
        move, terms, change = proposal
        scope, points = f.scope, f.points
        if change:
            scope, points = change.scope, tuple(_new_point(f, change, x) for x in points)
        trees = [scope.tree(term) for term in terms]
        if not _holds(f, proposal, trees):
            return None
        is_cyclic = move.rule == "parts" and parts.is_cyclic(f.term)
        onward = _Path(
            (*path.seen, f.term),
            (path.cycle or f.term) if is_cyclic else None,
            path.is_routine or move.rule not in _PRELIMINARY,
        )
        done = []
        for tree in trees:
            if (part := self.antiderivative(scope, tree, points, onward)) is None:
                return None
            done.append(part)
        goal = Antiderivative(f.tree, f.scope.variable)
        found = Derivation(goal, move, filled(move.outcome, [p.result for p in done]), (*done,))
        if is_cyclic and path.cycle:
            return found
        return _closed(f, found, change, is_cyclic)


def _new_point(f: Integrand, change: Substitution, x: Term) -> Term:
    term = f.scope.near(change.forward(x), x)
    if term is None:
        raise ZeroDivisionError
    return checks.rounded(at(term, x))


def _holds(f: Integrand, proposal: Proposal, trees: list[Node]) -> bool:
    """Whether the slope of the outcome is the integrand, given the slope of each hole."""
    change, scope = proposal.substitution, f.scope
    if change is None:
        slopes = [checks.value(scope, tree) for tree in trees]
    elif change.backward is not None and not _is_inverse(f, change):
        return False
    else:
        slopes = [_by_chain_rule(scope, change, tree) for tree in trees]
    outcome = checks.with_holes(scope, proposal.move.outcome, slopes, 1)
    return checks.agree(checks.value(scope, f.tree), outcome, f.points)


def _composed(scope: Scope, change: Substitution, tree: Node, x: Term) -> Node:
    return substitute(tree, {change.scope.variable: change.forward(x)})


def _by_chain_rule(scope: Scope, change: Substitution, tree: Node) -> Measure:
    def measure(x: Term) -> arb:
        height = checks.value(scope, _composed(scope, change, tree, x))
        return height(x) * checks.value(scope, change.forward(x), 1)(x)

    return measure


def _is_inverse(f: Integrand, change: Substitution) -> bool:
    assert change.backward is not None
    back, x = change.backward, Symbol(f.scope.variable)
    return all(
        checks.same_values(f.scope, x, _composed(f.scope, change, back, each), [each])
        for each in f.points
    )


def _closed(
    f: Integrand, found: Derivation, change: Substitution | None, is_cyclic: bool
) -> Derivation | None:
    """With the result back in x, tidied, and checked against the integrand."""
    closing = None
    if change:
        term = change.undo(change.scope.term(found.result))
        closing = Move("substitute_back", found.result, change.slots)
    elif is_cyclic:
        itself = f.scope.symbols[_ITSELF.name] = make("param", data=_ITSELF.name)
        term = f.scope.term(found.result)
        share = 1 - derivative(term, itself)
        if not sign(share):
            return None
        term = swapped(term, itself, ZERO) / share
        closing = Move("solve_for_integral", found.result, {"share": f.scope.tree(share)})
    else:
        term = f.scope.term(found.result)
    for form in antiderivative_forms(f.scope, term):
        if checks.is_slope_of(f.scope, f.tree, f.scope.tree(form), f.points):
            is_kept = closing is None and is_reordering(found.result, f.scope.tree(form))
            return replace(
                found, result=found.result if is_kept else f.scope.tree(form), closing=closing
            )
    return None
