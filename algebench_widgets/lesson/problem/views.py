"""The window in which a problem's point, bounds and answer can all be seen."""

import math
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.errors import InputError
from algebench_widgets.formula import Node, derivative
from algebench_widgets.formula.problems import Antiderivative, Derivative, LimitProblem, Place
from algebench_widgets.formula.problems.function import integral_in
from algebench_widgets.lesson.curve import Floats
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.framing import frame_x, frame_y, rounded_out
from algebench_widgets.lesson.proposal import ProposedView, Range
from algebench_widgets.lesson.rules import propose_views
from algebench_widgets.lesson.rules.overlays import annotations
from algebench_widgets.wording.lesson.problems import Label

_SAMPLES = 201
_POLE = ("vline", "Asymptotes")
_LEVEL_RANGE = (-4.0, 4.0)
# Shares of the width: kept clear beside a point, and added beside each bound.
_CLEAR, _MARGIN = 0.25, 0.3
# The widenings to try, until the curve is within a share of the chart's height of its limit.
_STRETCHES, _SETTLED = (1.5, 2, 3, 5, 8, 12, 20), 0.04
# A second curve may make the chart this many times as tall.
_TALLEST = 4
# A point is seen from no further off than this many times its own size.
_NEAR = 3


def problem_views(
    solution: Result, findings: Findings, window: Range | None
) -> tuple[ProposedView, ...]:
    """The problem's own view, and then the function's if that lies elsewhere."""
    is_level = bool(findings.report.degenerate)
    usual = _LEVEL_RANGE if is_level else frame_x(findings)
    x_range = window or _across(solution, findings, usual)
    y_range = _upright(solution, findings, x_range)
    guides = () if is_level else annotations(findings, x_range, y_range)
    view = ProposedView(
        label=Label.VIEW.value,
        x_var=findings.report.variable,
        x_range=x_range,
        y_range=y_range,
        values=findings.report.values,
        annotations=tuple(each for each in guides if (each.kind, each.group) == _POLE),
    )
    shared = min(x_range[1], usual[1]) - max(x_range[0], usual[0])
    is_alike = shared > (max(x_range[1], usual[1]) - min(x_range[0], usual[0])) / 3
    misses_all = findings.landmarks and not findings.points_in(x_range)
    if window or is_level or (is_alike and not misses_all):
        return (view,)
    return view, replace(propose_views(findings, None)[0], rationale="")


def _places(solution: Result, findings: Findings) -> list[float]:
    def value(place: Place) -> float:
        return float(place) if isinstance(place, str) else findings.curve.of(place).at(0.0)

    problem = integral_in(solution.problem) or solution.problem
    return sorted(x for x in map(value, problem.places) if not math.isnan(x))


def _across(solution: Result, findings: Findings, usual: Range) -> Range:
    places, (lo, hi) = _places(solution, findings), usual
    finite, width = [x for x in places if math.isfinite(x)], hi - lo
    if len(finite) == 2 and finite[0] < finite[1]:
        margin = _MARGIN * (finite[1] - finite[0])
        return rounded_out(finite[0] - margin, finite[1] + margin)
    if isinstance(solution.problem, Antiderivative):  # F has features that f lacks
        return rounded_out(lo - _MARGIN / 2 * width * (lo != 0), hi + _MARGIN / 2 * width)
    if not places or (len(places) == 2 and not finite):
        return usual
    if len(finite) == len(places):
        at = finite[0]
        near = _NEAR * max(abs(at), 1)
        if lo + _CLEAR * width <= at <= hi - _CLEAR * width and width <= 4 * near:
            return usual
        half = max(min(width / 3, near), abs(at) / 1000)
        return rounded_out(at - half, at + half)
    side = 1 if places[-1] == math.inf else -1
    start = finite[0] if finite else 0.0
    reach = max(side * ((hi if side > 0 else lo) - start), width / 2, abs(start))
    reach *= _stretch_to_settle(solution, findings, start, side * reach)
    return rounded_out(*sorted((start - side * reach / 10, start + side * reach)))


def _stretch_to_settle(solution: Result, findings: Findings, start: float, reach: float) -> float:
    level = _limit(solution) if isinstance(solution.problem, LimitProblem) else 0.0
    if level is None:
        return _STRETCHES[0]
    for stretch in _STRETCHES:
        gaps = np.abs(findings.curve(start + reach * stretch * np.linspace(0.02, 1, 50)) - level)
        gaps = gaps[np.isfinite(gaps)]
        if gaps.size and gaps[-5:].max() <= _SETTLED * max(gaps.max(), abs(level)):
            return stretch
    return _STRETCHES[2]


def _limit(solution: Result) -> float | None:
    is_limit = isinstance(solution.problem, LimitProblem)
    return solution.answer.approx if is_limit and solution.answer else None


def _upright(solution: Result, findings: Findings, x_range: Range) -> Range:
    curve, places = findings.curve, _places(solution, findings)

    def heights_over(lo: float, hi: float) -> Floats:
        return curve.finite_over(max(lo, x_range[0]), min(hi, x_range[1]), _SAMPLES)

    bottom, top = frame_y(findings, x_range, given=not places)
    needed = [y for y in [_limit(solution)] if y is not None]
    if integral_in(solution.problem) and len(places) == 2:
        inside = heights_over(places[0], places[1])
        needed += [0.0, *_bulk(inside)]
        is_bounded = not findings.points_in(x_range, "singularities") and inside.size
        if is_bounded and np.ptp(inside := np.r_[0.0, inside]):
            margin = _MARGIN * float(np.ptp(inside))
            return rounded_out(inside.min() - margin / 2, inside.max() + margin)
    elif places:  # the curve beside the point, or far out
        at, near = np.clip(places[0], *x_range), (x_range[1] - x_range[0]) / 7
        needed += _bulk(heights_over(at - near, at + near))
    for tree in _second_curves(solution):
        xs = np.linspace(*x_range, _SAMPLES)
        heights = curve.of(tree)(xs[np.isfinite(curve(xs))])
        room = (_TALLEST - 1) / 2 * (top - bottom)
        needed += [min(max(y, bottom - room), top + room) for y in _bulk(heights)]
    margin = (max([top, *needed]) - min([bottom, *needed])) / 12
    return rounded_out(
        min([bottom, *(y - margin for y in needed)]), max([top, *(y + margin for y in needed)])
    )


def _second_curves(solution: Result) -> Iterator[Node]:
    problem, answer = solution.problem, solution.answer
    if integral_in(problem):
        return
    if answer and answer.kind == "function" and answer.tree:
        yield answer.tree
    elif isinstance(problem, Derivative) and problem.order == 2:
        with suppress(InputError):  # too large to write out
            yield derivative(derivative(problem.tree, problem.variable), problem.variable)


def _bulk(heights: Floats) -> list[float]:
    """The ends of most of the heights, so that a pole or a tail does not flatten the rest."""
    heights = heights[np.abs(heights) < 1e300]
    if not heights.size:
        return []
    lo, hi = np.quantile(heights, [0.12, 0.88]).tolist()
    spread = (hi - lo) / 2
    return [max(float(heights.min()), lo - spread), min(float(heights.max()), hi + spread)]
