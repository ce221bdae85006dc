"""How much of the line a finding covers, and which parameter values it rests on."""

import math
from collections.abc import Iterable
from typing import TypedDict

from algebench_widgets.cas.algebra.calculus import derivative, numeric, rate_of
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.rings import factors, vanishing_factors
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.curve.chart import Chart
from algebench_widgets.cas.curve.curve import Curve
from algebench_widgets.cas.features.writer import TOO_LARGE, Writer
from algebench_widgets.cas.report import Assumed, Status
from algebench_widgets.cas.roots.reach import BEYOND_REACH
from algebench_widgets.cas.roots.subdivide import TOO_MANY

# A closed interval about which something is unknown, and why.
Doubt = tuple[float, float, str]


class Coverage(TypedDict):
    status: Status
    reason: str | None
    searched: tuple[float, float] | None


COMPLETE = Coverage(status="resolved", reason=None, searched=None)


def doubts_in(chart: Chart) -> list[Doubt]:
    doubts = [
        (lo.position if lo else -math.inf, hi.position if hi else math.inf, piece.doubt)
        for lo, piece, hi in chart.spans()
        if piece.doubt
    ]
    far = [cut.position for cut in chart.cuts[:1] + chart.cuts[-1:] if math.isinf(cut.position)]
    return doubts + [(x, x, TOO_LARGE) for x in far]


def coverage(curve: Curve, chart: Chart, further: Iterable[Doubt] = ()) -> Coverage:
    doubts = [*doubts_in(chart), *further]
    if not doubts:
        return COMPLETE
    window = curve.window
    if window is None:
        blocking = [d for d in doubts if math.isinf(d[0]) == math.isinf(d[1]) and d[2] != TOO_LARGE]
    else:
        blocking = [d for d in doubts if d[0] <= window[1] and d[1] >= window[0]]
    if blocking:
        reasons = [TOO_MANY if window and why == BEYOND_REACH else why for *_, why in blocking]
        return Coverage(status="unresolved", reason=reasons[0], searched=None)
    landmarks = [cut.position for cut in chart.cuts if math.isfinite(cut.position)]
    extent = [curve.reach.lo, curve.reach.hi, *landmarks, *(window or ())]
    on_left = [d for d in doubts if (d[1] < window[0] if window else d[0] == -math.inf)]
    lo = max([min(extent), *(d[1] for d in on_left)])
    hi = min([max(extent), *(d[0] for d in doubts if d not in on_left)])
    if lo >= hi:
        return Coverage(status="unresolved", reason=doubts[0][2], searched=None)
    if curve.repeats and all(why == BEYOND_REACH for *_, why in doubts):
        return Coverage(status="resolved", reason=None, searched=(lo, hi))
    return Coverage(status="windowed", reason=doubts[0][2], searched=(lo, hi))


def assumed_by_branches(writer: Writer) -> Assumed:
    """The values that decide where the formula changes branch, or has no value."""
    return writer.assuming(writer.curve.guards)


def assumed_by_signs(writer: Writer, order: int, *, signs_matter: bool) -> Assumed:
    """The values that decide how many roots a derivative has, and perhaps its signs."""
    curve = writer.curve
    deciding = set(curve.guards)
    has_breaks = bool(curve.cells.cuts)
    for term in {cell.term for cell in curve.cells.pieces if cell.term and cell.term.has_params}:
        if has_breaks or 0 in curve.values.values():
            deciding.add(term)
        for _ in range(order):
            term = derivative(term)
        deciding.update(_deciding_parts(term, order, signs_matter))
    return writer.assuming(deciding)


def _deciding_parts(term: Term, order: int, signs_matter: bool) -> list[Term]:
    """All of a derivative, but for the parts that can only move its roots along."""
    vanishing = vanishing_factors(term)
    if len(vanishing) != len(set(vanishing_factors(numeric(term)))):
        return [term]
    # Roots that pass each other swap their kinds, though they stay roots.
    order_matters = len(vanishing) > 1 and (order > 0 or signs_matter)
    parts = []
    for base, exponent in factors(term):
        rate = rate_of(base.args[0] if base.op in WAVES else base)
        if not base.has_x:
            can_vanish = exponent > 0 and (order == 0 or bool(vanishing))
            parts += [base] * (base.op != "exp" and (signs_matter or can_vanish))
        elif base.op != "exp":
            parts.append(base if rate is None or order_matters else rate)
    return parts
