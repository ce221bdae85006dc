"""Indeterminate forms that need more than algebra: standard limits, logarithms and L'Hôpital."""

from collections.abc import Iterator

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.functions import rebuild
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ONE, Term, X, mul, multiplicands, total
from algebench_widgets.cas.steps.derivation import INFINITY, Equation, Move, Slot, hole
from algebench_widgets.cas.steps.expressions import (
    addends,
    call,
    coefficients,
    constant_and_rest,
    content,
    in_one_fraction,
    swapped,
    top_and_bottom,
)
from algebench_widgets.cas.steps.limits.algebra import rewritten
from algebench_widgets.cas.steps.limits.approach import Approaching, Proposal
from algebench_widgets.cas.steps.limits.direct import is_indeterminate_power, quotient
from algebench_widgets.cas.steps.tidying import derivative_forms
from algebench_widgets.formula import Apply, apply, number
from algebench_widgets.formula.algebra.structure import product
from algebench_widgets.formula.problems import LimitProblem
from algebench_widgets.formula.walk import size_of

_MOST_ROUNDS, _HIGHEST_ORDER = 3, 9
_LONGEST_ROUND = 90
_RECIPROCALS = {"cot": "tan", "csc": "sin", "sec": "cos", "tan": "cot"}


def _standard(base: Term) -> tuple[Term, Term, int, Term] | None:
    """A factor c·g(u) for which g(u)/uⁿ has a limit that every course proves: u, g(x), n and c."""
    if base.op in ("sin", "tan", "asin", "atan", "sinh"):
        return base.args[0], call(base.op, X), 1, ONE
    if base.op == "ln" and base.args[0].op == "add" and base.args[0].number == 1:
        return base.args[0] - 1, call("ln", 1 + X), 1, ONE
    if base.op == "add" and len(base.args) == 1 and base.weights[0] == -base.number:
        inner, scale = base.args[0], ONE * base.number
        if inner.op == "cos":
            return inner.args[0], 1 - call("cos", X), 2, scale
        if inner.op == "exp":
            return inner.args[0], call("exp", X) - 1, 1, -scale
    return None


def standard_limits(f: Approaching) -> Iterator[Proposal]:
    """Each sin u, eᵘ - 1 and the like is paired with its u, and what is left is algebra."""
    u = f.scope.with_variable("u", "w", "v")
    rest, pairs, facts = f.term, [], []
    for base, w in multiplicands(f.term):
        if w.q == 1 and (found := _standard(base)) and f.of(found[0]).is_zero:
            inner, model, n, scale = found
            known = LimitProblem(apply("div", u.tree(model), u.tree(X**n)), u.variable, number(0))
            facts.append(Equation(known, Approaching(u, known, f.solve).result))
            above, below = f.scope.tree(swapped(model, X, inner)), f.scope.tree(inner**n)
            pair = apply("div", *((above, below) if w > 0 else (below, above)))
            pairs.append(pair if abs(w) == 1 else apply("pow", pair, number(abs(int(w.p)))))
            rest = rest / base**w * (scale * inner**n) ** w
    others = f.of(rest)
    if not pairs or others.limit.value is None or not _is_easy(others):
        return
    slots: dict[str, Slot] = {"facts": tuple(dict.fromkeys(facts))}
    if rest is ONE and len(pairs) == 1:
        yield Proposal(Move("standard_limit", f.result, slots))
    else:
        parts = [f.of(pair) for pair in pairs] + [others] * rest.has_x
        holes = [(1, hole(index)) for index in range(len(parts))]
        outcome = product([(1, number(1) if rest.has_x else others.tree), *holes])
        if all(part.tree != f.tree for part in parts):
            yield Proposal(Move("standard_parts", outcome), tuple(parts))


def _is_easy(f: Approaching) -> bool:
    is_algebraic = all(part.op in ("x", "add", "mul") for part in subterms(f.term) if part.has_x)
    return is_algebraic or (f.point is not None and f.scope.value(f.tree, f.point) is not None)


def through_logarithm(f: Approaching) -> Iterator[Proposal]:
    if isinstance(f.tree, Apply) and is_indeterminate_power(f):
        base, exponent = map(f.of, f.tree.arguments)
        logarithm = f.of(exponent.term * call("ln", base.term))
        size = INFINITY if exponent.is_unbounded else number(0)
        form = apply("pow", base.result, size)
        outcome = apply("pow", apply("e"), hole(0))
        yield Proposal(Move("through_logarithm", outcome, {"form": form}), (logarithm,))


def as_quotient(f: Approaching) -> Iterator[Proposal]:
    """0·∞, with the factor that is easier to differentiate sent below the bar."""
    powers = [base**w for base, w in multiplicands(f.term) if base.has_x]
    small = mul(p for each in powers if f.of(each).is_zero for p in multiplicands(each))
    large = mul(p for each in powers if f.of(each).is_unbounded for p in multiplicands(each))
    if not (small.has_x and large.has_x) or quotient(f)[1].is_zero or quotient(f)[1].is_unbounded:
        return
    for below in sorted((small, large), key=_cost_below):
        trees = f.scope.tree(f.term / below), f.scope.tree(_reciprocal(below))
        yield from rewritten(f, "as_quotient", apply("div", *trees))


def _cost_below(term: Term) -> int:
    operations = {base.op for base, _ in multiplicands(term)}
    for cost, easy in enumerate(({"exp", "pow"}, set(_RECIPROCALS), {"x"}, {"sin", "cos"})):
        if operations <= easy:
            return cost
    return 5 if "ln" in operations else 4


def _reciprocal(term: Term) -> Term:
    names = _RECIPROCALS | {"sin": "csc", "cos": "sec"}

    def turned(base: Term, w: fmpq) -> tuple[Term, fmpq]:
        if base.op == "pow":  # 2^x, and not 1 over 2^-x
            return rebuild(base, [base.args[0], -base.args[1]]), w
        return (call(names[base.op], base.args[0]), w) if base.op in names else (base, -w)

    return mul(turned(*pair) for pair in multiplicands(term))


def series(f: Approaching) -> Iterator[Proposal]:
    """0/0 by each part's first Taylor term, where L'Hôpital's rule would be a long road."""
    top, bottom = quotient(f)
    if f.point is None or not (top.is_zero and bottom.is_zero):
        return
    firsts = [_first_term(part, X - f.point) for part in (top, bottom)]
    if firsts[0] and firsts[1]:
        is_nested = any(top_and_bottom(p)[1].has_x for p in subterms(top.term) if p.op == "mul")
        if min(firsts[0][0], firsts[1][0]) > (1 if is_nested else _MOST_ROUNDS):
            above, below = (f.scope.tree(first[1]) for first in firsts if first)
            slots: dict[str, Slot] = {"top": above, "bottom": below}
            yield Proposal(Move("series", hole(0), slots), (f.of(apply("div", above, below)),))


def _first_term(f: Approaching, offset: Term) -> tuple[int, Term] | None:
    for order in range(1, _HIGHEST_ORDER + 1):
        ratio = f.of(apply("div", f.tree, f.scope.tree(offset**order)))
        if not ratio.is_zero:
            return None if ratio.limit.value is None else (order, ratio.limit.value * offset**order)
    return None


def lhopital(f: Approaching) -> Iterator[Proposal]:
    top, bottom = quotient(f)
    if not (top.is_zero and bottom.is_zero) and not (top.is_unbounded and bottom.is_unbounded):
        return
    size = number(0) if top.is_zero else INFINITY
    above, below = (f.scope.tree(_slope(part)) for part in (top, bottom))
    slots: dict[str, Slot] = {"form": apply("div", size, size), "bottom": below}
    new = above if below == number(1) else apply("div", above, below)
    # A round that makes the fraction far longer leads away from the answer.
    if size_of(new) <= _LONGEST_ROUND:
        yield Proposal(Move("lhopital", hole(0), slots), (f.of(new),))


def _slope(f: Approaching) -> Term:
    return derivative_forms(f.scope, f.scope.slope(f.term), as_fraction=False)[0]


def simplify(f: Approaching) -> Iterator[Proposal]:
    """A fraction of fractions, such as L'Hôpital's rule leaves."""
    top, bottom = quotient(f)
    # x/e^x would become x e^-x, only to be written as a quotient again.
    is_over_exponential = constant_and_rest(bottom.term)[1].op in ("exp", "pow")
    if is_over_exponential and bottom.is_unbounded and coefficients(top.term):
        return
    is_stacked = any(top_and_bottom(in_one_fraction(p.term))[1].has_x for p in (top, bottom))
    if (is_stacked and "add" not in (top.term.op, bottom.term.op)) or f.scope.size(
        f.term
    ) + 1 < size_of(f.tree):
        yield from rewritten(f, "simplify", in_one_fraction(f.term))


def join_logarithms(f: Approaching) -> Iterator[Proposal]:
    """ln a - ln b, where both grow without bound, as ln(a/b)."""
    parts = [constant_and_rest(each) for each in addends(f.term)]
    logs = [(c, log) for c, log in parts if log.op == "ln" and f.of(log).is_unbounded]
    if len(logs) > 1 and all((c / logs[0][0]).op == "num" for c, _ in logs):
        scale = logs[0][0] * content(total(X**n * c / logs[0][0] for n, (c, _) in enumerate(logs)))
        scale *= sign(scale)
        inside = mul((log.args[0], (c / scale).number) for c, log in logs)
        others = f.term - total(c * log for c, log in logs)
        yield from rewritten(f, "logarithm_laws", others + scale * call("ln", inside))


def factor_out(f: Approaching) -> Iterator[Proposal]:
    """∞ - ∞, with the term that grows fastest taken out."""
    parts = addends(f.term) if f.term.op == "add" else []
    for part in (constant_and_rest(each)[1] for each in parts if f.of(each).is_unbounded):
        rest = f.of(total(each / part for each in parts))
        if rest.limit.value is not None:
            whole = apply("mul", f.scope.tree(part), rest.tree)
            yield from rewritten(f, "leading_term", whole, power=f.scope.tree(part))
