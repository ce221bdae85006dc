"""An antiderivative on the integrand's whole domain, or on as much of it as can be had."""

from algebench_widgets.cas.algebra.effort import Undecided, library
from algebench_widgets.cas.algebra.signs import approx
from algebench_widgets.cas.algebra.terms import ZERO, Term
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import bound
from algebench_widgets.cas.function.places import AtPoint
from algebench_widgets.cas.steps import checks
from algebench_widgets.cas.steps.antiderivatives.search import Search
from algebench_widgets.cas.steps.branches import one_branch
from algebench_widgets.cas.steps.checks import Points
from algebench_widgets.cas.steps.derivation import Derivation, Move, hole
from algebench_widgets.cas.steps.expressions import everywhere, ln_abs
from algebench_widgets.cas.steps.limits.search import Search as LimitSearch
from algebench_widgets.cas.steps.scope import Scope
from algebench_widgets.cas.steps.tidying import antiderivative_forms, tidy_number
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import FormulaError, Node, Symbol, apply, from_sympy, to_sympy
from algebench_widgets.formula.build import joined
from algebench_widgets.formula.problems import Antiderivative, LimitProblem, Side

_MOST_BRANCHES = 6


def by_rules(scope: Scope, tree: Node, points: Points) -> Derivation | None:
    return Search().antiderivative(scope, tree, points)


def antiderivative(scope: Scope, tree: Node) -> Derivation:
    """Raises Undecided if none is found."""
    points = checks.sample_points(scope, tree)
    if not points:
        raise Undecided(Unknown("nowhere_real"))
    rightmost = (max(points, key=approx),)
    found = (
        by_rules(scope, tree, points)
        or _by_branches(scope, tree)
        or by_sympy(scope, tree, points)
        or by_rules(scope, tree, rightmost)
    )
    if found is None:
        raise Undecided(Unknown("no_antiderivative_found"))
    return found


def _by_branches(scope: Scope, tree: Node) -> Derivation | None:
    """One antiderivative between each two breaks, with constants that make them meet."""
    f = scope.function(tree)
    spans = [(lo, hi) for lo, segment, hi in f.cells.spans() if segment.term is not None]
    if any(each.doubt for each in f.cells.segments) or not 1 < len(spans) <= _MOST_BRANCHES:
        return None
    x, writer = Symbol(scope.variable), Writer(f, closed_forms=True)
    parts: list[Derivation] = []
    open_rows: list[Node] = []
    rows: list[Node] = []
    shift, before = ZERO, None
    for lo, hi in spans:
        points = checks.points_within(bound(lo), bound(hi))
        part = by_rules(scope, one_branch(scope, tree, AtPoint(points[0])), points)
        name = hi and writer.name(hi)
        is_last = (lo, hi) == spans[-1]
        if part is None or (name is None and not is_last):
            return None
        if before is not None:
            shift = _meeting(scope, before, part.result) if lo is spans[len(parts) - 1][1] else ZERO
        place = tidy_number(scope, name) if name and not is_last else None
        limits: list[Node] = [apply("le", before[1], x)] if before else []
        limits += [apply("lt", x, place)] if place else []
        condition = apply("ge", x, before[1]) if before and not place else joined("and", limits)
        branch = scope.tree(scope.term(part.result) + shift)
        open_rows += [hole(len(parts)), condition]
        rows += [branch, condition]
        parts.append(part)
        before = (branch, place) if place else None
    result = apply("piecewise", *rows)
    move = Move("each_branch", apply("piecewise", *open_rows))
    goal = Antiderivative(tree, scope.variable)
    if not checks.is_slope_of(scope, tree, result, checks.sample_points(scope, tree)):
        return None
    return Derivation(goal, move, result, tuple(parts), Move("join_branches", result))


def _meeting(scope: Scope, before: tuple[Node, Node], after: Node) -> Term:
    """The constant that makes a branch start where the one before it ends; 0 at a pole."""

    def end(tree: Node, side: Side) -> Term | None:
        way = LimitProblem(tree, scope.variable, before[1], side)
        return LimitSearch(scope).approaching(way).limit.value

    left, right = end(before[0], "left"), end(after, "right")
    return ZERO if left is None or right is None else scope.term(tidy_number(scope, left - right))


def by_sympy(scope: Scope, tree: Node, points: Points) -> Derivation | None:
    """SymPy's proposal, made real, if its derivative is the integrand."""
    with library("sympy"):
        import sympy

        x = sympy.Symbol(scope.variable, real=True)
        try:
            proposal = from_sympy(sympy.integrate(to_sympy(tree), x, meijerg=False, conds="none"))
        except (
            FormulaError,
            ArithmeticError,
            NotImplementedError,
            ValueError,
            TypeError,
            sympy.PolynomialError,
        ):
            return None
    term = everywhere(
        scope.term(proposal),
        lambda p: ln_abs(p.args[0]) if p.op == "ln" and p.args[0].op != "abs" else p,
    )
    for form in (*map(scope.tree, antiderivative_forms(scope, term)), proposal):
        if checks.is_slope_of(scope, tree, form, points):
            return Derivation(Antiderivative(tree, scope.variable), Move("verified", form), form)
    return None
