"""Indeterminate forms that algebra removes: factors, conjugates, denominators and powers."""

from collections import defaultdict
from collections.abc import Iterator

from flint import fmpq

from algebench_widgets.cas.algebra.calculus import subterms
from algebench_widgets.cas.algebra.rings import factors
from algebench_widgets.cas.algebra.terms import ONE, Term, X, mul, multiplicands, num, total
from algebench_widgets.cas.steps.derivation import Move, Slot, hole
from algebench_widgets.cas.steps.expressions import (
    WAVE_POWERS,
    addends,
    as_waves,
    coefficients,
    common_factor,
    constant_and_rest,
    content,
    expanded,
    power_of_x,
    top_and_bottom,
)
from algebench_widgets.cas.steps.limits.approach import Approaching, Proposal
from algebench_widgets.cas.steps.limits.direct import quotient
from algebench_widgets.cas.steps.solution import Rule
from algebench_widgets.formula import Node, apply
from algebench_widgets.formula.algebra.structure import factors as written_factors
from algebench_widgets.formula.algebra.structure import product
from algebench_widgets.formula.build import signed


def rewritten(f: Approaching, rule: Rule, new: Node | Term, **slots: Slot) -> Iterator[Proposal]:
    if (other := f.of(new)).tree != f.tree:
        yield Proposal(Move(rule, hole(0), slots), (other,))


def _fraction(f: Approaching, top: Term, bottom: Term) -> Node:
    """top / bottom with nothing cancelled."""
    below = top.number.q if top.op == "mul" else 1
    top, bottom = top * fmpq(below), mul([(num(fmpq(below)), fmpq(1)), *multiplicands(bottom)])
    return product([(1, f.scope.tree(top)), (-1, f.scope.tree(bottom))])


def cancel(f: Approaching) -> Iterator[Proposal]:
    """A factor that is in plain sight, above and below."""
    sides: dict[Term, set[bool]] = defaultdict(set)
    for side, part in written_factors(f.tree):
        for base, w in multiplicands(f.scope.term(part)):
            sides[base].add(w * side > 0)
    if any(base.has_x and len(each) == 2 for base, each in sides.items()):
        is_stacked = any(top_and_bottom(part.term)[1].has_x for part in quotient(f))
        yield from rewritten(f, "simplify" if is_stacked else "cancel", f.term)


def factor(f: Approaching) -> Iterator[Proposal]:
    top, bottom = quotient(f)
    if f.point is None or not (top.is_zero and bottom.is_zero):
        return
    above, below = (factors(part.term) for part in (top, bottom))
    shared = {b for b, w in above if w > 0} & {b for b, w in below if w > 0}
    if any(base.has_x and f.of(base).is_zero for base in shared):
        trees = [_product_of(f, parts) for parts in (above, below)]
        yield from rewritten(f, "factor", apply("div", *trees))


def _product_of(f: Approaching, parts: tuple[tuple[Term, fmpq], ...]) -> Node:
    """A product in which a number stays outside its bracket, as in 3(x - 6)."""
    constant = mul((base, w) for base, w in parts if not base.has_x)
    is_negative = constant.number < 0
    rest = mul((base, w) for base, w in parts if base.has_x)
    lead = f.scope.tree(-constant if is_negative else constant)
    return signed(is_negative, product([(1, lead), (1, f.scope.tree(rest))]))


def one_fraction(f: Approaching) -> Iterator[Proposal]:
    """A difference of fractions, or a fraction of fractions."""
    top, bottom = quotient(f)
    is_stacked = any(top_and_bottom(e)[1].has_x for p in (top, bottom) for e in addends(p.term))
    is_vanishing = top.is_zero and bottom.is_zero and _is_algebraic(f.term)
    if is_stacked and (f.term.op == "add" or is_vanishing) and _is_plain_sum(top, bottom):
        (a, b), (c, d) = (top_and_bottom(common_factor(part.term)) for part in (top, bottom))
        above = a * d
        whole = int(content(above).q) if above.op == "add" else 1
        yield from rewritten(f, "one_fraction", _fraction(f, above * whole, b * c * whole))


def _is_plain_sum(top: Approaching, bottom: Approaching) -> bool:
    return "add" in (top.term.op, bottom.term.op)


def _is_algebraic(term: Term) -> bool:
    return all(part.op in ("x", "add", "mul") for part in subterms(term) if part.has_x)


def conjugate(f: Approaching) -> Iterator[Proposal]:
    for base, w in multiplicands(f.term):
        parts = addends(base) if base.op == "add" and abs(w) == 1 else []
        roots = [p for p in parts if any(b.has_x and n.q == 2 for b, n in multiplicands(p))]
        cancels = f.of(base).is_zero if f.point else sum(f.of(p).is_unbounded for p in parts) > 1
        if not roots or not cancels:
            continue
        first = roots[0]
        other = first - (base - first)
        other *= -1 if all(each.number < 0 for each in addends(other) if each.op != "add") else 1
        if f.point is None and not _opposed(f, first, base - first):
            continue
        times = expanded(total(a * b for a in addends(base) for b in addends(other)))
        top, bottom = top_and_bottom(f.term / base**w)
        top, bottom = (top * times, bottom * other) if w > 0 else (top * other, bottom * times)
        yield from rewritten(f, "conjugate", _fraction(f, top, bottom), factor=f.scope.tree(other))


def _opposed(f: Approaching, a: Term, b: Term) -> bool:
    return {f.of(a).limit.kind, f.of(b).limit.kind} == {"+inf", "-inf"}


def dominant_power(f: Approaching) -> Iterator[Proposal]:
    """At an infinity, divide above and below by what grows fastest below."""
    if f.point is not None:
        return
    top, bottom = quotient(f)
    if f.term.op == "add" and _is_algebraic(f.term) and (degree := _degree(f.term)):
        rest = _divided(f, f.term, degree)
        whole = apply("mul", f.scope.tree(X**degree), f.scope.tree(rest))
        if not f.of(rest).is_zero:
            yield from rewritten(f, "leading_term", whole, power=f.scope.tree(X**degree))
    elif top.is_unbounded and bottom.is_unbounded:
        if _is_algebraic(f.term) and (degree := _degree(bottom.term)):
            above, below = (_divided(f, part.term, degree) for part in (top, bottom))
            scale = X**degree
        # With no exponential above, dividing would only make a form 0·∞.
        elif _has_exponential(top.term) and (scale_found := _fastest_exponential(f, bottom.term)):
            scale = scale_found
            above, below = (expanded(part.term / scale) for part in (top, bottom))
        else:
            return
        is_turned = f.headings == (-1,) and any(
            w.q == 2 for p in subterms(f.term) for _, w in multiplicands(p)
        )
        yield from rewritten(
            f,
            "dominant_power_negative" if is_turned else "dominant_power",
            _fraction(f, above, below),
            power=f.scope.tree(scale),
        )


def _has_exponential(term: Term) -> bool:
    return any(part.op in ("exp", "pow") and part.args[-1].has_x for part in subterms(term))


def _fastest_exponential(f: Approaching, term: Term) -> Term | None:
    parts = [constant_and_rest(each)[1] for each in addends(term) if term.op == "add"]
    for part in parts:
        is_exponential = part.op in ("exp", "pow") and part.args[-1].has_x
        if is_exponential and all(f.of(other / part).limit.value is not None for other in parts):
            return part
    return None


def _degree(term: Term) -> fmpq:
    """The power of x that an algebraic term grows like, if nothing cancels."""
    if term.op == "add":
        return max(map(_degree, addends(term)))
    if term.op == "mul":
        return sum((_degree(base) * w for base, w in term.pairs()), fmpq(0))
    return fmpq(term is X)


def _divided(f: Approaching, term: Term, degree: fmpq) -> Term:
    """term / x^degree, with the x taken inside each bracket and root."""
    if term.op == "add":
        return total(_divided(f, each, degree) for each in addends(term))
    result = X**-degree
    for base, w in multiplicands(term):
        own = _degree(base) if base.op == "add" else fmpq(0)
        # Towards -∞, the root of x² is -x.
        turn = -1 if w.q % 2 == 0 and f.headings == (-1,) and (own * w).p % 2 else 1
        result *= _divided(f, base, own) ** w * X ** (own * w) * turn if own else base**w
    return result


def in_waves(f: Approaching) -> Iterator[Proposal]:
    """tan, cot, sec and csc as sines and cosines, where something then cancels or joins."""
    if any(part.op in WAVE_POWERS for part in subterms(f.term)):
        waves = as_waves(f.term)
        is_simpler = f.scope.size(waves) < f.scope.size(f.term)
        if waves is not f.term and (is_simpler or f.term.op == "add"):
            yield from rewritten(f, "as_waves", waves)


def multiplied_out(f: Approaching) -> Iterator[Proposal]:
    """A numerator such as (2 + h)³ - 8, whose constants cancel."""
    top, bottom = quotient(f)
    is_polynomial = coefficients(top.term) and coefficients(bottom.term)
    is_over_power = bottom.term is X ** power_of_x(bottom.term) is not ONE
    if is_polynomial and is_over_power and top.is_zero and expanded(top.term) is not top.term:
        yield from rewritten(f, "multiply_out", _fraction(f, expanded(top.term), bottom.term))
