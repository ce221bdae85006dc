"""Exact Taylor coefficients, by recurrences that take O(n²) steps for each part of a term.

Differentiating n times would serve too, but the 30th derivative of e^(sin x) does not fit.
"""

from algebench_widgets.cas.algebra.calculus import at, outer_derivative
from algebench_widgets.cas.algebra.effort import remembered
from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term, X, add, total


@remembered
def coefficient(term: Term, x: Term, k: int) -> Term:
    """The coefficient of (X - x)^k, for a term that is smooth at x."""
    if k == 0:
        return at(term, x)
    if not term.has_x or term is X:
        return ONE if term is X and k == 1 else ZERO
    if term.op == "add":
        return add((coefficient(arg, x, k), weight) for arg, weight in term.pairs())
    if term.op == "mul":
        return _of_product(term, x, k)
    # g(u)′ = g′(u) u′, read at the power k - 1.
    u = term.args[0]
    outer = outer_derivative(term, u)
    steps = range(1, k + 1)
    return total(coefficient(u, x, j) * coefficient(outer, x, k - j) * j for j in steps) / k


def _of_product(term: Term, x: Term, k: int) -> Term:
    u, power = next(pair for pair in term.pairs() if pair[0].has_x)
    if term is not u**power:
        return _convolved(u**power, term / u**power, x, k)
    if power.q == 1 and power > 1:  # u may be zero at x, so do not divide by it
        half = u ** (int(power.p) // 2)
        return _convolved(half, term / half, x, k)
    # u (u^p)′ = p u′ u^p, read at the power k - 1.
    parts = (
        coefficient(u, x, j) * coefficient(term, x, k - j) * (power * j - (k - j))
        for j in range(1, k + 1)
    )
    return total(parts) / (at(u, x) * k)


def _convolved(a: Term, b: Term, x: Term, k: int) -> Term:
    return total(coefficient(a, x, j) * coefficient(b, x, k - j) for j in range(k + 1))
