"""All roots of any smooth term in a bounded interval, by halving it.

A part is settled when a Taylor model proves that the term, or one of its derivatives, has no
root there. The derivatives below that one then have their roots found in turn.
"""

from itertools import pairwise
from typing import NamedTuple

from flint import arb, arb_poly, ctx, fmpq

from algebench_widgets.cas.algebra.balls import MAX_ORDER, binary_size, enclose, taylor
from algebench_widgets.cas.algebra.calculus import derivative
from algebench_widgets.cas.algebra.signs import (
    PRECISIONS,
    Bound,
    ball_sign,
    exact,
    in_order,
    inside,
    rough,
    sign,
)
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.roots.bracket import root_between, root_within
from algebench_widgets.cas.unknown import TOO_FINE, TOO_MANY, Unknown

# How many parts a search may examine, and how many more for each half-wave in it.
_USUAL_PARTS = 2500
_PARTS_PER_WAVE = 40
# From this depth on, a root of high multiplicity is suspected, and longer series are used.
_DEEP = 24
_MAX_DEPTH = 400
# Off centre, so that no root falls on a cut.
_SHARE = 0.4817263549
# Halving is cheaper than differentiating, so a multiple root must persist this many times.
_PATIENCE = 3
# The search begins this share of the interval outside each end, so that no root is on an end.
_MARGIN = fmpq(1, 977)
# A search that gives up after this many roots blames their number, and not its precision.
_MANY_ROOTS = 100


class Gap(NamedTuple):
    """An interval about which nothing is known, and why."""

    lo: Bound
    hi: Bound
    why: Unknown


class Roots(NamedTuple):
    """Every root outside the gaps, and perhaps some inside them."""

    points: tuple[Term, ...] = ()
    gaps: tuple[Gap, ...] = ()


class _Part(NamedTuple):
    a: arb
    b: arb
    depth: int = 0
    waited: int = 0


def subdivide(term: Term, lo: Term, hi: Term, half_waves: float) -> Roots:
    """The roots in an open interval, on and just beyond which the term is smooth."""
    shared_bits = max(0, binary_size(rough(hi).abs_upper() + rough(lo).abs_upper()))
    # Ends that agree in their first 30 bits need the next precision.
    precision = PRECISIONS[shared_bits - binary_size(rough(hi - lo).mid()) > 30]
    with ctx.workprec(precision):
        first, last = enclose(lo), enclose(hi)
        margins = [(last - first).min(abs(end) or last - first) * _MARGIN for end in (first, last)]
        pending = [_Part((first - margins[0]).mid(), (last + margins[1]).mid())]
    points: list[Term] = []
    gaps: list[Gap] = []
    allowance = _USUAL_PARTS + _PARTS_PER_WAVE * half_waves
    while pending and allowance > 0:
        part = pending.pop()
        allowance -= 1 if part.depth < _DEEP else 4
        if part.b < first or part.a > last:
            continue
        with ctx.workprec(precision + 128 * (part.depth // 16)):
            order = _root_free_order(term, part)
            if order is not None and (order < 2 or part.waited >= _PATIENCE):
                points += _roots_below(term, order, part)
            elif part.depth >= _MAX_DEPTH:
                pending.append(part)
                break
            else:
                pending += _halves(part, part.waited + (order is not None))
    for part in pending:
        a, b = (lo if not part.a > first else exact(part.a)), exact(part.b)
        if part.b > first and part.a < last:
            why = TOO_MANY if len(points) > _MANY_ROOTS else TOO_FINE
            gaps.append(Gap(a, b if part.b < last else hi, why))
    return Roots(tuple(in_order(point for point in points if inside(point, lo, hi))), tuple(gaps))


def _halves(part: _Part, waited: int) -> list[_Part]:
    """The two halves, with the one nearer to zero last, so that it is searched first."""
    a, b = part.a, part.b
    if a * b > 0 and not 1 / 16 < b / a < 16:
        cut = (a * (b / a) ** _SHARE).mid()
    else:
        cut = (a + (b - a) * _SHARE).mid()
    halves = [_Part(a, cut, part.depth + 1, waited), _Part(cut, b, part.depth + 1, waited)]
    return halves[::-1] if cut > 0 else halves


def _root_free_order(term: Term, part: _Part) -> int | None:
    """The lowest derivative that is proved to have no root in the part."""
    length = 6 if part.depth < _DEEP else MAX_ORDER
    whole = part.a.union(part.b)
    direct = taylor(term, whole, length + 1)
    if not direct[length].is_finite():
        return None
    if ball_sign(direct[0]):
        return 0
    centre = whole.mid()
    model = arb_poly([*taylor(term, centre, length), direct[length]])
    for order in range(length + 1):
        if ball_sign(direct[order]) or ball_sign(model(whole - centre)):
            return order
        model = model.derivative()
    return None


def _roots_below(term: Term, order: int, part: _Part) -> list[Term]:
    """The term's roots in a part where its derivative of this order has none."""
    if order == 0:
        return []
    separators = _roots_below(derivative(term), order - 1, part) if order > 1 else []
    points = in_order([exact(part.a), *separators, exact(part.b)])
    roots = [point for point in points if sign(term, point) == 0]
    for a, b in pairwise(points):
        left = sign(term, a)
        if left * sign(term, b) < 0 and separators:
            roots.append(root_between(term, a, b, left))
        elif left * sign(term, b) < 0:
            roots.append(root_within(term, part.a, part.b, left))
    return roots
