"""A quadratic below the bar or under a root, brought to a form in the table."""

from collections.abc import Iterator

from flint import fmpq

from algebench_widgets.cas.algebra.rings import factored
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import HALF, ONE, ZERO, Term, X, mul, multiplicands, num
from algebench_widgets.cas.forms.tidy import tidy
from algebench_widgets.cas.steps.antiderivatives.integrand import (
    Integrand,
    Proposal,
    propose,
    rewriting,
)
from algebench_widgets.cas.steps.antiderivatives.substitution import substituted
from algebench_widgets.cas.steps.antiderivatives.table import root
from algebench_widgets.cas.steps.derivation import Equation
from algebench_widgets.cas.steps.expressions import (
    addends,
    coefficients,
    constant_and_rest,
    content,
    expanded,
    swapped,
)


def quadratic(f: Integrand) -> Iterator[Proposal]:
    for bracket, w in multiplicands(f.term):
        q = coefficients(bracket) if w < 0 or w.q == 2 else None
        if not q or max(q) != 2 or _is_completed(bracket):
            continue
        beside = coefficients(constant_and_rest(f.term / bracket**w)[1]) or {0: ZERO}
        if w < 0 and max(beside) == 1 and (1 in q or 0 in beside):
            yield _part_numerator(f, bracket, w, beside[1] / (2 * q[2]))
        elif 1 in q:
            centre = q[1] / (2 * q[2])
            square = q[2] * (X + centre) ** 2 + tidy(q.get(0, ZERO) - q[2] * centre**2)
            fact = Equation(f.scope.tree(bracket), f.scope.tree(square))
            yield from rewriting(f, "complete_square", swapped(f.term, bracket, square), fact=fact)
        elif w in (-1, -HALF) and q[2] not in (ONE, -ONE):
            yield from _scaled(f, bracket, w, q[2] * sign(q[2]))


def _is_completed(bracket: Term) -> bool:
    pairs = (pair for each in addends(bracket) for pair in multiplicands(each))
    return any(base.op == "add" and base.has_x and w == 2 for base, w in pairs)


def _part_numerator(f: Integrand, bracket: Term, w: fmpq, share: Term) -> Proposal:
    """(x + 3)/q as ½ q′/q + 2/q, for q = x² + 2x + 5."""
    constant, top = constant_and_rest(f.term / bracket**w)
    slope = f.scope.slope(bracket)
    left = factored(expanded(top - share * slope))
    # Multiplied in one go, so that the share is not spread over the slope's terms.
    first = mul([(constant * share, fmpq(1)), (slope, fmpq(1)), (bracket, w)])
    parts = [first, constant * left * bracket**w]
    return propose(f, "part_numerator", parts, {"slope": f.scope.tree(slope)})


def _scaled(f: Integrand, bracket: Term, w: fmpq, lead: Term) -> Iterator[Proposal]:
    """4x² + 25 by u = 2x; but 2x² + 2 by taking out the 2."""
    if ((rate := root(lead)).op != "num" and lead.op == "num") or num(content(bracket)) is lead:
        yield from rewriting(
            f, "constant_factor", f.term / bracket**w * lead**w * (bracket / lead) ** w
        )
    else:
        yield substituted(f, rate * X, swapped(f.term, X, X / rate) / rate)
