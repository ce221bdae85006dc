"""Proofs that what was found in a bounded range goes on repeating beyond it."""

from typing import NamedTuple

from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.cycles import (
    common_period,
    keep_their_ratios,
    plain_period,
    wave_periods,
)
from algebench_widgets.cas.algebra.rings import vanishing_factors
from algebench_widgets.cas.algebra.signs import approx
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.function.chart import Chart, Segment, bound
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.roots.solve import factor_roots


class Pattern(NamedTuple):
    """Beyond the points that were listed, the outermost period repeats for ever."""

    period: Term
    is_steady: bool
    leftwards: bool = True
    rightwards: bool = True


def tail_pattern(f: Function, order: int, listed: tuple[float, float]) -> Pattern | None:
    """The pattern of a derivative such as e^-x cos x, whose only endless factors are periodic."""
    if any(segment.doubt for segment in f.cells.segments):
        return None
    periods: list[Term] = []
    irregular = [cut.position for cut in f.cells.cuts]
    sides = [False, False]
    for lo, cell, hi in f.cells.spans():
        if cell.term is None:
            continue
        source, term = cell.term, numeric(cell.term)
        for _ in range(order):
            source, term = derivative(source), derivative(term)
        for factor in vanishing_factors(term):
            found = factor_roots(factor, bound(lo), bound(hi), f.reach)
            if not found.gaps:
                irregular += map(approx, found.points)
            elif plain_period(factor) is None:
                return None
            else:
                periods += wave_periods(source)
                sides = [sides[0] or lo is None, sides[1] or hi is None]
    period = common_period(periods) if periods else None
    if period is None:
        return None
    room = 1.001 * approx(period)  # a whole period, with some to spare for rounding
    start, stop = listed[0] + room * sides[0], listed[1] - room * sides[1]
    if start < stop and all(start <= x <= stop for x in irregular):
        return Pattern(period, keep_their_ratios(periods), *sides)
    return None


def step_pattern(f: Function, listed: tuple[float, float]) -> Pattern | None:
    """The pattern of a function with f(x + p) = f(x) + c, such as tan x, or tan x - x."""
    period = common_period(f.drift.periods) if f.drift and f.drift.periods else None
    if period is None or listed[1] - listed[0] < 2 * approx(period):
        return None
    return Pattern(period, f.is_steady)


def listed_range(f: Function, chart: Chart) -> tuple[float, float] | None:
    """The range of a chart that is known throughout, and stops short only of an infinity."""
    first, *inner, last = chart.segments if chart.cuts else [Segment(), Segment()]
    if not (first.doubt or last.doubt) or any(segment.doubt for segment in inner):
        return None
    lo, hi = chart.cuts[0].position, chart.cuts[-1].position
    return lo if first.doubt else min(lo, f.reach.lo), hi if last.doubt else max(hi, f.reach.hi)
