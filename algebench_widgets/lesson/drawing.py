"""One view as plain strokes and dots, for the pictures that are drawn outside the browser."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from algebench_widgets.cas import Report, points_between
from algebench_widgets.formula import Drawable, parse_expression, symbol_latex
from algebench_widgets.lesson.curve import Curve, Floats
from algebench_widgets.lesson.lesson import AnnotationKind, View
from algebench_widgets.lesson.proposal import Range

SAMPLES = 600
BISECTIONS = 48
MOST_DOTS = 100
# A step that survives every bisection, and is at least this share of the frame's height.
VISIBLE_JUMP = 1e-3


@dataclass(frozen=True)
class Stroke:
    """A curve's points, with NaN wherever the pen lifts."""

    label: str
    xs: Floats
    ys: Floats


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    filled: bool


@dataclass(frozen=True)
class Guide:
    """A line, or a band from `at` to `to`."""

    kind: AnnotationKind
    label: str
    at: float
    to: float


@dataclass(frozen=True)
class Drawing:
    """The main curve is the first stroke."""

    view: View
    caption: str
    strokes: tuple[Stroke, ...]
    dots: tuple[Dot, ...]
    guides: tuple[Guide, ...]


def draw_view(view: View, report: Report) -> Drawing:
    """Draw a view at the values of `report`, which must be taken along the view's variable."""
    main = Curve(report.formula.tree, view.x_var, report.values)

    def curve_of(drawable: Drawable) -> Curve:
        return main.of(parse_expression(drawable.text))

    features = report.features
    landmarks = [
        point.location.approx
        for feature in (features.extrema, features.end_extrema, features.singularities)
        for point in points_between(feature, *view.x_range, limit=SAMPLES)
    ]
    strokes = [_stroke(view.y_label, main, view, landmarks)]
    strokes += [_stroke(each.label, curve_of(each.curve), view, []) for each in view.companions]
    guides = [
        Guide(each.kind, each.label, curve_of(each.at).at(0), curve_of(each.to or each.at).at(0))
        for each in view.annotations
    ]
    return Drawing(
        view,
        _caption(report),
        tuple(strokes),
        tuple(dot for dot in _dots(report, main, view.x_range) if _within(dot.y, view.y_range)),
        tuple(guide for guide in guides if math.isfinite(guide.at + guide.to)),
    )


def _caption(report: Report) -> str:
    formula = f"${symbol_latex(report.dependent or 'y')} = {report.formula.latex}$"
    values = [f"${symbol_latex(name)}$ = {value:.6g}" for name, value in report.values.items()]
    return f"{formula} with {', '.join(values)}" if values else formula


def _stroke(label: str, curve: Curve, view: View, landmarks: list[float]) -> Stroke:
    """Bisect every gap towards its larger step, or towards the domain's edge, all at once."""
    lo, hi = view.y_range
    height = hi - lo

    def heights(xs: Floats) -> Floats:
        # Far off the frame is all the same, and keeps the numbers small enough to draw.
        return np.clip(np.broadcast_to(curve(xs), xs.shape), lo - 10 * height, hi + 10 * height)

    xs = np.union1d(np.linspace(*view.x_range, SAMPLES), landmarks)
    ys = heights(xs)
    left, right, y_left, y_right = xs[:-1], xs[1:], ys[:-1], ys[1:]
    for _ in range(BISECTIONS):
        middle = (left + right) / 2
        y = heights(middle)
        steeper_left = np.abs(y - y_left) > np.abs(y_right - y)
        go_left = (np.isnan(y) != np.isnan(y_left)) | steeper_left
        left, y_left = np.where(go_left, left, middle), np.where(go_left, y_left, y)
        right, y_right = np.where(go_left, middle, right), np.where(go_left, y, y_right)
    jumps = np.abs(y_right - y_left) > VISIBLE_JUMP * height
    breaks = np.flatnonzero(jumps | (np.isnan(y_left) != np.isnan(y_right)))
    gap = np.full(len(breaks), np.nan)
    places = np.repeat(breaks + 1, 3)
    return Stroke(
        label,
        np.insert(xs, places, np.column_stack([left[breaks], gap, right[breaks]]).ravel()),
        np.insert(ys, places, np.column_stack([y_left[breaks], gap, y_right[breaks]]).ravel()),
    )


def _dots(report: Report, curve: Curve, window: Range) -> Iterator[Dot]:
    """Open dots first, so that a filled one in the same place covers it."""
    nudge = 1e-7 * (window[1] - window[0])
    for point in points_between(report.features.singularities, *window, limit=MOST_DOTS):
        x = point.location.approx
        if point.kind == "oscillating":
            continue
        for side, limit in ((-1, point.left), (1, point.right)):
            if limit and limit.kind == "finite":
                y = limit.value.approx if limit.value else curve.at(x + side * nudge)
                yield Dot(x, y, filled=False)
        if point.value:
            yield Dot(x, point.value.approx, filled=True)
    for point in points_between(report.features.end_extrema, *window, limit=MOST_DOTS):
        if point.value:
            yield Dot(point.location.approx, point.value.approx, filled=True)


def _within(value: float, bounds: Range) -> bool:
    return bounds[0] <= value <= bounds[1]
