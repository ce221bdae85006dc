"""Write out a feature's families in any window, with no further analysis."""

import math
from collections.abc import Iterator

from msgspec.structs import replace

from algebench_widgets.cas.report import Family, Number, Point, PointFeature

# An index is clamped to this, since an infinite one cannot be rounded.
_FURTHEST = 1e18


def points_between(
    feature: PointFeature, lo: float, hi: float, limit: int = 1000
) -> tuple[Point, ...]:
    """The known points from `lo` to `hi` inclusive, left to right; at most the first `limit`.

    A member of a family that the report did not list has no closed form, and has a value only
    if the whole family shares one.
    """
    points = [point for point in feature.points if lo <= point.location.approx <= hi]
    for index, family in enumerate(feature.families):
        listed = {_place(family, p.location.approx) for p in feature.points if p.family == index}
        points += _members(family, lo, hi, limit, listed)
    return tuple(sorted(points, key=lambda point: point.location.approx)[:limit])


def _place(family: Family, x: float) -> int:
    steps = (x - family.first.location.approx) / family.step.approx
    return round(max(-_FURTHEST, min(steps, _FURTHEST)))


def _members(family: Family, lo: float, hi: float, limit: int, listed: set[int]) -> Iterator[Point]:
    first = family.first
    skipped = listed | {_place(family, x) for x in family.excluded}
    start = max(_place(family, x) for x in (lo, family.lowest) if x is not None)
    stop = min(_place(family, x) for x in (hi, family.highest) if x is not None)
    if not family.same_value:
        first = replace(first, value=None, left=None, right=None)
    for place in range(start, min(stop, start + limit + len(family.excluded)) + 1):
        x = first.location.approx + place * family.step.approx
        if place not in skipped and lo <= x <= hi and math.isfinite(x):
            certainty = "certified" if first.certainty == "exact" else first.certainty
            yield replace(first, location=Number(x), certainty=certainty)
