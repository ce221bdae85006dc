"""A window that shows the whole shape, and a telling place for the point to start."""

import math
from collections.abc import Iterator, Mapping
from itertools import product

import numpy as np

from algebench_widgets.cas.plane.report import CurvePoint, CurveReport, Range, Window
from algebench_widgets.figure.layers import ContourLayer
from algebench_widgets.figure.layers.base import Sheet
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Polyline
from algebench_widgets.formula import evaluate, to_program
from algebench_widgets.formula.plane import Implicit, SlopeField
from algebench_widgets.formula.plane.curve import Path
from algebench_widgets.lesson.framing.rounding import rounded_out

USUAL: Window = ((-9.0, 9.0), (-6.0, 6.0))
_ASPECT = 1.5
_LISTS = ("singular_points", "horizontal_tangents", "vertical_tangents")
_INTERCEPTS = ("x_intercepts", "y_intercepts")


def special_points(report: CurveReport) -> list[CurvePoint]:
    lists = (getattr(report.features, name) for name in (*_LISTS, *_INTERCEPTS))
    return [point for found in lists if found for point in found.points]


def places_of(points: list[CurvePoint]) -> np.ndarray:
    return np.array([complex(point.x.approx, point.y.approx) for point in points], complex)


def contour_of(report: CurveReport) -> ContourLayer:
    curve = report.curve
    assert isinstance(curve, Implicit)
    landmarks = tuple((p.real, p.imag) for p in places_of(special_points(report)).tolist()[:40])
    return ContourLayer(to_program(curve.tree), curve.axes, landmarks)


def points_in(report: CurveReport, window: Window) -> np.ndarray:
    """Points of an implicit curve, as complex numbers."""
    shapes = contour_of(report).shapes(Sheet(Scale(window[0]), Scale(window[1]), report.values))
    line = next(shape for shape in shapes if isinstance(shape, Polyline))
    return np.asarray((line.xs + 1j * line.ys)[~np.isnan(line.xs)])


def range_of(report: CurveReport) -> Range:
    """Of a path's variable. Where the report has none, it is a part to draw."""
    course, curve = report.features.course, report.curve
    if course and course.over:
        return course.over[0].approx, course.over[1].approx
    ends = [float(evaluate(end, report.values)) for end in getattr(curve, "over", None) or ()]
    return (ends[0], ends[1]) if ends and ends[0] < ends[1] else (0.0, 2 * math.pi)


def traced(report: CurveReport, ts: np.ndarray) -> np.ndarray:
    curve = report.curve
    assert isinstance(curve, Path)
    x, y = (evaluate(tree, {**report.values, curve.variable: ts}) for tree in curve.position)
    with np.errstate(invalid="ignore"):
        return np.broadcast_to(x + 1j * y, ts.shape)


def window_for(report: CurveReport) -> Window:
    if isinstance(report.curve, SlopeField):
        return _field_window(report, report.curve)
    if isinstance(report.curve, Implicit):
        return _implicit_window(report)
    points = traced(report, np.linspace(*range_of(report), 1501))
    if not len(points := points[np.isfinite(points)]):
        return USUAL
    away = np.abs(points - complex(np.median(points.real), np.median(points.imag)))
    has_pole = away.max() > 8 * np.quantile(away, 0.9)
    return _around(points[away <= np.quantile(away, 0.8)] if has_pole else points, 1.2)


def narrowed(report: CurveReport, window: Window) -> Range | None:
    """The window's x without the empty margins that make it as wide as a chart."""
    if isinstance(report.curve, SlopeField):
        return None
    (left, right), is_implicit = window[0], isinstance(report.curve, Implicit)
    points = (
        points_in(report, window)
        if is_implicit
        else traced(report, np.linspace(*range_of(report), 501))
    )
    xs = points.real[np.isfinite(points)]
    margin = min(xs.min() - left, right - xs.max()) - 0.07 * (right - left) if len(xs) else 0
    cut = float(min(max(margin, 0), 0.2 * (right - left)))
    return left + cut, right - cut


def _around(points: np.ndarray, room: float, least: float = 0.0) -> Window:
    """With the origin if that is near, and as wide as a chart with equal scales."""
    size = max(np.ptp(points.real), np.ptp(points.imag), least)
    if size < 1e-9 * np.abs(points).max() or not size:
        size = least = max(4.0, 1e-3 * np.abs(points).max())
    if np.abs(points).min() <= size:
        points = np.append(points, 0)
    height = room * max(np.ptp(points.imag), np.ptp(points.real) / _ASPECT, least)
    x, y = (float(part.min() + part.max()) / 2 for part in (points.real, points.imag))
    half = float(height) / 2
    return rounded_out(x - _ASPECT * half, x + _ASPECT * half), rounded_out(y - half, y + half)


def _landmarks(report: CurveReport) -> np.ndarray:
    """The special points, and a conic's centre. With few, any point of the curve will do."""
    marks, shape = np.unique(places_of(special_points(report))), report.features.shape
    if shape and shape.witness and len(marks) < 2 and (shape.centre or not len(marks)):
        marks = np.append(marks, places_of([shape.witness]))
    if shape and shape.centre:
        (centre,) = places_of([shape.centre])
        marks = np.append(marks, centre if shape.name == "parabola" else 2 * centre - marks)
    return marks


def _implicit_window(report: CurveReport) -> Window:
    marks, found = _landmarks(report), report.features.singular_points
    is_algebraic = bool(found and found.status == "resolved")
    guesses = [_around(marks, 6)] if len(marks) and (is_algebraic or len(marks) <= 12) else []
    wider = [((-9 * by, 9 * by), (-6 * by, 6 * by)) for by in (2, 20, 0.05, 500)]
    for window in (*guesses, *wider):
        if not len(points := points_in(report, window)):
            continue
        (left, right), (bottom, top) = window
        off = points - complex(left + right, bottom + top) / 2
        if max(np.abs(off.real).max() / _ASPECT, np.abs(off.imag).max()) < 0.45 * (top - bottom):
            # It is all in sight.
            is_speck = np.ptp(points.real) + np.ptp(points.imag) < 0.02 * (top - bottom)
            return _around(marks if is_speck and len(marks) else np.append(points, marks), 1.3)
        if guesses:
            return _around(marks, 2.6 if len(marks) > 1 else 2)
        nearest = points[np.abs(points).argmin()]
        return USUAL if abs(nearest) < 4 else _around(np.array([0, nearest]), 3)
    return _around(marks, 2) if len(marks) else USUAL


def typed_starts(field: SlopeField, values: Mapping[str, float]) -> list[complex]:
    return [complex(*(float(evaluate(part, values)) for part in start)) for start in field.starts]


def _field_window(report: CurveReport, field: SlopeField) -> Window:
    found, starts = report.features.equilibria, typed_starts(field, report.values)
    heights = [level.value.approx for level in found.levels] if found else []
    heights += [0.0, *(start.imag for start in starts)]
    size = float(np.ptp(heights))
    if found and found.status != "resolved":
        size, heights = 0, [start.imag for start in starts] or [0.0]
    margin = max(4, 0.5 * size)
    if size and found:  # with one equilibrium or none, solutions need room to run off
        margin = size * (0.5 if len(found.levels) > 1 else 2)
    up = rounded_out(min(heights) - margin, max(heights) + margin)
    half = 5.0
    if field.is_autonomous and size:
        ys = np.linspace(min(heights), max(heights), 41)
        rates = np.abs(evaluate(field.rate, {**report.values, field.axes[1]: ys}))
        # Long enough for a solution to cross the band.
        if 0 < (usual := float(np.median(np.nan_to_num(rates)))) < math.inf:
            half = float(f"{size / usual:.1g}") if not 0.3 < size / usual < 6 else half
    places = [start.real for start in starts] or [0.0]
    before = 0.2 * half if field.axes[0] == "t" else half
    return rounded_out(min(places) - before, max(places) + 2 * half - before), up


def first_start(report: CurveReport, window: Window) -> complex:
    """Off any equilibrium, whose solution would hide behind its line."""
    (left, right), (bottom, top) = window
    found = report.features.equilibria
    levels = [level.value.approx for level in found.levels] if found else []
    heights = [float(f"{bottom + share * (top - bottom):.1g}") for share in (0.62, 0.37, 0.8)]
    free = (y for y in heights if all(abs(y - level) > (top - bottom) / 20 for level in levels))
    return complex(0 if left <= 0 <= right else (left + right) / 2, next(free, heights[0]))


def first_time(report: CurveReport) -> float:
    """A round time at which the path is defined."""
    lo, hi = range_of(report)
    if math.isclose(round(twelfths := 12 * (hi - lo) / math.pi), twelfths) and twelfths > 4:
        times = lo + math.pi / np.array([3, 12, 1.2, 0.75] if hi - lo > 4 else [12, 4, 2])
    else:
        times = np.array([float(f"{lo + s * (hi - lo):.2g}") for s in (2 / 3, 1 / 3, 0.9, 0.1)])
    is_fit = np.isfinite(traced(report, times)) & (lo <= times) & (times <= hi)
    return float(times[is_fit][0]) if is_fit.any() else (lo + hi) / 2


def round_points(report: CurveReport, window: Window) -> Iterator[complex]:
    """An implicit curve's points with small, round coordinates, the upper right first."""
    curve = report.curve
    assert isinstance(curve, Implicit)
    for step in (1.0, 0.5, 0.25):
        lines = [
            np.arange(max(math.ceil(lo), -60 * step), min(hi, 60 * step), step) for lo, hi in window
        ]
        grid = np.array([complex(x, y) for x, y in product(*lines)], complex)
        place = dict(zip(curve.axes, (grid.real, grid.imag), strict=True))
        on = grid[np.abs(evaluate(curve.tree, report.values | place) + 0 * grid.real) < 1e-12]
        yield from sorted(on.tolist(), key=lambda p: (p.imag <= 0, p.real <= 0, abs(p), p.real))


def first_point(report: CurveReport, window: Window) -> complex | None:
    """A round point with a slanting tangent if there is one, and else any in the upper right."""
    dull = places_of([p for name in _LISTS for p in getattr(report.features, name).points])
    for point in round_points(report, window):
        if not np.isclose(dull, point).any() and point.real and point.imag:
            return point
    (left, right), (bottom, top) = window
    return nearest_point(
        report, window, complex(0.37 * left + 0.63 * right, 0.3 * bottom + 0.7 * top)
    )


def nearest_point(report: CurveReport, window: Window, to: complex) -> complex | None:
    """With a round x, where the curve has a point close by that has one."""
    curve = report.curve
    assert isinstance(curve, Implicit)
    if not len(points := points_in(report, window)):
        return None
    point, size = complex(points[np.abs(points - to).argmin()]), window[1][1] - window[1][0]
    for special in places_of(special_points(report)).tolist():
        if abs(special - point) < size / 150:
            return complex(special)
    for figures in (1, 2):
        x = round(point.real, figures - round(math.log10(size)))
        ys = point.imag + size * np.linspace(-0.06, 0.06, 25)
        for _ in range(13):
            gaps = evaluate(curve.tree, report.values | dict(zip(curve.axes, (x, ys), strict=True)))
            signs = np.sign(gaps + 0 * ys)
            if not len(changes := np.flatnonzero(signs[1:] * signs[:-1] <= 0)):
                break
            ys = np.linspace(ys[changes[0]], ys[changes[0] + 1], 25)
        else:
            if np.abs(gaps).max() < 1e-6:
                return complex(x, ys[12])
    return point
