"""The questions that framing, wording and checking put to a report."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, get_args

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas import (
    End,
    Feature,
    OneSidedLimit,
    Point,
    PointFeature,
    Report,
    Span,
    points_between,
)
from algebench_widgets.formula import Node, split_restriction, substitute, tidied
from algebench_widgets.formula.algebra.structure import PIECEWISE, applied, degree, mentions
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.wording.lesson.writer import Written, write
from algebench_widgets.wording.phrase import Phrase

PointName = Literal["zeros", "extrema", "inflections", "singularities", "end_extrema"]
POINT_FEATURES: tuple[PointName, ...] = get_args(PointName)[:4]
MAIN_FEATURES = (*POINT_FEATURES, "limits_at_infinity", "periodicity", "parity", "domain")

# How many points of an endless family are written out in one window.
_MOST_MEMBERS = 200
_NO_LEFT = OneSidedLimit("outside_domain")


@dataclass(frozen=True)
class Findings:
    """A report, seen from `floor` upwards: 0 where a physical variable starts there."""

    report: Report
    floor: float = -math.inf

    @cached_property
    def curve(self) -> Curve:
        return Curve(self.report.formula.tree, self.report.variable, self.report.values)

    @cached_property
    def body(self) -> Node:
        """The formula without a restriction such as 0 ≤ x ≤ 2."""
        return split_restriction(self.report.formula.tree)[0]

    @cached_property
    def present(self) -> Node:
        """The body with the values put in: a x³ + x² is x² while a = 0."""
        return tidied(substitute(self.body, self.report.values))

    @property
    def failed(self) -> bool:
        """Whether the analysis established nothing about the shape of the curve."""
        features = self.report.features
        unknown = all(
            feature.status == "unresolved" and not feature.points
            for feature in map(self.listing, POINT_FEATURES)
        )
        return unknown and features.limits_at_infinity.status == "unresolved"

    def feature(self, name: str) -> Feature:
        found: Feature = getattr(self.report.features, name)
        return found

    def is_complete(self, *names: str) -> bool:
        """Whether these features are known, and listed in full, on the whole line."""
        features = map(self.feature, names)
        return all(each.status == "resolved" and each.searched is None for each in features)

    def points(self, name: PointName) -> list[Point]:
        """The listed points, from left to right."""
        return self._from_floor(self.listing(name).points)

    def points_in(self, window: Range, *names: PointName) -> list[Point]:
        """The known points in a window, with families written out, from left to right."""
        found = (
            point
            for name in names or POINT_FEATURES
            for point in points_between(self.listing(name), *window, limit=_MOST_MEMBERS)
        )
        return sorted(self._from_floor(found), key=lambda point: point.location.approx)

    def breaks(self, kind: str) -> list[Point]:
        return [point for point in self.points("singularities") if point.kind == kind]

    def end(self, side: int) -> End:
        """What happens far to the left (-1) or right (+1)."""
        direction: Literal["+inf", "-inf"] = "+inf" if side > 0 else "-inf"
        if side < 0 and self.floor == 0:
            return End(direction, "outside_domain")
        ends = self.report.features.limits_at_infinity.directions
        return next((e for e in ends if e.direction == direction), End(direction, "unresolved"))

    @cached_property
    def landmarks(self) -> list[float]:
        """Every place where something is known to happen, from left to right."""
        features = self.report.features
        places = [point.location.approx for name in POINT_FEATURES for point in self.points(name)]
        stretches = [*features.domain.intervals] if self.is_complete("domain") else []
        for row in ("monotonicity", "concavity"):
            stretches += [span.interval for span in self.spans(row) if self.is_complete(row)]
        places += [end for each in stretches for end in (each.lo, each.hi) if end is not None]
        return distinct([place for place in places if place >= self.floor])

    @property
    def period(self) -> float | None:
        period = self.report.features.periodicity.period
        return abs(period.approx) if period else None

    @property
    def never_repeats(self) -> bool:
        return self.feature("periodicity").status == "resolved" and not self.period

    @property
    def parity(self) -> str | None:
        """The symmetry, unless the floor hides the left half."""
        return self.report.features.parity.parity if self.floor < 0 else None

    @cached_property
    def polynomial_degree(self) -> int | None:
        """The degree, if the body is now a polynomial whose leading terms do not cancel."""
        curve = self.curve.of(self.present)
        written = degree(curve.tree, curve.variable)
        if not written:
            return None
        # Far beyond every landmark, doubling the input multiplies the height by 2^degree.
        far = 1e4 * max([1.0, *map(abs, self.landmarks)])
        with np.errstate(all="ignore"):
            growth = np.log2(np.abs(curve(2 * far) / curve(far)))
        return written if abs(growth - written) < 0.2 else None

    def write(self, phrase: Phrase) -> Written:
        return write(phrase, self.report, self.landmarks)

    @property
    def has_gap(self) -> bool:
        """Whether the domain lacks a whole stretch, not just single points."""
        domain = self.report.features.domain
        if domain.status != "resolved" or not domain.intervals:
            return False
        if any(a.hi != b.lo and (b.lo or 0) > self.floor for a, b in pairwise(domain.intervals)):
            return True
        lo, hi = domain.intervals[0].lo, domain.intervals[-1].hi
        return domain.searched is None and (hi is not None or (lo is not None and lo > self.floor))

    @property
    def is_discrete(self) -> bool:
        """Whether the domain is made of single points, so that there is no curve."""
        domain = self.report.features.domain
        points = [each.lo is not None and each.lo == each.hi for each in domain.intervals]
        return domain.status == "resolved" and bool(points) and all(points)

    @property
    def has_negative_base(self) -> bool:
        """Whether it holds the like of (-1)^n, which the analysis takes to be nowhere real."""
        curve = self.curve
        powers = (p.arguments for p in applied(curve.tree, curve.variable) if p.operation == "pow")
        return any(
            not mentions(base, curve.variable) and curve.of(base).at(0.0) < 0 for base, _ in powers
        )

    @cached_property
    def has_pieces(self) -> bool:
        """Whether the formula can have a corner that the report does not list."""
        return any(p.operation in PIECEWISE for p in applied(self.body, self.curve.variable))

    def spans(self, row: Literal["monotonicity", "concavity"]) -> list[Span]:
        spans: tuple[Span, ...] = getattr(self.report.features, row).spans
        return [span for span in spans if span.interval.hi is None or span.interval.hi > self.floor]

    def ends_curved(self, side: int) -> bool:
        """Whether a line that the graph approaches on this side is an asymptote.

        It is not where the graph ends in that very line, repeats, or is only single points.
        """
        spans = self.spans("concavity")
        straight = self.is_complete("concavity") and spans and spans[-(side > 0)].sign == 0
        return not (straight or self.period or self.is_discrete)

    def _from_floor(self, points: Iterable[Point]) -> list[Point]:
        """The points from the floor up. A break on the floor itself is seen from the right only."""
        kept = []
        for point in points:
            limit = point.right.value if point.right else None
            if point.location.approx > self.floor:
                kept.append(point)
            elif point.kind == "inflection":
                continue
            elif point.location.approx == self.floor and limit is None:
                kept.append(replace(point, left=_NO_LEFT))
            elif point.location.approx == self.floor and point.value != limit:
                kept.append(
                    replace(point, kind="removable", vertical_asymptote=False, left=_NO_LEFT)
                )
        return kept

    def listing(self, name: PointName) -> PointFeature:
        listing: PointFeature = getattr(self.report.features, name)
        return listing


def distinct(numbers: list[float]) -> list[float]:
    """The finite numbers in order, without those that differ only by rounding."""
    ordered = sorted(filter(math.isfinite, numbers))
    return ordered[:1] + [b for a, b in pairwise(ordered) if not math.isclose(a, b, rel_tol=1e-12)]


def heights(point: Point) -> list[float]:
    """The heights that matter at a point: its value, and its finite one-sided limits."""
    limits = [limit.value for limit in (point.left, point.right) if limit]
    found = [number.approx for number in (point.value, *limits) if number]
    return [0.0] if point.kind == "zero" else list(filter(math.isfinite, found))
