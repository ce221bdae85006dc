"""A view as a figure: the one that the page draws, and the still that a report completes."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from algebench_widgets.cas import Report, points_between
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import (
    GUIDE,
    AnyLayer,
    AreaLayer,
    CurveLayer,
    LabelLayer,
    LineLayer,
    PointsLayer,
    Style,
    Switch,
)
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Symbol
from algebench_widgets.formula import Drawable, Formula, symbol_latex
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.guides import feature_along, feature_at
from algebench_widgets.lesson.lesson import Annotation, View
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.notation.decimals import decimal
from algebench_widgets.notation.units import PURE

# js/function/series.ts knows these curves by their ids too.
MAIN, FIRST_DERIVATIVE, SECOND_DERIVATIVE = "curve", "first-derivative", "second-derivative"
MOST_POINTS = 600

# Each curve has its own dashes, so that colour is never the only difference.
_MAIN_STYLE = Style(0, 2.75)
_PIN_STYLE = Style("axis", 1, (2, 3))
_COMPANION_STYLES = (Style(1, 1.75, (7, 5)), Style(4, 1.75, (11, 4, 2, 4)), Style(5, 1.75, (3, 4)))
_DERIVATIVES = (
    (FIRST_DERIVATIVE, MAIN, "'", Style(2, 1.75, (14, 4))),
    (SECOND_DERIVATIVE, FIRST_DERIVATIVE, "''", Style(3, 1.75, (2, 3))),
)
_MARKERS: tuple[tuple[str, str | None, str, Symbol, int | Literal["text"]], ...] = (
    ("zeros", None, "Zeros", "square", "text"),
    ("extrema", "maximum", "Maxima", "up", 1),
    ("extrema", "minimum", "Minima", "down", 1),
    ("inflections", None, "Inflections", "diamond", 3),
    ("singularities", None, "Singularities", "cross", 1),
)


def figure_of(view: View, formula: Formula) -> Figure:
    """What the page draws. It finds the open and closed dots itself, at any values."""
    layers = (*_curves(view, symbol_latex(formula.function_name)), *map(_guide, view.annotations))
    x = Scale(view.x_range, view.x_label, view.x_scale)
    y = Scale(view.y_range, view.y_label, view.y_scale)
    return Figure(x, y, layers, view.values)


def draw_view(view: View, report: Report) -> Figure:
    """A still of a view at the values of `report`, which must be taken along its variable."""
    annotations = tuple(
        each
        for each in view.annotations
        if each.marks
        in (None, (feature_at if each.kind == "vline" else feature_along)(each.at, report))
    )
    figure = figure_of(replace(view, annotations=annotations), report.formula)
    features, window = report.features, figure.x.range
    landmarks = tuple(
        point.location.approx
        for feature in (features.extrema, features.end_extrema, features.singularities)
        for point in points_between(feature, *window, limit=MOST_POINTS)
    )
    main, *others = figure.layers
    # A companion's id is its place, so one that no longer holds is dropped only now.
    gone = {
        f"companion-{index}"
        for index, each in enumerate(view.companions)
        if each.marks not in (None, feature_along(each.curve, report))
    }
    others = [layer for layer in others if layer.id not in gone]
    points = (*_markers(report, window), *_dots(report, window))
    layers = (replace(main, landmarks=landmarks), *others, *points)
    return replace(figure, layers=layers, values=report.values, caption=caption_of(report))


def pins_drawn(figure: Figure, pinned: Sequence[float], report: Report) -> Figure:
    """Each pinned readout as its point and coordinates."""
    curve = Curve(report.formula.tree, report.variable, report.values)
    layers: list[AnyLayer] = []
    for x in pinned:
        layers.append(LineLayer(x, style=_PIN_STYLE))
        if math.isfinite(y := curve.at(x)):
            layers.append(PointsLayer(x, y, style=_MAIN_STYLE))
            across, up = report.formula.x_unit, report.formula.y_unit
            label = f"({across.after(decimal(x, 4))}, {up.after(decimal(y, 4))})"
            layers.append(LabelLayer(x, y, label=label))
    return replace(figure, layers=(*figure.layers, *layers))


def _curves(view: View, name: str) -> Iterator[CurveLayer]:
    def curve(
        id: str, label: str, y: Drawable, style: Style, derives: str | None = None
    ) -> CurveLayer:
        switch = Switch(id, label, on=derives is None)
        layer = CurveLayer(y.program, view.x_var, derives=derives, text=y.text)
        return replace(layer, id=id, label=label, style=style, switch=switch)

    along = f"({symbol_latex(view.x_var)})"
    yield curve(MAIN, f"${name}{along}$", view.curve, _MAIN_STYLE)
    for index, each in enumerate(view.companions):
        style = _COMPANION_STYLES[index % len(_COMPANION_STYLES)]
        layer = curve(
            f"companion-{index}", each.label or f"${each.curve.latex}$", each.curve, style
        )
        yield replace(layer, marks=each.marks)
    # A name such as v_0 takes primes as it is, but x^2 or dv/dt needs brackets first.
    stem = rf"\left({name}\right)" if re.search(r"['^]|\\frac", name) else name
    drawables = (view.first_derivative, view.second_derivative)
    for (id, derives, primes, style), y in zip(_DERIVATIVES, drawables, strict=True):
        if y:
            yield curve(id, f"${stem}{primes}{along}$", y, style, derives)


def _guide(annotation: Annotation) -> AnyLayer:
    label, at = annotation.label, annotation.at.program
    group = annotation.group or label or "Guides"
    switch = Switch(f"group:{group}", group)
    if annotation.to:
        over = (at, annotation.to.program)
        return AreaLayer(over=over, label=label, style=Style(4, opacity=0.8), switch=switch)
    x, y = (at, None) if annotation.kind == "vline" else (None, at)
    return LineLayer(x, y, label=label, style=GUIDE, switch=switch, marks=annotation.marks)


def caption_of(report: Report, estimates: Mapping[str, str] | None = None) -> str:
    """The formula with its values. `estimates` are written in place of those that were fitted."""
    formula = f"${symbol_latex(report.formula.height_name)} = {report.formula.latex}$"
    written = {
        name: (report.formula.unit_of(name) or PURE).after(f"{value:.6g}")
        for name, value in report.values.items()
        if name not in report.formula.fixed
    } | dict(estimates or {})
    values = [f"${symbol_latex(name)}$ = {text}" for name, text in written.items()]
    return f"{formula} with {', '.join(values)}" if values else formula


def _markers(report: Report, window: Range) -> Iterator[PointsLayer]:
    """What the page's switches for markers add."""
    curve = Curve(report.formula.tree, report.variable, report.values)
    for family, kind, label, symbol, color in _MARKERS:
        points = points_between(getattr(report.features, family), *window, limit=MOST_POINTS)
        xs = [point.location.approx for point in points if kind in (None, point.kind)]
        # A cross sits on the axis, where it leaves the open and closed dots to be seen.
        places = [(x, 0.0 if symbol in ("square", "cross") else curve.at(x)) for x in xs]
        yield replace(_points(places, symbol, Switch(family, label, on=False)), style=Style(color))


def _dots(report: Report, window: Range) -> Iterator[PointsLayer]:
    """Open dots first, so that a closed one in the same place covers it."""
    curve = Curve(report.formula.tree, report.variable, report.values)
    nudge = 1e-7 * (window[1] - window[0])
    singular = points_between(report.features.singularities, *window, limit=MOST_POINTS)
    breaks = [point for point in singular if point.kind != "oscillating"]
    ends = points_between(report.features.end_extrema, *window, limit=MOST_POINTS)
    limits = [
        (x, limit.value.approx if limit.value else curve.at(x + step))
        for point in breaks
        for x in [point.location.approx]
        for step, limit in ((-nudge, point.left), (nudge, point.right))
        if limit and limit.kind == "finite"
    ]
    values = [(each.location.approx, each.value.approx) for each in (*breaks, *ends) if each.value]
    yield _points(limits, "ring", Switch(MAIN, ""))
    yield _points(values, "dot", Switch(MAIN, ""))


def _points(places: Sequence[tuple[float, float]], symbol: Symbol, switch: Switch) -> PointsLayer:
    columns = {"#x": tuple(x for x, _ in places), "#y": tuple(y for _, y in places)}
    return PointsLayer("#x", "#y", symbol, columns=columns, label=switch.label, switch=switch)
