"""A parametric or polar curve as a moving point: its range, its special times and its arcs."""

from contextlib import suppress
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from algebench_widgets.cas.algebra.calculus import derivative
from algebench_widgets.cas.algebra.cycles import common_period
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import approx, between, compare, sign
from algebench_widgets.cas.algebra.terms import PI, ZERO, Term, num
from algebench_widgets.cas.function.chart import bound
from algebench_widgets.cas.limits.general import limit
from algebench_widgets.cas.limits.smooth import HEADINGS, Approach, eventual_sign
from algebench_widgets.cas.plane import polygons
from algebench_widgets.cas.plane.numbers import Place, along, value_of
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Node, evaluate
from algebench_widgets.formula.plane.curve import Path, Polar

Arc = tuple[Term, Term]

# A period is tried in this many equal parts at most.
_MOST_LAPS = 24
NO_RANGE = Unknown("empty_range")


class Heading(NamedTuple):
    """The way that a path goes: its slope, or None if upright, and the sign of its progress."""

    slope: Term | None
    sense: int


class Track:
    def __init__(self, curve: Path) -> None:
        self.curve = curve
        self.origin: Literal["given", "period", "shown"] = "given"
        self.period: Term | None = None
        drifts = [along(tree, curve.variable).function.drift for tree in curve.position]
        periods = [period for drift in drifts if drift for period in drift.periods]
        cycle = common_period(periods) if all(drifts) and periods else None
        if cycle is not None and not any(drift and sign(drift.slope) for drift in drifts):
            cycle = self.period = self._shortest(cycle)
        if curve.over:
            lo, hi = map(value_of, curve.over)
            if lo is None or hi is None or compare(lo, hi) >= 0:
                raise Undecided(NO_RANGE)
        elif cycle is not None:
            self.origin, lo, hi = "period", ZERO, cycle
        else:
            self.origin = "shown"
            lo, hi = (ZERO, 4 * PI) if isinstance(curve, Polar) else (num(-3), num(3))
        self.over: Arc = lo, hi
        self.laps_again = self.period is not None and compare(hi - lo, self.period) > 0
        # The part of the range after which nothing is new.
        self.lap: Arc = (lo, lo + self.period) if self.period and self.laps_again else self.over
        window = approx(lo) - 0.1, approx(self.lap[1]) + 0.1
        self.writers = [along(tree, curve.variable, window) for tree in curve.position]

    def trace(self, ts: np.ndarray) -> np.ndarray:
        x, y = (evaluate(tree, {self.curve.variable: ts}) for tree in self.curve.position)
        with np.errstate(invalid="ignore"):
            return np.asarray(x + 1j * y)

    def _shortest(self, period: Term) -> Term:
        """r = cos 3θ has the period 2π as it is written, and is back where it began after π."""
        ts = np.random.default_rng(0).uniform(0, approx(period), 64)
        here = self.trace(ts)
        for laps in range(_MOST_LAPS, 1, -1):
            if np.allclose(here, self.trace(ts + approx(period) / laps), 1e-11, 0, equal_nan=True):
                return period / laps
        return period

    def value(self, tree: Node, t: Term) -> Term | None:
        return value_of(tree, {self.curve.variable: t})

    def place(self, t: Term) -> Place | None:
        x, y = (self.value(tree, t) for tree in self.curve.position)
        return None if x is None or y is None else (x, y)

    @cached_property
    def times(self) -> list[tuple[Term, bool]]:
        """Each t at which x′ or y′ is zero, in order, and whether a formula breaks there."""
        lo, hi = self.lap
        found: list[tuple[Term, bool]] = []
        for writer in self.writers:
            chart = writer.function.chart(1)
            for start, segment, stop in chart.spans():
                a, b = bound(start), bound(stop)
                is_before, is_after = b and compare(b, lo) <= 0, a and compare(a, hi) >= 0
                if segment.doubt and not is_before and not is_after:
                    raise Undecided(segment.doubt)
            for cut in chart.cuts:
                if cut.source and compare(lo, cut.x) <= 0 <= compare(hi, cut.x):
                    found.append((writer.name(cut) or cut.x, cut.is_break))
        distinct: list[tuple[Term, bool]] = []
        for t, breaks in sorted(found, key=lambda each: (not each[1], each[0].has_unnamed)):
            if all(compare(t, other) for other, _ in distinct):
                distinct.append((t, breaks))
        return sorted(distinct, key=lambda each: approx(each[0]))

    @cached_property
    def _velocity(self) -> tuple[Node, Node]:
        return self.curve.velocity

    def regular_heading(self, t: Term) -> Heading | None:
        """None where the point is at rest, or its velocity has no value."""
        dx, dy = (self.value(tree, t) for tree in self._velocity)
        if dx is None or dy is None or not (sign(dx) or sign(dy)):
            return None
        return Heading(dy / dx, sign(dx)) if sign(dx) else Heading(None, sign(dy))

    def headings(self, t: Term) -> list[Heading]:
        """The limits of the heading, from each side on which the path comes to its place at t."""
        found = []
        for side in HEADINGS:
            cuts = [(writer.function, writer.function.cut_through(t)) for writer in self.writers]
            x, y = (f.beside(cut, side) for f, cut in cuts)
            if x is None or y is None or not all(f.joins(cut, side) for f, cut in cuts):
                continue
            dx, dy, approach = derivative(x), derivative(y), Approach(t, side)
            across, up = eventual_sign(dx, approach), eventual_sign(dy, approach)
            slope = limit(dy / dx, approach) if across else None
            if slope and slope.value is None and not slope.infinite:
                raise Undecided
            if across or up:
                is_upright = slope is None or slope.value is None
                found.append(Heading(slope and slope.value, up if is_upright else across))
        return found

    @cached_property
    def arcs(self) -> list[Arc]:
        """The lap, cut where the point rests or a formula breaks, less where it is undefined."""
        lo, hi = self.lap
        stops = [t for t, breaks in self.times if breaks or not self.regular_heading(t)]
        ends = [lo, *(t for t in stops if compare(t, lo) and compare(t, hi)), hi]
        return [arc for arc in pairwise(ends) if self.place(between(*arc))]

    @cached_property
    def once(self) -> list[Arc]:
        """The arcs, less any that only go over others again."""
        try:
            kept = polygons.traced_once(self.trace, ranges_of(self.arcs)) if self.arcs else []
        except Undecided:
            raise Undecided(Unknown("retraces")) from None
        return [self.arcs[index] for index in kept]

    def joins(self, arcs: list[Arc]) -> list[bool]:
        """For each arc, whether it starts where the one before it ends. The last comes before."""
        joined = []
        for (_, end), (start, _) in zip([*arcs[-1:], *arcs], arcs, strict=False):
            a, b = self._reached(end, 1), self._reached(start, -1)
            joined.append(bool(a and b and not compare(a[0], b[0]) and not compare(a[1], b[1])))
        return joined

    def _reached(self, t: Term, side: Literal[-1, 1]) -> Place | None:
        with suppress(Undecided):
            cuts = [(writer.function, writer.function.cut_through(t)) for writer in self.writers]
            x, y = (f.limit_at(cut, side).value for f, cut in cuts)
            return None if x is None or y is None else (x, y)
        return self.place(t)


def ranges_of(arcs: list[Arc]) -> list[tuple[float, float]]:
    return [(approx(lo), approx(hi)) for lo, hi in arcs]
