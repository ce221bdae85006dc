"""Derivatives by the rules of a first course, on the tree as it was typed."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from algebench_widgets.cas.algebra.effort import Undecided, tick
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.steps.checks import (
    Points,
    agree,
    same_values,
    sample_points,
    value,
    with_holes,
)
from algebench_widgets.cas.steps.derivation import Derivation, Equation, Move, filled, hole
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.cas.steps.tidying import derivative_forms, is_reordering
from algebench_widgets.cas.unknown import NO_METHOD
from algebench_widgets.formula import (
    Apply,
    Node,
    Operation,
    Symbol,
    apply,
    derivative,
    exact_value,
    number,
    split_restriction,
    substitute,
    times,
)
from algebench_widgets.formula.algebra.structure import (
    degree,
    factors,
    is_negated,
    mentions,
    product,
    terms,
    total,
)
from algebench_widgets.formula.build import ONE, TRUE, TWO, ZERO, E, is_a, signed
from algebench_widgets.formula.problems import Derivative

_ROOTS = {"sqrt": 2, "cbrt": 3}
# After one of these, what is left still deserves its own steps.
_OUTERMOST = ("sum", "constant_multiple")
_STRICT: dict[Operation, Operation] = {"le": "lt", "ge": "gt"}
_OPPOSITE: dict[Operation, Operation] = {"lt": "gt", "le": "gt", "gt": "lt", "ge": "lt", "eq": "ne"}


class Proposal(NamedTuple):
    move: Move
    # What is still to be differentiated, one for each hole.
    parts: tuple[Node, ...] = ()


def differentiate(scope: Scope, tree: Node, points: Points) -> Derivation:
    """The derivation, with its result tidied. Raises Undecided if no move passes its check."""
    found = _derive(scope, tree, points)
    assert found.move is not None
    if found.move.rule in ("logarithmic", "variable_power"):
        result = filled(found.move.outcome, [tidied(scope, found.parts[0].result, points)])
    else:
        result = tidied(scope, found.result, points, as_fraction=found.move.rule == "quotient")
    return Derivation(found.goal, found.move, result, found.parts)


def tidied(scope: Scope, slope: Node, points: Points, *, as_fraction: bool = False) -> Node:
    forms = map(scope.tree, derivative_forms(scope, scope.term(slope), as_fraction=as_fraction))
    best = next((form for form in forms if same_values(scope, form, slope, points)), slope)
    return slope if is_reordering(slope, best) else best


def _derive(scope: Scope, tree: Node, points: Points, is_inner: bool = False) -> Derivation:
    tick()
    for move, parts in chain(_polynomial(scope, tree) if is_inner else (), _proposals(scope, tree)):
        slopes = with_holes(scope, move.outcome, [value(scope, part, 1) for part in parts])
        if agree(value(scope, tree, 1), slopes, points):
            done = tuple(
                _derive(
                    scope,
                    part,
                    tuple(x for x in points if scope.near(part, x)),
                    is_inner or move.rule not in _OUTERMOST,
                )
                for part in parts
            )
            result = filled(move.outcome, [each.result for each in done])
            return Derivation(Derivative(tree, scope.variable), move, result, done)
    raise Undecided(NO_METHOD)


def _polynomial(scope: Scope, tree: Node) -> Iterator[Proposal]:
    """Inside another rule, a book differentiates 3x² - 5 in one go."""
    parts = [_constant_and_rest(term, scope.variable)[1] for _, term in terms(tree)]
    is_plain = all(
        _power(p)[0] == Symbol(scope.variable) or not mentions(p, scope.variable) for p in parts
    )
    if is_plain and parts != [tree] and degree(tree, scope.variable):
        yield Proposal(Move("polynomial", scope.tree(scope.slope(scope.term(tree)))))


def _proposals(scope: Scope, tree: Node) -> Iterator[Proposal]:
    x = scope.variable
    if not isinstance(tree, Apply) or not mentions(tree, x):
        is_x = tree == Symbol(x)
        yield Proposal(Move("identity" if is_x else "constant", ONE if is_x else ZERO))
        return
    constant, moving = _constant_and_rest(tree, x)
    if tree.operation in ("add", "sub") or constant != ONE:
        yield _linear(tree, x)
    elif tree.operation in ("mul", "div"):
        yield from _product_or_quotient(scope, moving)
    elif tree.operation == "piecewise":
        yield _branches(tree)
    elif tree.operation == "pow" and all(mentions(each, x) for each in tree.arguments):
        base, exponent = tree.arguments
        yield _logarithmic(tree, apply("mul", exponent, apply("ln", base)), "variable_power")
    else:
        if tree.operation == "ln" and len(logs := _logarithms(scope, tree.arguments[0], tree)):
            yield Proposal(Move("logarithm_laws", hole(0)), (total(logs),))
        yield from _function(scope, tree)
    yield Proposal(Move("known_derivative", split_restriction(derivative(tree, x))[0]))


def _constant_and_rest(tree: Node, x: str) -> tuple[Node, Node]:
    """The constant factor, with its sign, and the rest. The 3 of 3/x stays where it is."""
    parts = factors(tree)
    if not any(side > 0 and mentions(part, x) for side, part in parts) or (
        is_a(tree, "div") and mentions(tree.arguments[1], x)
    ):
        return (number(-1), tree.arguments[0]) if is_a(tree, "neg") else (ONE, tree)
    constant = product([part for part in parts if not mentions(part[1], x)])
    return signed(is_negated(tree), constant), product([p for p in parts if mentions(p[1], x)])


def _linear(tree: Node, x: str) -> Proposal:
    outcome, parts = [], []
    for index, (side, term) in enumerate(terms(tree)):
        constant, rest = _constant_and_rest(term, x) if mentions(term, x) else (ONE, term)
        if is_a(constant, "neg"):
            side, constant = -side, constant.arguments[0]
        outcome.append((side, product([(1, constant), (1, hole(index))])))
        parts.append(rest)
    return Proposal(
        Move("sum" if len(parts) > 1 else "constant_multiple", total(outcome)), (*parts,)
    )


def _product_or_quotient(scope: Scope, tree: Node) -> Iterator[Proposal]:
    x, parts = scope.variable, factors(tree)
    moving = [part for _, part in parts if mentions(part, x)]
    has_root = any((_power(part)[1] or 1) % 1 for part in moving)
    if len(moving) >= 3 and has_root:
        yield _logarithmic(tree, total(_logarithms(scope, tree, tree)), "logarithmic")
    top, bottom = (product([(1, part) for s, part in parts if s == side]) for side in (1, -1))
    top = signed(is_negated(tree), top)
    if bottom == ONE:
        summands = [
            (1, apply("mul", *moving[:i], hole(i), *moving[i + 1 :])) for i in range(len(moving))
        ]
        yield Proposal(Move("product", total(summands)), (*moving,))
    elif mentions(top, x):
        above = apply("sub", apply("mul", hole(0), bottom), apply("mul", top, hole(1)))
        outcome = apply("div", above, apply("pow", bottom, TWO))
        yield Proposal(Move("quotient", outcome, {"top": top, "bottom": bottom}), (top, bottom))
    else:
        constant, rest = _constant_and_rest(bottom, x)
        base, exponent = _power(rest)
        power = apply("pow", base if exponent else rest, number(-(exponent or 1)))
        yield Proposal(Move("as_power", times(apply("div", top, constant), hole(0))), (power,))


def _power(tree: Node) -> tuple[Node, Fraction | None]:
    """The base and the exponent, if that is a plain number."""
    if is_a(tree, "sqrt", "cbrt"):
        return tree.arguments[0], Fraction(1, _ROOTS[tree.operation])
    if is_a(tree, "pow"):
        return tree.arguments[0], exact_value(tree.arguments[1])
    return tree, Fraction(1)


def _logarithms(scope: Scope, tree: Node, whole: Node) -> list[tuple[int, Node]]:
    """The terms of ln of a product, a quotient or a power; none if there is nothing to part."""
    found = []
    for side, part in factors(tree):
        base, exponent = _power(part)
        if is_a(part, "exp") or base == E:
            found.append((side, part.arguments[-1] if isinstance(part, Apply) else ONE))
        elif part != ONE:
            base, exponent = (base, exponent) if exponent else (part, Fraction(1))
            # The bars cut the domain wherever the base changes its sign.
            points = sample_points(scope, apply("add", whole, apply("abs", base)))
            is_negative = any((t := scope.near(base, x)) and sign(t, x) < 0 for x in points)
            logarithm = apply("ln", apply("abs", base) if is_negative else base)
            weight = (1, number(abs(exponent)))
            found.append((side if exponent > 0 else -side, product([weight, (1, logarithm)])))
    is_plain = sum(mentions(part, scope.variable) for _, part in factors(tree)) == 1
    return [] if is_plain and _power(tree)[1] in (1, None) else found


def _logarithmic(tree: Node, logarithm: Node, rule: Rule) -> Proposal:
    slots = {"function": tree, "logarithm": logarithm}
    return Proposal(Move(rule, apply("mul", tree, hole(0)), slots), (logarithm,))


def _branches(tree: Apply) -> Proposal:
    conditions = [_strict(condition) for condition in tree.arguments[1::2]]
    first = conditions[0]
    if conditions[1:] == [TRUE] and isinstance(first, Apply) and first.operation in _OPPOSITE:
        conditions[1] = Apply(_OPPOSITE[first.operation], first.arguments)
    if conditions[1:] == [TRUE] and is_a(first, "ne"):  # a single point has no rule of its own
        conditions.pop()
    rows = [each for index, when in enumerate(conditions) for each in (hole(index), when)]
    return Proposal(Move("each_branch", apply("piecewise", *rows)), tree.arguments[: len(rows) : 2])


def _strict(condition: Node) -> Node:
    """Without the joins, where a branch's own derivative need not be the function's."""
    if is_a(condition, "and", "or"):
        return Apply(condition.operation, tuple(map(_strict, condition.arguments)))
    if is_a(condition, "le", "ge"):
        return Apply(_STRICT[condition.operation], condition.arguments)
    return condition


def _function(scope: Scope, tree: Apply) -> Iterator[Proposal]:
    """A function of one inner function: from the table, or by the chain rule."""
    x = scope.variable
    moving = [each for each in tree.arguments if mentions(each, x)]
    if len(moving) != 1:
        return
    inner, u = moving[0], Symbol(scope.with_variable("u", "w", "v").variable)
    outer: Node = Apply(
        tree.operation, tuple(u if each is inner else each for each in tree.arguments)
    )
    if tree.operation == "ln" and is_a(inner, "abs"):
        inner, outer = inner.arguments[0], apply("ln", apply("abs", u))
    is_power = tree.operation == "pow" and tree.arguments[0] is inner
    if is_power:
        exponent = tree.arguments[1]
        lowered = scope.tree(scope.term(exponent) - 1)
        slope = product([(1, exponent), (1, u if lowered == ONE else apply("pow", u, lowered))])
    else:
        slope = split_restriction(derivative(outer, u.name))[0]
    outcome = substitute(slope, {u.name: inner})
    if inner == Symbol(x):
        yield Proposal(Move("power" if is_power else "known_derivative", outcome))
    else:
        slots = {"inner": Equation(u, inner), "outer": outer, "slope": slope}
        yield Proposal(Move("chain", apply("mul", outcome, hole(0)), slots), (inner,))
