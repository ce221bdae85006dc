"""Places at which a tool shows its idea well, read from the report."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import chain

import numpy as np

from algebench_widgets.cas import Number, Point, PointFeature, points_between
from algebench_widgets.errors import InputError
from algebench_widgets.figure.svg import ticks
from algebench_widgets.formula import exact_value, to_text
from algebench_widgets.formula.problems.function import integral_in
from algebench_widgets.lesson.tools.settings import Typed
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.notation.decimals import rounded

_MOST_POINTS = 60


def typed(place: Number | float) -> Typed:
    """As a setting: 2, 0.5, "pi/2" or "v_0/g"."""
    if isinstance(place, Number):
        fraction = exact_value(place.tree) if place.tree else None
        if place.form and (fraction is None or 1000 % fraction.denominator):
            return place.form
        place = place.approx
    return int(place) if place == int(place) and abs(place) < 1e15 else place


def posed(target: Target) -> tuple[Typed, ...]:
    """The point or the two bounds of the lesson's problem, if they are finite and apart."""
    problem = target.problem
    places = (integral_in(problem) or problem).places if problem else ()
    try:
        found = [target.number(to_text(each)) for each in places if not isinstance(each, str)]
    except InputError:  # a bound holds the variable
        return ()
    sizes = {each.approx for each in found if math.isfinite(each.approx)}
    return tuple(map(typed, found)) if len(sizes) == len(places) else ()


def width(target: Target) -> float:
    return target.x_range[1] - target.x_range[0]


def round_size(size: float) -> Typed:
    """The largest of 1, 2 and 5 times a power of ten that is no larger."""
    power = 10.0 ** math.floor(math.log10(size))
    return typed(rounded(max(n for n in (1, 2, 5) if n * power <= size * 1.000001) * power, 1))


def points_in_view(target: Target, feature: PointFeature) -> list[Point]:
    """The feature's points on the chart, those nearest to 1 first."""
    points = points_between(feature, *target.x_range, limit=_MOST_POINTS)
    return sorted(points, key=lambda point: abs(point.location.approx - 1))


def in_view(target: Target, feature: PointFeature) -> list[Number]:
    return [point.location for point in points_in_view(target, feature)]


def round_places(target: Target) -> list[float]:
    """Round places where the curve is on the chart and unbroken, the roundest first."""
    (lo, hi), (bottom, top) = target.x_range, target.y_range
    breaks = [x.approx for x in in_view(target, target.report.features.singularities)]
    margin = width(target) / 25
    ideal = 1 if lo < 1 < hi and 2 <= hi - lo <= 25 else lo + 0.6 * (hi - lo)
    found: dict[float, None] = {}
    for count in (12, 30, 120):
        xs = np.array(ticks(lo + margin, hi - margin, count))
        near = target.curve(np.stack([xs - margin / 4, xs, xs + margin / 4]))
        is_shown = np.isfinite(near).all(axis=0) & (bottom <= near[1]) & (near[1] <= top)
        clear = [x for x in xs[is_shown].tolist() if all(abs(x - b) > margin for b in breaks)]
        clear.sort(key=lambda x: abs(x - ideal))
        found |= dict.fromkeys(rounded(x, 12) for x in clear)
    return list(found) or [rounded((lo + hi) / 2, 3)]


def tilt(target: Target, x: float) -> float:
    """The curve's slope as it looks on a square chart; NaN at a corner."""
    step = width(target) * 1e-6
    before, here, after = target.curve(np.array([x - step, x, x + step])).tolist()
    scale = width(target) / (target.y_range[1] - target.y_range[0]) / step
    left, right = (here - before) * scale, (after - here) * scale
    return right if abs(right - left) < 0.01 * (1 + abs(right)) else math.nan


def sloping_place(target: Target) -> Typed:
    """A round place where the curve is seen to slope and to bend."""
    point = posed(target)
    if len(point) == 1 and math.isfinite(tilt(target, target.number(point[0]).approx)):
        return point[0]
    features = target.report.features
    straight = {x.approx for x in in_view(target, features.inflections)}
    places = round_places(target)
    good = (x for x in places if 0.25 < abs(tilt(target, x)) < 4 and x not in straight)
    smooth = (x for x in places if not math.isnan(tilt(target, x)))
    return typed(first(good, smooth, places))


def small_steps(target: Target) -> list[Fraction]:
    """0.1, 0.01 and 0.001, or their like on a chart of another size."""
    size = width(target)
    first = -1 if 1 <= size <= 100 else math.floor(math.log10(size)) - 1
    return [Fraction(10) ** (first - n) for n in range(3)]


def unbroken_stretch(
    target: Target, is_telling: Callable[[float, float], bool] = lambda a, b: True
) -> tuple[Typed, Typed]:
    """Round bounds, a good way apart, between which the curve is on the chart and unbroken."""
    if closed := closed_domain(target):
        return closed
    places, (bottom, top) = round_places(target)[:14], target.y_range
    breaks = [x.approx for x in in_view(target, target.report.features.singularities)]

    def is_unbroken(a: float, b: float) -> bool:
        heights = target.curve(np.linspace(a, b, 40))
        is_shown = np.all((bottom <= heights) & (heights <= top))
        return bool(is_shown) and not any(a <= x <= b for x in breaks)

    pairs = [(min(a, b), max(a, b)) for n, b in enumerate(places) for a in places[:n]]
    wide = [(a, b) for a, b in pairs if b - a >= width(target) / 3.5]
    last_resort = places[0], rounded(places[0] + float(round_size(width(target) / 10)), 12)
    telling = (pair for pair in wide if is_telling(*pair))
    a, b = next((pair for pair in chain(telling, wide, pairs) if is_unbroken(*pair)), last_resort)
    return typed(a), typed(b)


def closed_domain(target: Target) -> tuple[Typed, Typed] | None:
    """The ends of the domain, if it is one closed and bounded interval."""
    domain = target.report.features.domain
    if domain.status != "resolved" or len(domain.intervals) != 1:
        return None
    ends = domain.intervals[0].ends
    if ends.lo and ends.hi and ends.lo_closed and ends.hi_closed and not ends.is_point:
        return typed(ends.lo), typed(ends.hi)
    return None


def first(*choices: Iterable[float]) -> float:
    return next(x for choice in choices for x in choice)


def towards_the_curve(target: Target, at: Typed, step: Typed) -> Typed:
    """The step, or one backwards or shorter, that ends on the chart and crosses no break."""
    (lo, hi), (bottom, top) = target.x_range, target.y_range
    start = target.number(at).approx
    breaks = [x.approx for x in in_view(target, target.report.features.singularities)]
    for size in (float(step), float(round_size(float(step) * 0.9)), float(step) / 10):
        for end in (start + size, start - size):
            crosses = any(min(start, end) <= x <= max(start, end) for x in breaks)
            if lo <= end <= hi and bottom <= target.curve.at(end) <= top and not crosses:
                return typed(math.copysign(size, end - start))
    return step
