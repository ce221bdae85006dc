"""What a guide stands on. One that marks a feature is drawn only while the curve has it."""

import math

from algebench_widgets.cas import Report, points_between
from algebench_widgets.figure.layers.base import Marks
from algebench_widgets.figure.programs import run
from algebench_widgets.formula import Drawable


def feature_at(x: Drawable, report: Report) -> Marks | None:
    """What the curve has on an upright line, at the report's values."""
    place, features = float(run(x.program, report.values)), report.features
    if not math.isfinite(place):
        return None
    about = (place - 1e-9 * abs(place), place + 1e-9 * abs(place))
    if any(point.vertical_asymptote for point in points_between(features.singularities, *about)):
        return "asymptote"
    return "turn" if points_between(features.extrema, *about) else None


def feature_along(y: Drawable, report: Report) -> Marks | None:
    """Whether a graph is a level or slanting asymptote of the curve, at the report's values."""
    lines = [
        (end.oblique.slope.approx, end.oblique.intercept.approx)
        if end.oblique
        else (0.0, end.value.approx if end.value else math.nan)
        for end in report.features.limits_at_infinity.directions
    ]
    heights = {x: float(run(y.program, {**report.values, report.variable: x})) for x in (0, 1, 3)}
    for slope, intercept in lines:
        if all(math.isclose(height, slope * x + intercept) for x, height in heights.items()):
            return "asymptote"
    return None
