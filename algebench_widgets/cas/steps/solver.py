"""From a problem to its result: the steps, the answer, where it holds and what it assumes."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from math import isclose, isfinite
from typing import NamedTuple

from msgspec.structs import asdict, replace

from algebench_widgets.cas.algebra.calculus import numeric
from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import approx, compare
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.limits.smooth import Tendency, finite
from algebench_widgets.cas.steps import checks
from algebench_widgets.cas.steps.antiderivatives.whole import antiderivative, by_rules
from algebench_widgets.cas.steps.conditions import Test, conditions
from algebench_widgets.cas.steps.definite import Integrator
from algebench_widgets.cas.steps.derivation import NO_VALUE, Derivation, Equation, Move
from algebench_widgets.cas.steps.derivative_problems import derivative_of
from algebench_widgets.cas.steps.limits.search import Search as LimitSearch
from algebench_widgets.cas.steps.lines import written_out
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.solution import Answer, Result
from algebench_widgets.cas.steps.tidying import tidy_number
from algebench_widgets.cas.steps.validity import (
    Validity,
    antiderivative_verdict,
    derivative_verdict,
    true_derivative,
    validity,
)
from algebench_widgets.cas.unknown import TOO_LARGE, Unknown
from algebench_widgets.formula import (
    Node,
    Numeral,
    Symbol,
    apply,
    bottom_up,
    number,
    substitute,
    tidied,
    to_latex,
)
from algebench_widgets.formula.build import joined
from algebench_widgets.formula.problems import (
    Antiderivative,
    Definite,
    Derivative,
    LimitProblem,
    Problem,
)
from algebench_widgets.formula.problems.function import with_dummy
from algebench_widgets.formula.problems.problem import place_latex

# Where a parameter with no value is worked at: positive, and special to no formula.
_UNREMARKABLE = (1.37, 2.21, 1.73, 2.83, 1.19, 3.31)
_TRIAL_STEPS = 6000


class _Found(NamedTuple):
    derivation: Derivation
    # Whether the answer is right at other values of the parameters.
    test: Test
    validity: Validity = Validity()


def solve(problem: Problem, values: Mapping[str, float]) -> Result:
    """Raises Undecided if there is no answer. A parameter with no value stays a letter."""
    if isinstance(problem, Definite):
        problem = with_dummy(problem)
    scope = _scope(problem, _spare_values(problem) | dict(values))
    given = dict.fromkeys(problem.parameters, 1.0) | dict(values)
    found = _worked(scope, problem)
    assumed: tuple[Node, ...] = ()
    value = found.derivation.value
    is_decimal = value is not None and value.value is not None and value.value.has_unnamed
    if problem.parameters:
        stated = (
            None
            if is_decimal
            else conditions(scope, _trees(problem), found.derivation.result, found.test)
        )
        if stated is None:
            fixed = solve(_with_values(problem, given), {})
            equal = tuple(apply("eq", Symbol(name), number(each)) for name, each in given.items())
            return replace(fixed, problem=problem, conditions=equal)
        assumed = stated
    with_constant = isinstance(problem, Antiderivative)
    steps = (
        written_out(found.derivation, with_constant=with_constant)
        if found.derivation.move
        else None
    )
    return Result(
        problem,
        _answer(Scope(problem.variable, given), problem, found, assumed),
        working=steps,
        conditions=assumed,
        special_points=found.validity.points,
        has_more_points=found.validity.has_more_points,
    )


def integrated_by_rules(problem: Antiderivative) -> Node | None:
    scope = _scope(problem, _spare_values(problem))
    points = checks.sample_points(scope, problem.tree)
    found = by_rules(scope, problem.tree, points) if points else None
    return found.result if found else None


def _spare_values(problem: Problem) -> dict[str, float]:
    return {n: _UNREMARKABLE[i % 6] + i // 6 for i, n in enumerate(problem.parameters)}


def _trees(problem: Problem) -> list[Node]:
    return [problem.tree, *(place for place in problem.places if not isinstance(place, str))]


def _with_values(problem: Problem, values: Mapping[str, float]) -> Problem:
    def put(value: object) -> object:
        if isinstance(value, Antiderivative | Definite):
            return _with_values(value, values)
        return tidied(substitute(value, values)) if isinstance(value, Node) else value

    return replace(problem, **{name: put(each) for name, each in asdict(problem).items()})


def _scope(problem: Problem, values: Mapping[str, float]) -> Scope:
    numerals = (p for tree in _trees(problem) for p in bottom_up(tree) if isinstance(p, Numeral))
    scope = Scope(problem.variable, values, any(p.value.denominator > 1 for p in numerals))
    if not (isinstance(problem, Derivative) and problem.integral):
        with suppress(Undecided, ZeroDivisionError):
            scope.spell_like(problem.tree)
    return scope


def _worked(scope: Scope, problem: Problem) -> _Found:
    try:
        match problem:
            case Antiderivative():
                return _antiderivative(scope, problem.tree)
            case Definite():
                return _definite(scope, problem)
            case LimitProblem():
                return _limit(scope, problem)
        return _derivative(scope, problem)
    except ZeroDivisionError:
        raise Undecided(Unknown("nowhere_real")) from None


def _antiderivative(scope: Scope, tree: Node) -> _Found:
    found = antiderivative(scope, tree)
    whole = found.result

    def test(other: Scope) -> bool | None:
        points = checks.sample_points(other, tree)
        return checks.is_slope_of(other, tree, whole, points) if points else None

    where = validity(
        scope,
        tree,
        whole,
        lambda x: checks.is_slope_of(scope, tree, whole, [x]),
        partial(antiderivative_verdict, scope, tree, whole),
    )
    return _Found(found, test, where)


def _derivative(scope: Scope, problem: Derivative) -> _Found:
    found = derivative_of(scope, problem)
    tree, slope, order = problem.tree, found.result, problem.order
    if problem.at is not None:
        return _at_point(scope, problem, problem.at, found)
    if problem.integral:
        return _Found(found, lambda _: None)

    def holds(other: Scope, points: checks.Points) -> bool:
        return checks.agree(checks.value(other, tree, order), checks.value(other, slope), points)

    def test(other: Scope) -> bool | None:
        points = checks.sample_points(other, tree)
        return holds(other, points) if points else None

    verdict = partial(derivative_verdict, scope, tree, slope, order)
    return _Found(found, test, validity(scope, tree, slope, lambda x: holds(scope, (x,)), verdict))


def _at_point(scope: Scope, problem: Derivative, at: Node, formula: Derivation) -> _Found:
    if problem.integral:
        raise Undecided()
    x, tree = scope.constant(at), problem.tree
    slots = {"point": Equation(Symbol(problem.variable), at)}

    def truth(other: Scope) -> Tendency:
        f, place = other.function(tree), numeric(other.constant(at))
        found = f.value_at(place) and true_derivative(f, problem.order, place)
        return finite(found) if isinstance(found, Term) else Tendency("none")

    true, claimed = truth(scope), scope.value(formula.result, x)
    result: Node
    if true.value is None:
        move, result = Move("no_derivative", NO_VALUE, slots, (formula,)), NO_VALUE
    elif claimed is not None and compare(numeric(claimed), true.value) == 0:
        result = tidy_number(scope, claimed)
        move = Move(
            "at_point", substitute(formula.result, {problem.variable: at}), slots, (formula,)
        )
    else:
        result = tidy_number(scope, true.value)
        move = Move("by_definition", result, slots, (formula,))
    found = Derivation(problem, move, result, value=true)
    return _Found(found, lambda other: _is_result(other, found, truth(other)))


def _limit(scope: Scope, problem: LimitProblem) -> _Found:
    search = LimitSearch(scope)
    f = search.approaching(problem)
    if f.limit.kind == "outside_domain":
        raise Undecided(Unknown("nowhere_real"))
    found = search.derive(f) or Derivation(problem, None, f.result, value=f.limit)

    def test(other: Scope) -> bool | None:
        true = LimitSearch(other).approaching(problem).limit
        return None if true.kind == "outside_domain" else _is_result(other, found, true)

    return _Found(found, test)


def _definite(scope: Scope, problem: Definite) -> _Found:
    found = Integrator(scope, by_rules).derive(problem)

    def test(other: Scope) -> bool | None:
        with attempt(_TRIAL_STEPS):
            again = Integrator(other, by_rules).derive(problem).value
            return again and _is_result(other, found, again)
        return None

    return _Found(found, test)


def _is_result(scope: Scope, found: Derivation, true: Tendency) -> bool:
    assert found.value is not None
    if found.value.value is None or true.value is None:
        return found.value.kind == true.kind
    claimed = scope.branch(found.result, AtPoint(ZERO))
    if claimed is None or not true.value.has_unnamed:
        return claimed is not None and compare(numeric(claimed), numeric(true.value)) == 0
    return isclose(approx(numeric(claimed)), approx(numeric(true.value)), rel_tol=1e-9)


def _answer(given: Scope, problem: Problem, found: _Found, assumed: tuple[Node, ...]) -> Answer:
    tree, value = found.derivation.result, found.derivation.value
    if value is None:
        tail = " + C" * isinstance(problem, Antiderivative)
        return Answer("function", to_latex(tree) + tail, tree=tree, domain=found.validity.domain)
    if value.value is None:
        if value.kind == "+inf" or value.kind == "-inf":
            return Answer(value.kind, place_latex(value.kind))
        return Answer("diverges" if isinstance(problem, Definite) else "none")
    if value.value.has_unnamed:
        return Answer("number", approx=_float(value.value))
    allowed = apply("piecewise", tree, joined("and", [*assumed])) if assumed else tree
    at_given = given.branch(allowed, AtPoint(ZERO))
    return Answer("number", to_latex(tree), _float(at_given) if at_given else None, tree)


def _float(value: Term) -> float:
    if not isfinite(decimal := approx(numeric(value))):
        raise Undecided(TOO_LARGE)
    return decimal
