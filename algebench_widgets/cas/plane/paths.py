"""The features of a parametric or a polar curve."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas.algebra.effort import Undecided, attempt
from algebench_widgets.cas.algebra.signs import approx, between, compare, exact, sign, unnamed
from algebench_widgets.cas.algebra.terms import Term
from algebench_widgets.cas.plane import measures, polygons
from algebench_widgets.cas.plane.measures import Part
from algebench_widgets.cas.plane.named import path_shape
from algebench_widgets.cas.plane.numbers import point_of, simple_numbers, written
from algebench_widgets.cas.plane.report import (
    Course,
    CurvePoint,
    CurvePoints,
    Measure,
    Shape,
    Singularity,
)
from algebench_widgets.cas.plane.track import Heading, Track, ranges_of
from algebench_widgets.cas.unknown import Unknown
from algebench_widgets.formula import Node, apply, number, simplified
from algebench_widgets.formula.plane.curve import Path, Polar, slope_of

_Sort = Singularity | Literal["level", "upright"]
_TWO = number(2)
_PROOF_STEPS = 20_000


class PathFeatures:
    """Each public method finds the field of `CurveFeatures` that has its name."""

    def __init__(self, curve: Path) -> None:
        self.curve, self.track = curve, Track(curve)

    def course(self, *, is_rough: bool = False) -> Course:
        track = self.track
        course = Course(over=(written(track.over[0]), written(track.over[1])), origin=track.origin)
        with suppress(Undecided):
            if not is_rough:
                retraces = track.laps_again or len(track.once) < len(track.arcs)
                is_closed = bool(track.once) and all(track.joins(track.once))
                return replace(course, status="resolved", is_closed=is_closed, retraces=retraces)
        return course

    def shape(self) -> Shape:
        return path_shape(self.track)

    def horizontal_tangents(self) -> CurvePoints:
        return self._listed(lambda sort: sort == "level", self._straight(1))

    def vertical_tangents(self) -> CurvePoints:
        return self._listed(lambda sort: sort == "upright", self._straight(0))

    def singular_points(self) -> CurvePoints:
        return self._listed(lambda sort: sort not in ("level", "upright"), [])

    def _straight(self, axis: int) -> list[Term]:
        """The values at which one coordinate stays put, while the other moves."""
        levels: list[Term] = []
        for arc in self.track.arcs:
            t = between(*arc)
            heading, place = self.track.regular_heading(t), self.track.place(t)
            is_still = heading and _sort_of(heading) == ("upright", "level")[axis]
            if is_still and place and all(compare(place[axis], level) for level in levels):
                levels.append(place[axis])
        return levels

    def _listed(self, is_wanted: Callable[[_Sort], bool], lines: list[Term]) -> CurvePoints:
        points: dict[tuple[float, float], CurvePoint] = {}
        for t, sort in self._special:
            if is_wanted(sort) and (place := self.track.place(t)):
                kind = None if sort == "level" or sort == "upright" else sort
                key = tuple(float(f"{approx(each):.12g}") for each in place)
                points.setdefault((key[0], key[1]), point_of(place, kind, t))
        is_part = self.track.origin == "shown"
        return CurvePoints(
            status="windowed" if is_part else "resolved",
            searched=ranges_of([self.track.over])[0] if is_part else None,
            points=tuple(points.values()),
            lines=tuple(map(written, lines)),
        )

    @cached_property
    def _special(self) -> list[tuple[Term, _Sort]]:
        found = []
        for t, breaks in self.track.times:
            if self.track.place(t) is None:
                continue
            regular = None if breaks else self.track.regular_heading(t)
            headings = [regular] if regular else self.track.headings(t)
            sort = _sort_of(headings[0]) if headings else None
            if len(headings) == 2:
                first, last = headings
                is_one_line = (first.slope is None) == (last.slope is None) and not (
                    first.slope and last.slope and compare(first.slope, last.slope)
                )
                if not is_one_line:
                    sort = "corner"
                elif first.sense != last.sense:
                    sort = "turn" if self._turns_back(approx(t)) else "cusp"
            if sort:
                found.append((t, sort))
        return found

    def _turns_back(self, t: float) -> bool:
        trace, (lo, hi) = self.track.trace, ranges_of([self.track.lap])[0]
        step = (hi - lo) / 50
        before = trace(t - step * np.array([0.61, 0.83]))
        within = 1e-9 * polygons.size_of(trace, [(lo, hi)])
        return all(polygons.times_through(trace, (t, t + 2 * step), before, within))

    # A measure is first `is_rough`, which takes milliseconds.

    def length(self, *, is_rough: bool = False) -> Measure:
        curve = self.curve
        rates = (
            (curve.r, slope_of(curve.r, curve.variable))
            if isinstance(curve, Polar)
            else curve.velocity
        )
        speed = apply("sqrt", simplified(apply("add", *(apply("pow", r, _TWO) for r in rates))))
        return self._measured(speed, lambda: [(arc, 1) for arc in self.track.once], is_rough)

    def area(self, *, is_rough: bool = False) -> Measure:
        """Of the region that a closed curve winds round, or that a polar curve's ray sweeps."""
        track = self.track
        must_close = track.origin != "shown" and not isinstance(self.curve, Polar)
        if must_close and not (track.once and all(track.joins(track.once))):
            return Measure(status="resolved", lacks="closure")
        return self._measured(self._sector, self._boundary, is_rough)

    def area_integral(self, *, is_rough: bool = False) -> Measure:
        curve = self.curve
        under = simplified(apply("mul", curve.position[1], curve.velocity[0]))
        integrand = self._sector if isinstance(curve, Polar) else under
        return self._measured(integrand, lambda: [(arc, 1) for arc in self.track.once], is_rough)

    @cached_property
    def _sector(self) -> Node:
        """The rate at which the ray from the origin sweeps out area."""
        if isinstance(self.curve, Polar):
            return simplified(apply("div", apply("pow", self.curve.r, _TWO), _TWO))
        (x, y), (dx, dy) = self.curve.position, self.curve.velocity
        return simplified(
            apply("div", apply("sub", apply("mul", x, dy), apply("mul", y, dx)), _TWO)
        )

    def _boundary(self) -> list[Part]:
        arcs, trace = self.track.once, self.track.trace
        if isinstance(self.curve, Polar) and not polygons.sweeps_twice(trace, ranges_of(arcs)):
            return [(arc, 1) for arc in arcs]
        first, *inner = self.track.joins(arcs)
        unknown = Unknown("region_unclear")
        if not all(inner):
            raise Undecided(unknown)
        # Just inside each arc, since rounding may put its very end outside the domain.
        ranges = [(lo + 1e-13 * (hi - lo), hi - 1e-13 * (hi - lo)) for lo, hi in ranges_of(arcs)]
        try:
            sides = polygons.boundary(trace, ranges, None if first else 0j)
        except Undecided:
            raise Undecided(unknown) from None
        parts: list[Part] = []
        for (lo, hi), changes in zip(arcs, sides, strict=True):
            cuts = [next(simple_numbers(t, 1e-11), unnamed(exact(t))) for t, _ in changes[1:]]
            stretches = zip([lo, *cuts], [*cuts, hi], changes, strict=True)
            parts += [((a, b), side) for a, b, (_, side) in stretches if side and sign(b - a) > 0]
        return parts

    def _measured(
        self, integrand: Node, parts_of: Callable[[], list[Part]], is_rough: bool
    ) -> Measure:
        if self.track.origin == "shown":
            return Measure(status="resolved", lacks="range")
        if not self.track.once:
            raise Undecided(Unknown("nowhere_real"))
        t = self.curve.variable
        try:
            parts = parts_of()
            rough = measures.estimated(integrand, t, parts)
        except Undecided:
            once = [(arc, 1) for arc in self.track.once]
            whole = not is_rough and measures.certified(integrand, t, once)
            if whole and (whole.lacks or integrand is not self._sector):
                return whole
            raise
        assert rough.value is not None
        value = rough.value.approx
        name = measures.recognised(abs(value), self.curve.trees)
        rough = replace(rough, value=(name and (name if value > 0 else -name)) or rough.value)
        if not is_rough:
            with suppress(Undecided):
                return measures.worked_out(integrand, t, parts, value)
            with attempt(_PROOF_STEPS):
                # A crossing that is known only as a decimal leaves the sum no surer than that.
                is_sure = not any(end.op == "unnamed" for arc, _ in parts for end in arc)
                if is_sure and not name:
                    return measures.certified(integrand, t, parts)
        return rough


def _sort_of(heading: Heading) -> _Sort | None:
    return "upright" if heading.slope is None else None if sign(heading.slope) else "level"
