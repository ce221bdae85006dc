"""A function on the way to a point: what a limit's rules ask of the analysis."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from flint import fmpq
from msgspec import structs

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import Sign, compare, sign
from algebench_widgets.cas.algebra.terms import Term, num
from algebench_widgets.cas.function.places import OnApproach
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import Approach, Tendency
from algebench_widgets.cas.steps.checks import Points
from algebench_widgets.cas.steps.derivation import NO_VALUE, Derivation, Equation, Move, infinite
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.tidying import tidy_number
from algebench_widgets.formula import Node
from algebench_widgets.formula.problems import LimitProblem, Side

_NEAR = (fmpq(1, 1009), fmpq(1, 30011))
_FAR = (fmpq(4099, 101), fmpq(30011, 211))


@dataclass(frozen=True)
class Approaching:
    scope: Scope
    goal: LimitProblem
    # Works out another limit on the side.
    solve: Callable[["Approaching"], Derivation | None]

    @property
    def tree(self) -> Node:
        return self.goal.tree

    @cached_property
    def term(self) -> Term:
        return self.scope.term(self.tree)

    def of(self, tree: Node | Term) -> "Approaching":
        """Another function on the same way."""
        tree = self.scope.tree(tree) if isinstance(tree, Term) else tree
        return replace(self, goal=structs.replace(self.goal, tree=tree))

    def from_side(self, side: Side) -> "Approaching":
        return replace(self, goal=structs.replace(self.goal, side=side))

    @cached_property
    def point(self) -> Term | None:
        point = self.goal.point
        return None if isinstance(point, str) else self.scope.constant(point)

    @property
    def headings(self) -> tuple[Literal[-1, 1], ...]:
        if self.point is None:
            return (1,) if self.goal.point == "+inf" else (-1,)
        return (1, -1) if self.goal.side == "both" else (1,) if self.goal.side == "left" else (-1,)

    @property
    def places(self) -> list[OnApproach]:
        point = self.point and numeric(self.point)
        return [OnApproach(Approach(point, heading)) for heading in self.headings]

    @property
    def points(self) -> Points:
        """Points on the way, at which to check a step."""
        if self.point is None:
            return tuple(num(far * self.headings[0]) for far in _FAR)
        return tuple(numeric(self.point) - near * h for h in self.headings for near in _NEAR)

    @cached_property
    def sides(self) -> list[Tendency]:
        """The limit from each heading, in terms of the parameters."""
        return [self._side(h, place) for h, place in zip(self.headings, self.places, strict=True)]

    def _side(self, heading: Literal[-1, 1], place: OnApproach) -> Tendency:
        term = self.scope.branch(self.tree, place)
        if term is None:
            return Tendency("outside_domain")
        found = limit(numeric(term), Approach(self.point and numeric(self.point), heading))
        if found.value is None or not (term.has_params or (self.point and self.point.has_params)):
            return found
        named = limit(term, Approach(self.point, heading))
        is_same = named.value is not None and compare(numeric(named.value), found.value) == 0
        return named if is_same else found

    @cached_property
    def limit(self) -> Tendency:
        """Where the domain lies on one side only, this is the limit from that side."""
        first, *others = [s for s in self.sides if s.kind != "outside_domain"] or self.sides
        return first if all(first.agrees(each) for each in others) else Tendency("none")

    @property
    def is_zero(self) -> bool:
        return self.limit.value is not None and sign(self.limit.value) == 0

    @property
    def is_unbounded(self) -> bool:
        return all(side.infinite for side in self.sides)

    @property
    def eventual_sign(self) -> Sign | None:
        """The sign that it keeps on the way, if that is the same from every heading."""
        terms = [(self.scope.branch(self.tree, place), place) for place in self.places]
        signs = {place.sign(term) if term else None for term, place in terms}
        return signs.pop() if len(signs) == 1 else None

    @property
    def result(self) -> Node:
        kind, value = self.limit
        if value is not None:
            return tidy_number(self.scope, value)
        return infinite(kind) if self.limit.infinite else NO_VALUE

    @property
    def fact(self) -> Equation:
        return Equation(self.tree, self.result, r"\to")


class Proposal(NamedTuple):
    move: Move
    # The limit in each hole. With none, the move gives the answer itself.
    parts: tuple[Approaching, ...] = ()


Method = Callable[[Approaching], Iterator[Proposal]]
