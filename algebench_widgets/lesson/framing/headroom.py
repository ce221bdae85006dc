"""Room for the features to move, since the axes stay put while a slider is dragged."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from algebench_widgets.cas import Number
from algebench_widgets.formula import parse_expression
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.findings import POINT_FEATURES, Findings
from algebench_widgets.lesson.proposal import Range

# Each parameter in turn is scaled by these, and the features are followed.
_NUDGES = (0.65, 1.35)
# Bounds on the work.
_MOST_PARAMETERS = 8
_MOST_POINTS = 8
# The most that a range grows, as a share of its size, so that the curve at rest is not flattened.
_MOST_TALLER = 0.7
_MOST_WIDER = 0.4
# The share of the width that the landmarks must still fill.
_LEAST_SPREAD = 0.225


def with_x_headroom(findings: Findings, x_range: Range) -> Range:
    if not findings.report.values or not findings.is_complete(*POINT_FEATURES):
        return x_range
    width, places = x_range[1] - x_range[0], findings.landmarks
    most = _MOST_WIDER * width
    if len(places) > 1:
        most = min(most, (places[-1] - places[0]) / _LEAST_SPREAD - width)
    locations = [point.location for point in findings.points_in(x_range)[:_MOST_POINTS]]
    moved = [x + side * width / 25 for x in _nudged_values(findings, locations) for side in (-1, 1)]
    return _stretched(x_range, [max(x, findings.floor) for x in moved], most)


def with_y_headroom(findings: Findings, x_range: Range, y_range: Range) -> Range:
    if not findings.report.values:
        return y_range
    turns = findings.points_in(x_range, "extrema")[:_MOST_POINTS]
    levels = [end.value for end in map(findings.end, (-1, 1)) if end.value]
    levels += [turn.value for turn in turns if turn.value]
    moved = list(
        _nudged_values(findings, [n for n in levels if y_range[0] <= n.approx <= y_range[1]])
    )
    # A turn hardly changes height as it moves sideways, so its old place serves for its new one.
    places = [turn.location.approx for turn in turns if not (turn.value and turn.value.text)]
    moved += [float(y) for curve in _nudged(findings) if places for y in curve(places)]
    return _stretched(y_range, moved, _MOST_TALLER * (y_range[1] - y_range[0]))


def _nudged(findings: Findings) -> Iterator[Curve]:
    curve = findings.curve
    sliders = [
        each for each in curve.values.items() if each[0] not in findings.report.formula.fixed
    ]
    for name, value in sliders[:_MOST_PARAMETERS]:
        for nudge in _NUDGES:
            yield replace(curve, values={**curve.values, name: nudge * value})


def _nudged_values(findings: Findings, numbers: Iterable[Number]) -> Iterator[float]:
    forms = [parse_expression(text) for text in {number.text for number in numbers} if text]
    return (curve.of(form).at(0.0) for curve in _nudged(findings) for form in forms)


def _stretched(bounds: Range, wanted: Sequence[float], most: float) -> Range:
    """The bounds moved out towards the wanted numbers, by at most `most` in all."""
    finite = [*bounds, *filter(math.isfinite, wanted)]
    below, above = (min(need, most) for need in (bounds[0] - min(finite), max(finite) - bounds[1]))
    if most <= 0 or not 0 < below + above < math.inf:
        return bounds
    share = min(1.0, most / (below + above))
    return bounds[0] - share * below, bounds[1] + share * above
