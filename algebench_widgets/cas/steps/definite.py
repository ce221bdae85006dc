"""Definite integrals: cut at every break, with the fundamental theorem only where it applies."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from flint import ctx

from algebench_widgets.cas.algebra.balls import enclose
from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import (
    Bound,
    approx,
    between,
    compare,
    exact,
    inside,
    unnamed,
)
from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term, X, total
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Cut
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.integrals.improper import Divergence, integral
from algebench_widgets.cas.integrals.pieces import spans, window_for
from algebench_widgets.cas.limits.smooth import Tendency, finite
from algebench_widgets.cas.steps import checks
from algebench_widgets.cas.steps.branches import one_branch
from algebench_widgets.cas.steps.derivation import (
    NO_VALUE,
    Derivation,
    Equation,
    Move,
    Slot,
    hole,
    infinite,
)
from algebench_widgets.cas.steps.limits.search import Search as LimitSearch
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.cas.steps.tidying import tidy_number
from algebench_widgets.cas.unknown import NO_METHOD, TOO_LARGE
from algebench_widgets.formula import (
    Node,
    Symbol,
    apply,
    number,
    substitute,
    to_latex,
)
from algebench_widgets.formula.algebra.structure import total as tree_sum
from algebench_widgets.formula.problems import Definite, LimitProblem, Place, Side
from algebench_widgets.formula.problems.problem import Printer, place_latex
from algebench_widgets.notation.decimals import rounded

# Finds an antiderivative of a tree that holds at these points.
Finder = Callable[[Scope, Node, checks.Points], Derivation | None]

_MOST_PIECES = 10
_SHOWN_DIGITS = 10
_CONFIRMING_STEPS = 4000
DIVERGES = Tendency("none")


@dataclass(frozen=True)
class Evaluation:
    """[F] from a to b."""

    tree: Node
    lower: Place
    upper: Place

    def latex(self, write: Printer = to_latex) -> str:
        bounds = f"_{{{place_latex(self.lower)}}}^{{{place_latex(self.upper)}}}"
        return rf"\left[{write(self.tree)}\right]{bounds}"


@dataclass(frozen=True)
class Truncation:
    """The limit of a proper integral, as one bound moves towards the bad end."""

    way: LimitProblem
    integral: Definite

    def latex(self, write: Printer = to_latex) -> str:
        return rf"\lim_{{{self.way.approach_latex}}} {self.integral.latex(write)}"


class Integrator:
    def __init__(self, scope: Scope, find: Finder) -> None:
        self._scope, self._find = scope, find

    def derive(self, goal: Definite) -> Derivation:
        """Raises Undecided if the integral can be neither found nor shown to diverge."""
        lo, hi = self._end(goal.lower), self._end(goal.upper)
        order = _order(goal, lo, hi)
        if order == 0:
            if lo is None or self._scope.value(goal.tree, lo) is None:
                raise Undecided(NO_METHOD)
            return Derivation(goal, Move("no_width", number(0)), number(0), value=finite(ZERO))
        if order > 0:
            part = self.derive(Definite(goal.tree, goal.variable, goal.upper, goal.lower))
            return self._joined(goal, Move("reverse", apply("neg", hole(0))), [part], -1)
        f = self._function(goal.tree, lo, hi)
        pieces = self._pieces(goal, f, lo, hi)
        if pieces is None:
            return self._without_antiderivative(goal, lo, hi)
        if pieces == [goal]:
            return self._smooth(goal, lo, hi)
        return self._split(goal, pieces, "split" if len(pieces) > 1 else "one_branch")

    def _end(self, place: Place) -> Bound:
        return None if isinstance(place, str) else self._scope.constant(place)

    def _function(self, tree: Node, lo: Bound, hi: Bound) -> Function:
        return self._scope.function(tree, window_for(lo, hi))

    def _pieces(self, goal: Definite, f: Function, lo: Bound, hi: Bound) -> list[Definite] | None:
        """The integral over each stretch with one formula and no break; None for too many."""
        found = spans(f, lo and numeric(lo), hi and numeric(hi))
        if len(found) > 4 * _MOST_PIECES or any(span.segment.doubt for span in found):
            return None
        trees: list[Node] = []
        places = [goal.lower]
        for span in found:
            tree = one_branch(self._scope, goal.tree, AtPoint(between(span.lo, span.hi)))
            if span.start is None:
                trees.append(tree)
            elif tree != trees[-1] or not f.is_continuous(span.start):
                if (place := self._named(f, span.start)) is None:
                    return None
                trees.append(tree)
                places.append(place)
        ends = pairwise([*places, goal.upper])
        pieces = [
            Definite(tree, goal.variable, *end) for tree, end in zip(trees, ends, strict=True)
        ]
        return pieces if len(pieces) <= _MOST_PIECES else None

    def _named(self, f: Function, cut: Cut) -> Node | None:
        name = Writer(f, closed_forms=True).name(cut)
        return tidy_number(self._scope, name) if name else None

    def _split_at(self, goal: Definite, places: list[Node | None], rule: Rule) -> Derivation:
        ends = pairwise([goal.lower, *filter(None, places), goal.upper])
        return self._split(goal, [Definite(goal.tree, goal.variable, *end) for end in ends], rule)

    def _split(self, goal: Definite, pieces: list[Definite], rule: Rule) -> Derivation:
        """One piece that diverges settles it, so the others are then left as they are."""
        done: list[Derivation] = []
        failure = None
        for piece in pieces:
            try:
                is_settled = any(part.value == DIVERGES for part in done)
                done.append(Derivation(piece, None, NO_VALUE) if is_settled else self.derive(piece))
            except Undecided as error:
                failure = error
                done.append(Derivation(piece, None, NO_VALUE))
        if failure and not any(part.value == DIVERGES for part in done):
            raise failure
        outcome = tree_sum([(1, hole(index)) for index in range(len(pieces))])
        places = tuple(
            Equation(Symbol(goal.variable), piece.lower)
            for piece in pieces[1:]
            if not isinstance(piece.lower, str)
        )
        return self._joined(goal, Move(rule, outcome, {"places": places}), done)

    def _joined(
        self, goal: Definite, move: Move, parts: list[Derivation], side: int = 1
    ) -> Derivation:
        values = [part.value.value for part in parts if part.value and part.value.value]
        if len(values) < len(parts):
            closing = Move("divergent_part", NO_VALUE) if len(parts) > 1 else None
            shown = tuple(
                replace(p, closing=None) if closing and p.value == DIVERGES else p for p in parts
            )
            return Derivation(goal, move, NO_VALUE, shown, closing, DIVERGES)
        value = total(values) * side
        return Derivation(goal, move, self._shown(value), tuple(parts), value=finite(value))

    def _shown(self, value: Term) -> Node:
        if value.has_unnamed:
            if not math.isfinite(decimal := approx(numeric(value))):
                raise Undecided(TOO_LARGE)
            return number(rounded(decimal, _SHOWN_DIGITS))
        return tidy_number(self._scope, value)

    def _smooth(self, goal: Definite, lo: Bound, hi: Bound) -> Derivation:
        """The integrand is continuous between the bounds, though perhaps not at them."""
        a, b = lo and numeric(lo), hi and numeric(hi)
        cells = spans(self._function(goal.tree, lo, hi), a, b)
        points = tuple(x for cell in cells for x in checks.points_within(cell.lo, cell.hi))
        found = self._find(self._scope, goal.tree, points[:: 1 if len(cells) < 3 else 3])
        if found is None:
            f = self._function(goal.tree, lo, hi)
            joins = [self._named(f, cell.start) for cell in cells[:_MOST_PIECES] if cell.start]
            if joins and None not in joins and len(cells) <= _MOST_PIECES:
                return self._split_at(goal, joins, "split")
            return self._without_antiderivative(goal, lo, hi)
        whole = self._function(found.result, lo, hi)
        try:
            inner = spans(whole, a, b)
        except Undecided:
            return self._without_antiderivative(goal, lo, hi)
        breaks = [s.start for s in inner if s.start and not whole.is_continuous(s.start)]
        places = [self._named(whole, cut) for cut in breaks[: _MOST_PIECES + 1]]
        if (
            any(span.segment.doubt for span in inner)
            or None in places
            or len(places) > _MOST_PIECES
        ):
            return self._without_antiderivative(goal, lo, hi)
        bad = [not self._is_proper(goal.tree, found.result, goal, side) for side in (0, 1)]
        if all(bad) and not places:
            places = [self._scope.tree(_round_point(lo, hi))]
        if places:
            return self._split_at(goal, places, "split_antiderivative" if breaks else "split_ends")
        if any(bad):
            return self._improper(goal, found, bad.index(True))
        return self._proper(goal, found, lo, hi)

    def _is_proper(self, tree: Node, whole: Node, goal: Definite, side: int) -> bool:
        """Whether the integrand and its antiderivative both run into their values at a bound."""
        place = goal.places[side]
        if isinstance(place, str):
            return False
        for each in (tree, whole):
            way = LimitProblem(each, goal.variable, place, "left" if side else "right")
            value = self._scope.value(each, self._scope.constant(place))
            if value is None or not LimitSearch(self._scope).approaching(way).limit.agrees(
                finite(value)
            ):
                return False
        return True

    def _proper(self, goal: Definite, found: Derivation, lo: Bound, hi: Bound) -> Derivation:
        ends = [
            substitute(found.result, {goal.variable: end})
            for end in reversed(goal.places)
            if not isinstance(end, str)
        ]
        difference = apply("sub", *ends)
        value = self._scope.constant(difference)
        self._confirm(goal, lo, hi, value)
        result = tidy_number(self._scope, value)
        bracket = Evaluation(found.result, goal.lower, goal.upper)
        part = Derivation(bracket, Move("evaluate", difference), result)
        move = Move("fundamental_theorem", hole(0), asides=(found,))
        return Derivation(goal, move, result, (part,), Move("simplify", result), finite(value))

    def _confirm(self, goal: Definite, lo: Bound, hi: Bound, value: Term) -> None:
        """Quadrature, where it is quick, must agree with the antiderivative."""
        ball = None
        with attempt(_CONFIRMING_STEPS):
            ball = integral(
                self._function(goal.tree, lo, hi), lo and numeric(lo), hi and numeric(hi)
            )
        with ctx.workprec(448):
            if ball is not None and (
                isinstance(ball, Divergence) or not ball.overlaps(enclose(numeric(value)))
            ):
                raise Undecided(NO_METHOD)

    def _improper(self, goal: Definite, found: Derivation, side: int) -> Derivation:
        inner = self._scope.with_variable("t", "b" if side else "a", "s", "R")
        t, point, fixed = Symbol(inner.variable), goal.places[side], goal.places[1 - side]
        assert not isinstance(fixed, str)
        bounds = (fixed, t) if side else (t, fixed)
        moving = substitute(found.result, {goal.variable: t})
        known = self._scope.constant(substitute(found.result, {goal.variable: fixed}))
        known = inner.term(tidy_number(self._scope, known))
        difference = inner.tree((inner.term(moving) - known) * (1 if side else -1))
        approach: Side = "both" if isinstance(point, str) else "left" if side else "right"
        way = LimitProblem(difference, t.name, point, approach)
        search = LimitSearch(inner)
        f = search.approaching(way)
        steps = search.derive(f) or Derivation(way, Move("growth", f.result), f.result)
        value = f.limit if f.limit.value is not None else DIVERGES
        theorem = Move("fundamental_theorem", hole(0), asides=(found,))
        truncated = Truncation(way, Definite(goal.tree, goal.variable, *bounds))
        part = Derivation(truncated, theorem, f.result, (steps,))
        is_proper = not isinstance(point, str) and self._scope.value(
            goal.tree, self._scope.constant(point)
        )
        slots: dict[str, Slot] = (
            {} if isinstance(point, str) else {"point": Equation(Symbol(goal.variable), point)}
        )
        rule: Rule = (
            "improper_bound" if isinstance(point, str) else "open_end" if is_proper else "improper"
        )
        closing = Move("no_value", NO_VALUE) if value is DIVERGES else None
        result = NO_VALUE if closing else f.result
        return Derivation(goal, Move(rule, hole(0), slots), result, (part,), closing, value)

    def _without_antiderivative(self, goal: Definite, lo: Bound, hi: Bound) -> Derivation:
        found = integral(self._function(goal.tree, lo, hi), lo and numeric(lo), hi and numeric(hi))
        if isinstance(found, Divergence):
            return Derivation(goal, self._comparison(goal, found), NO_VALUE, value=DIVERGES)
        if found.contains(0) and lo is not None and hi is not None:
            centre = self._scope.tree(lo + hi)
            mirrored = substitute(
                goal.tree, {goal.variable: apply("sub", centre, Symbol(goal.variable))}
            )
            points = checks.points_within(numeric(lo), numeric(hi))
            if checks.same_values(self._scope, goal.tree, apply("neg", mirrored), points):
                middle = Equation(Symbol(goal.variable), self._scope.tree((lo + hi) / 2))
                move = Move("symmetry", number(0), {"point": middle})
                return Derivation(goal, move, number(0), value=finite(ZERO))
        value = unnamed(ZERO if found.contains(0) else exact(found))
        shown = self._shown(value)
        return Derivation(goal, Move("numerical", shown), shown, value=finite(value))

    def _comparison(self, goal: Definite, divergence: Divergence) -> Move:
        point, x = divergence.approach.point, Symbol(goal.variable)
        if point is None:
            model: Node = apply("div", number(1), x)
            place = infinite("+inf" if divergence.approach.heading > 0 else "-inf")
        else:
            place = self._shown(unnamed(point) if point.has_unnamed else point)
            model = apply(
                "div",
                number(1),
                x if point is ZERO else self._scope.tree(X - self._scope.term(place)),
            )
        return Move(
            "comparison", NO_VALUE, {"model": model, "approach": Equation(x, place, r"\to")}
        )


def _order(goal: Definite, lo: Bound, hi: Bound) -> int:
    """The sign of lower - upper."""
    ranks = [{"-inf": -1, "+inf": 1}[end] if isinstance(end, str) else 0 for end in goal.places]
    if lo is None or hi is None:
        return ranks[0] - ranks[1]
    return compare(numeric(lo), numeric(hi))


def _round_point(lo: Bound, hi: Bound) -> Term:
    """A point between two bounds at which it is easy to split."""
    for point in (ZERO, ONE, -ONE):
        if inside(point, lo and numeric(lo), hi and numeric(hi)):
            return point
    if lo is None or hi is None:
        return lo + 1 if lo is not None else (hi or ZERO) - 1
    return (lo + hi) / 2
