"""Zeros, extrema, inflections and singularities: the cuts at which something changes."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.algebra.signs import sign
from algebench_widgets.cas.algebra.terms import ZERO
from algebench_widgets.cas.features.coverage import (
    COMPLETE,
    Doubt,
    assumed_by_branches,
    assumed_by_signs,
    coverage,
)
from algebench_widgets.cas.features.families import gather
from algebench_widgets.cas.features.patterns import (
    Pattern,
    listed_range,
    step_pattern,
    tail_pattern,
)
from algebench_widgets.cas.features.sets import is_plainly_continuous, runs
from algebench_widgets.cas.features.writer import Writer
from algebench_widgets.cas.function.chart import OUTSIDE, Chart, Cut, Segment
from algebench_widgets.cas.function.function import Function
from algebench_widgets.cas.report import Assumed, Point, PointFeature, PointKind, Shape
from algebench_widgets.cas.unknown import NO_METHOD

# What sort of point a cut is, given the segments on its left and right; None for no sort.
Classifier = Callable[[Segment, Cut, Segment], PointKind | None]
# The pattern in which points go on beyond the range that was listed, if there is one.
Repetition = Callable[[tuple[float, float]], Pattern | None]
_SINGULAR = ("removable", "jump", "infinite", "oscillating")


def zeros(writer: Writer) -> PointFeature:
    f, chart = writer.function, writer.function.chart(0)

    def is_zero(cut: Cut) -> bool:
        return not cut.is_break or ((value := f.value_on(cut)) is not None and not sign(value))

    def classify(left: Segment, cut: Cut, right: Segment) -> PointKind | None:
        return "zero" if 0 not in (left.sign, right.sign) and is_zero(cut) else None

    assumed = assumed_by_signs(writer, 0, signs_matter=False)
    feature = _collect(writer, chart, classify, assumed, _tail_or_steps(f, 0))
    if all(segment.sign != 0 for segment in chart.segments):
        return feature
    flat = [run for run in runs(chart, lambda p: p.sign == 0, is_zero) if not run.is_point]
    stretches = tuple(writer.interval(*run) for run in flat)
    # A stretch is no member of a family, so the search's own limits apply to it.
    if feature.status == "resolved":
        feature = replace(feature, **coverage(f, chart))
    return replace(feature, stretches=stretches)


def extrema(writer: Writer) -> PointFeature:
    def classify(left: Segment, cut: Cut, right: Segment) -> PointKind | None:
        if not _turns(writer.function, left, cut, right):
            return None
        return "maximum" if left.sign == 1 else "minimum"

    assumed = assumed_by_signs(writer, 1, signs_matter=True)
    return _collect(
        writer, writer.function.chart(1), classify, assumed, _tail_or_steps(writer.function, 1)
    )


def inflections(writer: Writer) -> PointFeature:
    def classify(left: Segment, cut: Cut, right: Segment) -> PointKind | None:
        return "inflection" if _turns(writer.function, left, cut, right) else None

    assumed = assumed_by_signs(writer, 2, signs_matter=False)
    return _collect(
        writer, writer.function.chart(2), classify, assumed, _tail_or_steps(writer.function, 2)
    )


def _turns(f: Function, left: Segment, cut: Cut, right: Segment) -> bool:
    return (left.sign or 0) * (right.sign or 0) < 0 and f.is_continuous(cut)


def end_extrema(writer: Writer) -> PointFeature:
    f = writer.function
    if is_plainly_continuous(f, jumps_allowed=True):
        return PointFeature(**COMPLETE)

    def classify(left: Segment, cut: Cut, right: Segment) -> PointKind | None:
        heading: Literal[-1, 1] = 1 if right == OUTSIDE else -1
        if (left == OUTSIDE) == (right == OUTSIDE) or not f.joins(cut, heading):
            return None
        rise = heading * _slope_beside(f, cut.original, heading)
        return "maximum" if rise > 0 else "minimum" if rise < 0 else None

    feature = _collect(writer, f.cells, classify, assumed_by_branches(writer), _steady_steps(f))
    return _with_all_assumed(feature, writer) if feature.points else feature


def _slope_beside(f: Function, cut: Cut, heading: Literal[-1, 1]) -> int:
    """The sign of f′ on the way into a cut."""
    chart = f.searched_chart(1)
    segment = chart.segments[chart.cuts.index(cut) + (heading < 0)]
    if segment.sign is None:
        raise Undecided(segment.doubt or NO_METHOD)
    return segment.sign


def singularities(writer: Writer) -> PointFeature:
    f = writer.function

    def classify(_left: Segment, cut: Cut, _right: Segment) -> PointKind | None:
        sides = [f.limit_at(cut, 1), f.limit_at(cut, -1)]
        reached = [side for side in sides if side.kind != "outside_domain"]
        if any(side.infinite for side in reached):
            return "infinite"
        if any(side.kind == "none" for side in reached):
            return "oscillating"
        if len(reached) == 2 and not reached[0].agrees(reached[1]):
            return "jump"
        return (
            None if not reached or f.joins(cut, 1 if sides[0] in reached else -1) else "removable"
        )

    if is_plainly_continuous(f):
        return PointFeature(**COMPLETE)
    feature = _collect(writer, f.cells, classify, assumed_by_branches(writer), _steady_steps(f))
    return _with_all_assumed(feature, writer) if f.cells.cuts else feature


def _with_all_assumed(feature: PointFeature, writer: Writer) -> PointFeature:
    """Any parameter may decide what happens at a break: (x - a)/(x - b) has a hole if a = b."""
    assumed = dict(writer.function.values)
    return replace(
        feature,
        assumed=assumed,
        points=tuple(replace(point, assumed=assumed) for point in feature.points),
        families=tuple(
            replace(each, first=replace(each.first, assumed=assumed)) for each in feature.families
        ),
    )


def _steady_steps(f: Function) -> Repetition:
    """For a feature that adding a constant does not move: it repeats if f(x + p) = f(x) + c."""
    return lambda listed: step_pattern(f, listed)


def _tail_or_steps(f: Function, order: int) -> Repetition:
    def find(listed: tuple[float, float]) -> Pattern | None:
        steps = step_pattern(f, listed) if order or f.repeats else None
        return steps or tail_pattern(f, order, listed)

    return find


def _collect(
    writer: Writer, chart: Chart, classify: Classifier, assumed: Assumed, repetition: Repetition
) -> PointFeature:
    f = writer.function
    found: list[tuple[Cut, Point]] = []
    doubts: list[Doubt] = []
    originals: dict[Cut, Point | None] = {}
    for left, cut, right in chart.joints():
        try:
            if cut.original not in originals:
                kind = classify(left, cut, right)
                originals[cut.original] = _point(writer, cut, kind, assumed) if kind else None
            if point := originals[cut.original]:
                found.append((cut, _placed(point, writer, cut, left.sign == right.sign)))
        except Undecided as error:
            doubts.append((cut.position, cut.position, error.unknown))
    cover = coverage(f, chart, doubts)
    listed = None if doubts else listed_range(f, chart)
    pattern = repetition(listed) if listed else None
    gathered = gather(writer, found, pattern, listed) if listed and pattern else None
    if gathered is None:
        return PointFeature(**cover, assumed=assumed, points=tuple(point for _, point in found))
    points, families = gathered
    # With no family, nothing is missing from the list, however wide the window.
    if not families or cover["status"] != "unresolved":
        cover = COMPLETE | {"searched": listed if families else None}
    return PointFeature(**cover, assumed=assumed, points=points, families=families)


def _placed(point: Point, writer: Writer, cut: Cut, touches: bool) -> Point:
    location = writer.location(cut)
    # A root at which the sign does not change cannot be proved by balls alone.
    unproved = point.kind == "zero" and touches and cut.x.has_unnamed
    certainty = "exact" if location.latex else "numeric" if unproved else "certified"
    return replace(point, location=location, certainty=certainty)


def _point(writer: Writer, cut: Cut, kind: PointKind, assumed: Assumed) -> Point:
    """All about a point that its copies in other periods share."""
    height = writer.constant(ZERO) if kind == "zero" else writer.value(cut)
    point = Point(writer.location(cut), kind, "numeric", height, assumed=assumed)
    if kind not in _SINGULAR:
        return replace(point, shape=_shape(writer.function, cut))
    left, right = writer.limit(cut, 1), writer.limit(cut, -1)
    return replace(point, vertical_asymptote=kind == "infinite", left=left, right=right)


def _shape(f: Function, cut: Cut) -> Shape:
    """How the two sides meet, where there are two and they do."""
    with suppress(Undecided):
        if cut.is_break and f.is_continuous(cut):
            left, right = f.limit_at(cut, 1, order=1), f.limit_at(cut, -1, order=1)
            if left.infinite and right.infinite:
                return "vertical_tangent" if left == right else "cusp"
            return "smooth" if left.agrees(right) else "corner"
    return "smooth"
