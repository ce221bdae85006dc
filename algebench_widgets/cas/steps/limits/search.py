"""Try the methods for a limit in a teacher's order, and keep the first whose steps all check."""

from contextlib import suppress

from algebench_widgets.cas.algebra.effort import Undecided, tick
from algebench_widgets.cas.algebra.terms import ONE
from algebench_widgets.cas.limits.smooth import finite
from algebench_widgets.cas.steps import checks
from algebench_widgets.cas.steps.derivation import Derivation, Move, filled, hole
from algebench_widgets.cas.steps.limits import algebra, direct, forms
from algebench_widgets.cas.steps.limits.approach import Approaching, Method, Proposal
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.formula import Node, apply, number, symbols_of
from algebench_widgets.formula.build import is_a
from algebench_widgets.formula.problems import LimitProblem

METHODS: tuple[Method, ...] = (
    direct.each_side,
    direct.substitution,
    direct.branch,
    direct.oscillation,
    direct.over_zero,
    direct.laws,
    direct.squeeze,
    algebra.cancel,
    forms.standard_limits,
    forms.through_logarithm,
    algebra.in_waves,
    algebra.one_fraction,
    algebra.multiplied_out,
    algebra.conjugate,
    algebra.factor,
    algebra.dominant_power,
    forms.join_logarithms,
    forms.simplify,
    forms.as_quotient,
    forms.series,
    forms.lhopital,
    forms.factor_out,
)
_DEEPEST, _MOST_GOALS = 14, 120


class Search:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._goals = scope, 0
        self._path: list[LimitProblem] = []
        self._known: dict[LimitProblem, Derivation] = {}

    def approaching(self, goal: LimitProblem) -> Approaching:
        return Approaching(self._scope, goal, self.derive)

    def derive(self, f: Approaching) -> Derivation | None:
        """Steps to the limit that the analysis finds; None if no method leads there."""
        if f.goal in self._known:
            return self._known[f.goal]
        tick()
        self._goals += 1
        if f.goal in self._path or len(self._path) > _DEEPEST or self._goals > _MOST_GOALS:
            return None
        self._path.append(f.goal)
        try:
            for method in METHODS:
                with suppress(Undecided, ZeroDivisionError):
                    for proposal in method(f):
                        if _holds(f, proposal) and (found := self._follow(f, proposal)):
                            self._known[f.goal] = found
                            return found
        finally:
            self._path.pop()
        return None

    def _follow(self, f: Approaching, proposal: Proposal) -> Derivation | None:
        done = []
        for part in proposal.parts:
            if (found := self.derive(part)) is None:
                return None
            done.append(found)
        closing = None
        if proposal.move.outcome != hole(0) and any(part.limit.infinite for part in proposal.parts):
            closing = Move("exponent_unbounded", f.result)
        return Derivation(f.goal, proposal.move, f.result, tuple(done), closing, f.limit)


def _holds(f: Approaching, proposal: Proposal) -> bool:
    """Whether the outcome has the limit that the analysis finds, and for the reason given."""
    move, parts = proposal
    if not parts:
        return _is_value(f, move.outcome)
    if move.rule == "lhopital":
        return _meets_lhopital(f, parts[0], move.slots.get("bottom") == number(1))
    if move.rule == "series":
        pairs = zip(direct.quotient(f), direct.quotient(parts[0]), strict=True)
        ratios = (f.of(apply("div", old.tree, new.tree)).limit for old, new in pairs)
        return parts[0].limit.agrees(f.limit) and all(finite(ONE).agrees(each) for each in ratios)
    points = parts[0].points
    if not checks.same_values(
        f.scope, f.tree, filled(move.outcome, [p.tree for p in parts]), points
    ):
        return False
    if move.outcome == hole(0):
        return parts[0].limit.agrees(f.limit)
    if move.rule == "through_logarithm" and parts[0].limit.infinite:
        return True
    is_finite = all(part.limit.value is not None for part in parts)
    return is_finite and _is_value(f, filled(move.outcome, [part.result for part in parts]))


def _is_value(f: Approaching, outcome: Node) -> bool:
    if f.limit.value is None or any(name.startswith("#") for name in symbols_of(outcome)):
        return outcome == f.result
    return f.limit.agrees(finite(f.scope.constant(outcome)))


def _meets_lhopital(f: Approaching, new: Approaching, is_over_one: bool) -> bool:
    """The form, the two derivatives, a derivative below that is not 0, and a limit that exists."""
    top, bottom = direct.quotient(f)
    fraction = apply("div", new.tree, number(1)) if is_over_one else new.tree
    if not is_a(fraction, "div") or new.limit.kind == "none" or not new.limit.agrees(f.limit):
        return False
    above, below = fraction.arguments
    sides = [f.from_side(s) for s in ("left", "right")] if len(f.sides) > 1 else [f]
    return (
        ((top.is_zero and bottom.is_zero) or (top.is_unbounded and bottom.is_unbounded))
        and checks.same_values(f.scope, f.tree, apply("div", top.tree, bottom.tree), f.points)
        and checks.is_slope_of(f.scope, above, top.tree, f.points)
        and checks.is_slope_of(f.scope, below, bottom.tree, f.points)
        and all(side.of(below).eventual_sign for side in sides)
    )
