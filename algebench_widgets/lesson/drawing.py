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
from algebench_widgets.figure.programs import put
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Symbol
from algebench_widgets.figure.svg import SERIES
from algebench_widgets.formula import Drawable, Formula, symbol_latex
from algebench_widgets.formula.units.constants import is_real
from algebench_widgets.lesson.curve import Curve
from algebench_widgets.lesson.curves.family import CurveFamily
from algebench_widgets.lesson.guides import feature_along, feature_at
from algebench_widgets.lesson.lesson import Annotation, View
from algebench_widgets.lesson.proposal import Range
from algebench_widgets.notation.decimals import decimal
from algebench_widgets.notation.units import PURE

# js/function/series.ts knows these curves by their ids too.
MAIN, FIRST_DERIVATIVE, SECOND_DERIVATIVE = "curve", "first-derivative", "second-derivative"
CROSSINGS = "crossings"
MOST_POINTS = 600

# Each curve has its own dashes, so that colour is never the only difference.
_MAIN_STYLE = Style(0, 2.75)
_PEER_DASHES = ((), (12, 5), (4, 5), (14, 5, 3, 5), (22, 5), (8, 8), (2, 4), (10, 4, 2, 4, 2, 4))
_COVERED_WIDTH = 6.0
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
    layers += tuple(_on_peers(view))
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
    main, *others = figure.layers
    assert isinstance(main, CurveLayer)
    # A companion's id is its place, so one that no longer holds is dropped only now.
    gone = {
        f"companion-{index}"
        for index, each in enumerate(view.companions)
        if each.marks not in (None, feature_along(each.curve, report))
    }
    others = [layer for layer in others if layer.id not in gone]
    curve, *points = findings_drawn(main, report, figure.x.range)
    layers = (curve, *others, *points)
    return replace(figure, layers=layers, values=report.values, caption=caption_of(report))


def findings_drawn(curve: CurveLayer, report: Report, window: Range) -> list[AnyLayer]:
    """The curve, told what its sampling must not miss, and then its markers and dots."""
    features = report.features
    landmarks = tuple(
        point.location.approx
        for feature in (features.extrema, features.end_extrema, features.singularities)
        for point in points_between(feature, *window, limit=MOST_POINTS)
    )
    style, switch = Style(curve.style.color), Switch(curve.id, "")
    dots = (replace(each, style=style, switch=switch) for each in curve_dots(report, window))
    return [replace(curve, landmarks=landmarks), *_markers(report, window), *dots]


def peer_id(index: int) -> str:
    return f"{MAIN}-{index}" if index else MAIN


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
    if not view.peers:
        yield curve(MAIN, f"${name}{along}$", view.curve, _MAIN_STYLE)
    for index, peer in enumerate(view.peers):
        layer = curve(peer_id(index), peer.label, peer.curve, _peer_style(index, view))
        yield replace(layer, derivatives=peer.derivatives)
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


def _peer_style(index: int, view: View) -> Style:
    """Curves that may cross have dashes. A family's labels do without, until colours recur."""
    is_dashed = view.has_crossings or index >= len(SERIES)
    width = _COVERED_WIDTH if view.peers[index].is_covered else _MAIN_STYLE.width
    return Style(index, width, _PEER_DASHES[index * is_dashed])


def _on_peers(view: View) -> Iterator[AnyLayer]:
    """Each curve's label, and the switch for the crossings, which the page finds itself."""
    for index, peer in enumerate(view.peers):
        if peer.label_at is not None:
            y = put(peer.curve.program, {view.x_var: peer.label_at})
            switch, style = Switch(peer_id(index), ""), Style(index)
            yield LabelLayer(
                peer.label_at, y, coloured=True, label=peer.label, style=style, switch=switch
            )
    if view.has_crossings:
        key = points_layer((), "dot", Switch(CROSSINGS, "Crossings"))
        yield replace(key, id=CROSSINGS, style=Style("text"))


def _guide(annotation: Annotation) -> AnyLayer:
    label, at = annotation.label, annotation.at.program
    group = annotation.group or label or "Guides"
    switch = Switch(f"group:{group}", group)
    if annotation.to:
        over = (at, annotation.to.program)
        return AreaLayer(over=over, label=label, style=Style(4, opacity=0.8), switch=switch)
    x, y = (at, None) if annotation.kind == "vline" else (None, at)
    return LineLayer(x, y, label=label, style=GUIDE, switch=switch, marks=annotation.marks)


def caption_of(
    report: Report,
    estimates: Mapping[str, str] | None = None,
    formula: str = "",
    family: CurveFamily | None = None,
) -> str:
    """The formula with its values, but for a family's and those of nature's constants.

    `estimates` are written in place of those that were fitted.
    """
    formula = formula or f"${symbol_latex(report.formula.height_name)} = {report.formula.latex}$"
    written = {
        name: (report.formula.unit_of(name) or PURE).after(f"{value:.6g}")
        for name, value in report.values.items()
        if not (family and name == family.parameter) and not is_real(name, value, report.formula)
    }
    return with_values(formula, written | dict(estimates or {}))


def with_values(formula: str, written: Mapping[str, str]) -> str:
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
        yield replace(
            points_layer(places, symbol, Switch(family, label, on=False)), style=Style(color)
        )


def curve_dots(report: Report, window: Range) -> Iterator[PointsLayer]:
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
    yield points_layer(limits, "ring", Switch(MAIN, ""))
    yield points_layer(values, "dot", Switch(MAIN, ""))


def points_layer(
    places: Sequence[tuple[float, float]], symbol: Symbol, switch: Switch
) -> PointsLayer:
    columns = {"#x": tuple(x for x, _ in places), "#y": tuple(y for _, y in places)}
    return PointsLayer("#x", "#y", symbol, columns=columns, label=switch.label, switch=switch)
