"""Limits that are read off: by continuity, the limit laws, signs, or a squeeze."""

from collections.abc import Iterator

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ZERO
from algebench_widgets.cas.limits.envelope import Envelope, oscillates
from algebench_widgets.cas.limits.smooth import Approach, Tendency
from algebench_widgets.cas.steps.branches import one_branch
from algebench_widgets.cas.steps.derivation import (
    NO_VALUE,
    Derivation,
    Equation,
    Move,
    Slot,
    hole,
)
from algebench_widgets.cas.steps.expressions import call, top_and_bottom
from algebench_widgets.cas.steps.limits.approach import Approaching, Proposal
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula import Apply, Operation, Symbol, apply, number, substitute
from algebench_widgets.formula.algebra.structure import (
    applied,
    factors,
    is_wave,
    mentions,
    terms,
    walk,
)
from algebench_widgets.formula.build import is_a

_JUMPING: tuple[Operation, ...] = ("piecewise", "sign", "floor", "ceil", "mod")


def each_side(f: Approaching) -> Iterator[Proposal]:
    """Where the two sides differ in their domain, their formula or their limit."""
    if len(f.sides) == 1:
        return
    left, right = f.from_side("left"), f.from_side("right")
    inside = [side for side in (left, right) if side.limit.kind != "outside_domain"]
    if len(inside) == 1:
        yield Proposal(Move("one_side_only", hole(0), {"approach": _Way(inside[0])}), (*inside,))
        return
    if any(side.limit.kind == "none" for side in inside):
        return
    formulas = {one_branch(f.scope, f.tree, place) for place in f.places}
    if f.limit.kind == "none" or (len(formulas) > 1 and not _is_continuous(f)):
        asides = tuple(filter(None, map(f.solve, inside)))
        slots: dict[str, Slot] = {"left": left.result, "right": right.result}
        if len(asides) == 2:
            rule: Rule = "sides_differ" if f.limit.kind == "none" else "each_side"
            yield Proposal(Move(rule, f.result, slots, asides))


class _Way:
    """The x → a under a limit sign, for a sentence."""

    def __init__(self, f: Approaching) -> None:
        self._text = f.goal.approach_latex

    def latex(self, write: object = None) -> str:
        return self._text


def _is_continuous(f: Approaching) -> bool:
    """Whether the formula is built from functions that are continuous at the point."""
    parts = applied(f.tree, f.scope.variable)
    has_jumps = any(part.operation in _JUMPING for part in parts)
    if f.point is None or has_jumps or (value := f.scope.value(f.tree, f.point)) is None:
        return False
    # 0^0 has the value 1 in a formula, but is no place to substitute.
    powers = [part for part in parts if part.operation == "pow"]
    if any(all(f.scope.value(each, f.point) is ZERO for each in p.arguments) for p in powers):
        return False
    return f.limit.agrees(Tendency("finite", value))


def substitution(f: Approaching) -> Iterator[Proposal]:
    x, point = f.scope.variable, f.goal.point
    if not mentions(f.tree, x):
        yield Proposal(Move("constant_limit", f.tree))
    elif not isinstance(point, str) and _is_continuous(f):
        slots = {"point": Equation(Symbol(x), point)}
        yield Proposal(Move("substitute", substitute(f.tree, {x: point}), slots))


def branch(f: Approaching) -> Iterator[Proposal]:
    formulas = {one_branch(f.scope, f.tree, place) for place in f.places}
    if len(formulas) == 1 and (formula := formulas.pop()) != f.tree:
        yield Proposal(Move("one_branch", hole(0)), (f.of(formula),))


def over_zero(f: Approaching) -> Iterator[Proposal]:
    """A number that is not 0, over something that tends to 0."""
    top, bottom = quotient(f)
    fits = f.limit.infinite and bottom.is_zero and top.limit.value is not None and not top.is_zero
    if fits and (side := bottom.eventual_sign):
        kept = Equation(bottom.tree, number(0), ">" if side > 0 else "<")
        slots: dict[str, Slot] = {"top": top.result, "sign": kept}
        yield Proposal(Move("over_zero", f.result, slots, _explained(f, [top, bottom])))


def quotient(f: Approaching) -> tuple[Approaching, Approaching]:
    """The numerator and the denominator, as they are written if the tree is a fraction."""
    if is_a(f.tree, "div") and mentions(f.tree.arguments[1], f.scope.variable):
        return f.of(f.tree.arguments[0]), f.of(f.tree.arguments[1])
    top, bottom = top_and_bottom(f.term)
    return f.of(top), f.of(bottom)


def laws(f: Approaching) -> Iterator[Proposal]:
    """The limits of the parts, where they make no indeterminate form."""
    x, tree = f.scope.variable, f.tree
    if f.limit.kind == "none":
        return
    inner = (
        [each for each in tree.arguments if mentions(each, x)] if isinstance(tree, Apply) else []
    )
    if inner in ([], [Symbol(x)]) and not is_a(tree, *_JUMPING):
        yield Proposal(Move("known_limit", f.result, {"facts": f.fact}))
        return
    if is_a(tree, "add", "sub", "neg"):
        signed = [(side, f.of(term)) for side, term in terms(tree) if mentions(term, x)]
        ways = {(p.limit.kind == "+inf") == (side > 0) for side, p in signed if p.limit.infinite}
        parts, is_settled = [part for _, part in signed], len(ways) < 2
    elif is_a(tree, "mul", "div"):
        signed = [(side, f.of(part)) for side, part in factors(tree) if mentions(part, x)]
        sizes = {(p.is_zero - p.is_unbounded) * side for side, p in signed}
        parts, is_settled = [part for _, part in signed], not sizes >= {1, -1}
        if f.is_zero:  # then the signs do not matter
            parts = [f.of(apply("abs", p.tree)) if p.limit.kind == "none" else p for p in parts]
    else:
        parts = [f.of(each) for each in inner]
        is_settled = not is_indeterminate_power(f) and not is_a(tree, *_JUMPING)
    if is_settled and all(part.limit.kind != "none" for part in parts):
        said = [part for part in parts if part.tree != Symbol(x)] or parts[:1]
        slots: dict[str, Slot] = {"facts": tuple(p.fact for p in said), "approach": _Way(f)}
        yield Proposal(Move("limit_laws", f.result, slots, _explained(f, said)))


def is_indeterminate_power(f: Approaching) -> bool:
    """Whether this is 1^∞, 0^0 or ∞^0."""
    if not is_a(f.tree, "pow") or not all(mentions(p, f.scope.variable) for p in f.tree.arguments):
        return False
    base, exponent = map(f.of, f.tree.arguments)
    is_one = base.limit.value is not None and sign(base.limit.value - 1) == 0
    return (is_one and exponent.is_unbounded) or (
        exponent.is_zero and (base.is_zero or base.is_unbounded)
    )


def _explained(f: Approaching, parts: list[Approaching]) -> tuple[Derivation, ...]:
    """The workings of those parts whose limits are not plain to see."""
    found = [f.solve(part) for part in parts]
    return tuple(each for each in found if each and not _is_plain(each))


def _is_plain(derivation: Derivation) -> bool:
    move = derivation.move
    easy = ("substitute", "known_limit", "limit_laws", "over_zero", "constant_limit")
    return move is not None and move.rule in easy and not move.asides


def _swinging(f: Approaching) -> list[Apply]:
    """The sines and cosines whose angles grow without bound."""
    waves = [p for p in walk(f.tree) if isinstance(p, Apply) and is_wave(p, f.scope.variable)]
    return [wave for wave in waves if f.of(wave.arguments[0]).is_unbounded]


def squeeze(f: Approaching) -> Iterator[Proposal]:
    if f.limit.kind == "none" or not (_swinging(f) or _has_floor(f)):
        return
    bounds = []
    for heading, place in zip(f.headings, f.places, strict=True):
        term = f.scope.branch(f.tree, place)
        approach = Approach(f.point and numeric(f.point), heading)
        if term is None or not oscillates(numeric(term), approach):
            return
        bounds.append(Envelope(approach).bounds(term))
    lower, upper = bounds[-1]
    if bounds[0] != bounds[-1]:
        if bounds[0] != (upper, lower):
            return
        middle, size = (lower + upper) / 2, call("abs", (upper - lower) / 2)
        lower, upper = middle - size, middle + size
    below, above = f.of(lower), f.of(upper)
    if below.limit.agrees(f.limit) and above.limit.agrees(f.limit):
        slots: dict[str, Slot] = {"lower": below.tree, "function": f.tree, "upper": above.tree}
        yield Proposal(Move("squeeze", f.result, slots, _explained(f, [below, above])))


def _has_floor(f: Approaching) -> bool:
    return any(part.operation in ("floor", "ceil") for part in applied(f.tree, f.scope.variable))


def oscillation(f: Approaching) -> Iterator[Proposal]:
    if any(side.kind == "none" for side in f.sides):
        for wave in _swinging(f)[:1]:
            yield Proposal(
                Move("oscillation", NO_VALUE, {"angle": wave.arguments[0], "wave": wave})
            )
