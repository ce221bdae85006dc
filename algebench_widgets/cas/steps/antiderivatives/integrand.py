"""What an integration rule is given, and what it proposes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term, summands
from algebench_widgets.cas.steps.checks import Points
from algebench_widgets.cas.steps.derivation import Derivation, Move, Slot, hole
from algebench_widgets.cas.steps.expressions import constant_and_rest
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula import Node
from algebench_widgets.formula.algebra.structure import product, total


@dataclass(frozen=True)
class Integrand:
    scope: Scope
    term: Term
    # As it is shown, which for the problem itself is as it was typed.
    tree: Node
    points: Points
    # Finds another antiderivative on the side, as parts must for dv.
    solve: Callable[[Term], Derivation | None]
    # Whether a method has been used on the way here, so that an easy integral needs no detail.
    is_routine: bool = False


class Substitution(NamedTuple):
    """A new variable u, tied to x by u = `forward`, and by x = `backward` if that is given."""

    scope: Scope
    # The value of u at a point x, as a term in x.
    forward: Callable[[Term], Node]
    backward: Node | None
    # Writes a term in u as one in x.
    undo: Callable[[Term], Term]
    slots: dict[str, Slot]


class Proposal(NamedTuple):
    move: Move
    # The integrand of each hole.
    parts: tuple[Term, ...] = ()
    substitution: Substitution | None = None


Method = Callable[[Integrand], Iterator[Proposal]]


def propose(
    f: Integrand,
    rule: Rule,
    integrals: Iterable[Term] = (),
    slots: Mapping[str, Slot] | None = None,
    *,
    done: Term = ZERO,
    asides: tuple[Derivation, ...] = (),
) -> Proposal:
    """The proposal that ∫f = done + ∫first + ∫second ..., with their constant factors outside."""
    outcome = [(1, f.scope.tree(done))] if done is not ZERO else []
    parts: list[Term] = []
    for each in integrals:
        constant, rest = constant_and_rest(each) if each.has_x else (ONE, each)
        is_negative = all(weight < 0 for _, weight in summands(constant if each.has_x else each))
        if is_negative:
            constant, rest = (-constant, rest) if each.has_x else (ONE, -rest)
        weighted = product([(1, f.scope.tree(constant)), (1, hole(len(parts)))])
        outcome.append((-1 if is_negative else 1, weighted))
        parts.append(rest)
    tree = total(outcome) if outcome else f.scope.tree(ZERO)
    return Proposal(Move(rule, tree, slots or {}, asides), tuple(parts))


def rewriting(f: Integrand, rule: Rule, new: Term, **slots: Slot) -> Iterator[Proposal]:
    if new is not f.term:
        yield propose(f, rule, [new], slots)
