"""All roots of a term in an interval, which may be unbounded if the term has no sines.

By Rolle's theorem, g has at most one root between neighbouring roots of d and of (g/d)′. The
divisor d is chosen so that differentiating removes one power of g's outermost kernel. Repeating
this ends in polynomials, whose roots FLINT isolates.

For g = eˣ - 2x - 1, take d = eˣ, which has no roots. Then (g/d)′ = (2x - 1)/eˣ, whose only root
is 1/2, so g has at most one root on each side of 1/2. It is negative there and positive towards
both infinities, so it has exactly one on each side: 0 and 1.2564….
"""

from itertools import pairwise
from typing import cast

from flint import acb, ctx, fmpq_poly

from algebench_widgets.cas.algebra.balls import is_smooth_at
from algebench_widgets.cas.algebra.calculus import derivative, subterms
from algebench_widgets.cas.algebra.effort import Undecided, remembered
from algebench_widgets.cas.algebra.rings import (
    TooLarge,
    coefficients_in,
    kernels_of,
    polynomial,
    vanishing_factors,
)
from algebench_widgets.cas.algebra.signs import Bound, between, exact, in_order, inside, sign
from algebench_widgets.cas.algebra.terms import ONE, ZERO, Term, X
from algebench_widgets.cas.limits.envelope import UNTAME, is_tame
from algebench_widgets.cas.limits.smooth import Approach, eventual_sign
from algebench_widgets.cas.roots.bracket import root_between, root_within
from algebench_widgets.cas.roots.subdivide import subdivide

# Beyond these the method is given up, for halving.
_MAX_DEPTH = 40
_MAX_MONOMIALS = 300
# Above this, differentiating is quicker than FLINT's isolation of every complex root.
_MAX_DIRECT_DEGREE = 250


def vanishes(term: Term, lo: Bound, hi: Bound) -> bool:
    """Whether a smooth term is zero throughout an interval, as it is if zero at a random point."""
    return sign(term, between(lo, hi)) == 0


def rolle_roots(term: Term, lo: Bound, hi: Bound, depth: int = 0) -> list[Term]:
    """The roots in an open interval on which the term's kernels are smooth."""
    return in_order(
        root for factor in vanishing_factors(term) for root in _roots(factor, lo, hi, depth)
    )


@remembered
def _roots(factor: Term, lo: Bound, hi: Bound, depth: int) -> list[Term]:
    if factor is X:
        return [ZERO] if inside(ZERO, lo, hi) else []
    kernels = kernels_of(factor)
    if not kernels:
        return []
    if kernels == [X] and (direct := _polynomial_roots(factor)) is not None:
        return [root for root in direct if inside(root, lo, hi)]
    if depth > _MAX_DEPTH or len(polynomial(factor)[1]) > _MAX_MONOMIALS:
        raise TooLarge
    if vanishes(factor, lo, hi):
        return []
    if not is_tame(factor):
        kernels = _singular_at_an_end(kernels, lo, hi)
    if not kernels:
        return _by_halving(factor, lo, hi)
    outermost = max(kernels, key=lambda kernel: (_height(kernel), not _scales(kernel)))
    coefficients = coefficients_in(factor, outermost)
    power = max(coefficients)
    if _scales(outermost):
        power = min(min(coefficients), power, key=lambda n: len(subterms(coefficients[n])))
    coefficient = coefficients[power]
    if vanishes(coefficient, lo, hi):
        return rolle_roots(factor - coefficient * outermost**power, lo, hi, depth + 1)
    divisor = coefficient * (outermost**power if _scales(outermost) else ONE)
    separators = in_order(
        rolle_roots(coefficient, lo, hi, depth + 1)
        + rolle_roots(derivative(factor / divisor), lo, hi, depth + 1)
    )
    found = [point for point in separators if sign(factor, point) == 0]
    for a, b in pairwise([lo, *separators, hi]):
        left = eventual_sign(factor, Approach(a, -1))
        if left * eventual_sign(factor, Approach(b, 1)) < 0:
            found.append(root_between(factor, a, b, left))
    return found


def _singular_at_an_end(kernels: list[Term], lo: Bound, hi: Bound) -> list[Term]:
    """Sines cannot be removed, so remove just the kernels that stand in the way of halving."""
    if lo is None or hi is None:
        raise Undecided
    singular = [k for k in kernels if not (is_smooth_at(k, lo) and is_smooth_at(k, hi))]
    if any(kernel.op in UNTAME for kernel in singular):
        raise Undecided
    return singular


def _by_halving(factor: Term, lo: Bound, hi: Bound) -> list[Term]:
    assert lo is not None
    assert hi is not None
    found = subdivide(factor, lo, hi, half_waves=0)
    if found.gaps:
        raise Undecided
    return list(found.points)


def _scales(kernel: Term) -> bool:
    """Whether the kernel's derivative is a multiple of itself, as for e^u and √u."""
    return kernel.op in ("exp", "mul")


@remembered
def _height(term: Term) -> int:
    inner = max((_height(arg) for arg in term.args if arg.has_x), default=-1)
    is_arithmetic = term.op == "add" or (term.op == "mul" and all(w.q == 1 for w in term.weights))
    return inner if is_arithmetic else inner + 1


@remembered
def _polynomial_roots(factor: Term) -> list[Term] | None:
    """The real roots of a line, or of a polynomial with rational coefficients."""
    coefficients = coefficients_in(factor, X)
    degree = max(coefficients)
    if degree == 1:
        return [-coefficients.get(0, ZERO) / coefficients[1]] if sign(coefficients[1]) else []
    if degree > _MAX_DIRECT_DEGREE or any(each.op != "num" for each in coefficients.values()):
        return None
    poly = fmpq_poly([coefficients.get(power, ZERO).number for power in range(degree + 1)])
    with ctx.workprec(100):
        isolated = cast(list[tuple[acb, int]], poly.complex_roots())
    roots = []
    for root, _ in isolated:
        if root.imag.is_zero():
            with ctx.workprec(max(128, 2 * min(root.real.rel_accuracy_bits(), 10_000))):
                a, b = root.real.lower(), root.real.upper()
            roots.append(root_within(factor, a, b, sign(factor, exact(a))) if a < b else exact(a))
    return roots
