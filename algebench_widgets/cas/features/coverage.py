"""How much of the line a finding covers, and which parameter values it rests on."""

import math
from collections.abc import Iterable
from typing import TypedDict

from algebench_widgets.cas.algebra.calculus import derivative, numeric, rate_of
from algebench_widgets.cas.algebra.functions import WAVES
from algebench_widgets.cas.algebra.rings import factors, vanishing_factors
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import Chart
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Assumed, Status
from algebench_widgets.cas.unknown import BEYOND_REACH, TOO_LARGE, TOO_MANY, Unknown

# A closed interval about which something is unknown, and why.
Doubt = tuple[float, float, Unknown]


class Coverage(TypedDict):
    status: Status
    unknown: Unknown | None
    searched: tuple[float, float] | None


COMPLETE = Coverage(status="resolved", unknown=None, searched=None)


def doubts_in(chart: Chart) -> list[Doubt]:
    doubts = [
        (lo.position if lo else -math.inf, hi.position if hi else math.inf, segment.doubt)
        for lo, segment, hi in chart.spans()
        if segment.doubt
    ]
    far = [cut.position for cut in chart.cuts[:1] + chart.cuts[-1:] if math.isinf(cut.position)]
    return doubts + [(x, x, TOO_LARGE) for x in far]


def coverage(f: Function, chart: Chart, further: Iterable[Doubt] = ()) -> Coverage:
    doubts = [*doubts_in(chart), *further]
    if not doubts:
        return COMPLETE
    blocking = [why for lo, hi, why in doubts if _blocks(lo, hi, why, f.window)]
    if blocking:
        unknown = TOO_MANY if f.window and blocking[0] == BEYOND_REACH else blocking[0]
        return Coverage(status="unresolved", unknown=unknown, searched=None)
    asked = f.window or f.reach[:2]
    extent = [*asked, *(cut.position for cut in chart.cuts if math.isfinite(cut.position))]
    centre = asked[0] / 2 + asked[1] / 2
    on_left = [d for d in doubts if d[0] == -math.inf or d[1] < centre]
    lo = max((d[1] for d in on_left), default=min(extent))
    hi = min((d[0] for d in doubts if d not in on_left), default=max(extent))
    lo, hi = (lo if math.isfinite(lo) else min(extent)), (hi if math.isfinite(hi) else max(extent))
    if lo >= hi:
        return Coverage(status="unresolved", unknown=doubts[0][2], searched=None)
    if f.repeats and all(math.isinf(a) or math.isinf(b) for a, b, _ in doubts):
        return Coverage(status="resolved", unknown=None, searched=(lo, hi))
    return Coverage(status="windowed", unknown=doubts[0][2], searched=(lo, hi))


def _blocks(lo: float, hi: float, why: Unknown, window: tuple[float, float] | None) -> bool:
    """Whether a doubt lies where an answer is owed: in the window, or anywhere but far out."""
    if window is not None:
        return lo <= window[1] and hi >= window[0]
    if lo == -math.inf and hi == math.inf:
        return True
    return math.isfinite(lo) and math.isfinite(hi) and why != BEYOND_REACH


def assumed_by_branches(writer: Writer) -> Assumed:
    """The values that decide where the formula changes branch, or has no value."""
    return writer.assuming(writer.function.guards)


def assumed_by_signs(writer: Writer, order: int, *, signs_matter: bool) -> Assumed:
    """The values that decide how many roots a derivative has, and perhaps its signs."""
    f = writer.function
    deciding = set(f.guards)
    has_breaks = bool(f.cells.cuts)
    for term in {cell.term for cell in f.cells.segments if cell.term and cell.term.has_params}:
        if has_breaks or 0 in f.values.values():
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
