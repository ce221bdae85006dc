"""Zeros, extrema, inflections and singularities: the cuts at which something changes."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from algebench_widgets.cas.algebra.calculus import derivative, numeric
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ZERO
from algebench_widgets.cas.curve.chart import Chart, Cut, Piece
from algebench_widgets.cas.curve.curve import Curve
from algebench_widgets.cas.features.coverage import (
    COMPLETE,
    Doubt,
    assumed_by_branches,
    assumed_by_signs,
    coverage,
    doubts_in,
)
from algebench_widgets.cas.features.families import Pattern, gather, tail_pattern
from algebench_widgets.cas.features.sets import is_plainly_continuous, runs
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.limits.smooth import Approach, eventual_sign
from algebench_widgets.cas.report import Assumed, Number, Point, PointFeature, PointKind, Shape

# What sort of point a cut is, given the pieces on its left and right; None for no sort.
Classifier = Callable[[Piece, Cut, Piece], PointKind | None]
_SINGULAR = ("removable", "jump", "infinite", "oscillating")


def zeros(writer: Writer) -> PointFeature:
    curve, chart = writer.curve, writer.curve.chart(0)

    def is_zero(cut: Cut) -> bool:
        return not cut.is_break or ((value := curve.value_on(cut)) is not None and not sign(value))

    def classify(left: Piece, cut: Cut, right: Piece) -> PointKind | None:
        return "zero" if 0 not in (left.sign, right.sign) and is_zero(cut) else None

    feature = _collect(writer, chart, classify, assumed_by_signs(writer, 0, signs_matter=False), 0)
    if all(piece.sign != 0 for piece in chart.pieces):
        return feature
    flat = [run for run in runs(chart, lambda p: p.sign == 0, is_zero) if not run.is_point]
    return replace(feature, stretches=tuple(writer.interval(*run) for run in flat))


def extrema(writer: Writer) -> PointFeature:
    def classify(left: Piece, cut: Cut, right: Piece) -> PointKind | None:
        if not _turns(writer.curve, left, cut, right):
            return None
        return "maximum" if left.sign == 1 else "minimum"

    assumed = assumed_by_signs(writer, 1, signs_matter=True)
    return _collect(writer, writer.curve.chart(1), classify, assumed, 1)


def inflections(writer: Writer) -> PointFeature:
    def classify(left: Piece, cut: Cut, right: Piece) -> PointKind | None:
        return "inflection" if _turns(writer.curve, left, cut, right) else None

    assumed = assumed_by_signs(writer, 2, signs_matter=False)
    return _collect(writer, writer.curve.chart(2), classify, assumed, 2)


def _turns(curve: Curve, left: Piece, cut: Cut, right: Piece) -> bool:
    return (left.sign or 0) * (right.sign or 0) < 0 and curve.is_continuous(cut)


def end_extrema(writer: Writer) -> PointFeature:
    curve = writer.curve

    def classify(left: Piece, cut: Cut, right: Piece) -> PointKind | None:
        for outside, heading in ((left, -1), (right, 1)):
            approach = Approach(cut.original.x, 1 if heading > 0 else -1)
            term = curve.beside(cut, approach.heading) if outside == Piece() else None
            if term is not None and curve.joins(cut, approach.heading):
                rise = heading * eventual_sign(derivative(numeric(term)), approach)
                return "maximum" if rise > 0 else "minimum" if rise < 0 else None
        return None

    if is_plainly_continuous(curve, jumps_allowed=True):
        return PointFeature(**COMPLETE)
    feature = _collect(writer, curve.cells, classify, assumed_by_branches(writer))
    return _with_all_assumed(feature, writer) if feature.points else feature


def singularities(writer: Writer) -> PointFeature:
    curve = writer.curve

    def classify(_left: Piece, cut: Cut, _right: Piece) -> PointKind | None:
        sides = [curve.limit_at(cut, 1), curve.limit_at(cut, -1)]
        reached = [side for side in sides if side.kind != "outside_domain"]
        if any(side.infinite for side in reached):
            return "infinite"
        if any(side.kind == "none" for side in reached):
            return "oscillating"
        if len(reached) == 2 and not reached[0].agrees(reached[1]):
            return "jump"
        heading = 1 if sides[0] in reached else -1
        return None if not reached or curve.joins(cut, 1 if heading > 0 else -1) else "removable"

    if is_plainly_continuous(curve):
        return PointFeature(**COMPLETE)
    feature = _collect(writer, curve.cells, classify, assumed_by_branches(writer))
    return _with_all_assumed(feature, writer) if curve.cells.cuts else feature


def _with_all_assumed(feature: PointFeature, writer: Writer) -> PointFeature:
    """Any parameter may decide what happens at a break: (x - a)/(x - b) has a hole if a = b."""
    assumed = dict(writer.curve.values)
    return replace(
        feature,
        assumed=assumed,
        points=tuple(replace(point, assumed=assumed) for point in feature.points),
        families=tuple(
            replace(f, first=replace(f.first, assumed=assumed)) for f in feature.families
        ),
    )


def _collect(
    writer: Writer, chart: Chart, classify: Classifier, assumed: Assumed, order: int | None = None
) -> PointFeature:
    curve = writer.curve
    found: list[tuple[Cut, Point]] = []
    doubts: list[Doubt] = []
    for left, cut, right in chart.joints():
        try:
            if kind := classify(left, cut, right):
                found.append((cut, _point(writer, cut, kind, assumed, left.sign == right.sign)))
        except Undecided as error:
            doubts.append((cut.position, cut.position, str(error)))
    cover = coverage(curve, chart, doubts)
    points = tuple(point for _, point in found)
    gaps = doubts_in(chart)
    if (
        len(gaps) in (1, 2)
        and not doubts
        and (listed := cover["searched"] or _listed(curve, chart))
    ):
        if curve.repeats and curve.period:
            pattern: Pattern | None = Pattern(curve.period, curve.is_steady)
        else:
            pattern = None if order is None else tail_pattern(curve, order, listed)
        if pattern and (gathered := gather(writer, found, pattern, listed)):
            # With no family, nothing is missing from the list, however wide the window.
            if cover["searched"] or not gathered[1]:
                cover = COMPLETE | {"searched": listed if gathered[1] else None}
            return PointFeature(**cover, assumed=assumed, points=gathered[0], families=gathered[1])
    return PointFeature(**cover, assumed=assumed, points=points)


def _listed(curve: Curve, chart: Chart) -> tuple[float, float] | None:
    """What was listed, where that is less than the window."""
    if not chart.cuts or any(piece.doubt for piece in chart.pieces[1:-1]):
        return None
    ends = chart.cuts[0].position, chart.cuts[-1].position
    return (
        ends[0] if chart.pieces[0].doubt else min(ends[0], curve.reach[0]),
        ends[1] if chart.pieces[-1].doubt else max(ends[1], curve.reach[1]),
    )


def _point(writer: Writer, cut: Cut, kind: PointKind, assumed: Assumed, touches: bool) -> Point:
    location = writer.location(cut)
    # A root at which the sign does not change cannot be proved by balls alone.
    unproved = kind == "zero" and touches and cut.x.has_unnamed
    point = Point(
        location,
        kind,
        "exact" if location.latex else "numeric" if unproved else "certified",
        _height(writer, cut, kind),
        assumed=assumed,
    )
    if kind not in _SINGULAR:
        return replace(point, shape=shape_at(writer.curve, cut))
    left, right = writer.limit(cut, 1), writer.limit(cut, -1)
    return replace(point, vertical_asymptote=kind == "infinite", left=left, right=right)


def _height(writer: Writer, cut: Cut, kind: PointKind) -> Number | None:
    return writer.constant(ZERO) if kind == "zero" else writer.value(cut)


def shape_at(curve: Curve, cut: Cut) -> Shape:
    """How the two sides meet, where there are two and they do."""
    with suppress(Undecided):
        if cut.is_break and curve.is_continuous(cut):
            left, right = curve.limit_at(cut, 1, order=1), curve.limit_at(cut, -1, order=1)
            if left.infinite and right.infinite:
                return "vertical_tangent" if left == right else "cusp"
            return "smooth" if left.agrees(right) else "corner"
    return "smooth"
