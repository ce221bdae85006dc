"""A figure as a plotly.py figure. Importing this is slow, so do it late."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import AnyLayer, CurveLayer, PathLayer, PointsLayer
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import SHADE, Caption, Marker, Polyline, Rule, Shape
from algebench_widgets.figure.svg import AXIS, paint
from algebench_widgets.figure.text import plain_prose, plotly_text

_SYMBOLS = {
    "dot": "circle",
    "ring": "circle",
    "speck": "circle",
    "up": "triangle-up",
    "down": "triangle-down",
    "cross": "x-thin",
}


def to_plotly(title: str, figure: Figure) -> go.Figure:
    plot = go.Figure(
        layout={
            "template": "plotly_white",
            "title": {"text": _label(title), "subtitle": {"text": _label(figure.caption)}},
            "xaxis": _axis(figure.x),
            "yaxis": _axis(figure.y) | ({"scaleanchor": "x"} if figure.equal else {}),
        }
    )
    if not figure.has_square_grid:
        plot.update_layout(xaxis_showgrid=False, yaxis_showgrid=False)
    for layer, shapes in figure.drawn():
        _add_traces(plot, layer, shapes)
        for shape in shapes:
            if isinstance(shape, Rule):
                _add_rule(plot, figure, layer, shape)
            elif isinstance(shape, Caption):
                x, y = _on_axis(figure.x, shape.x), _on_axis(figure.y, shape.y)
                plot.add_annotation(x=x, y=y, text=_label(shape.text), showarrow=False, yshift=12)
    return plot.update_layout(showlegend=sum(trace.showlegend for trace in plot.data) > 1)


def _axis(scale: Scale) -> dict[str, Any]:
    return {
        "type": scale.kind,
        "range": [_on_axis(scale, end) for end in scale.range],
        "title": _label(scale.label),
        "zerolinecolor": AXIS,
        "zerolinewidth": 1,
        "exponentformat": "power",
    }


def _on_axis(scale: Scale, value: float) -> float:
    """On a log axis, Plotly takes ranges and the places of annotations as powers of ten."""
    return float(np.log10(scale.near(value))) if scale.kind == "log" else value


def _pen(layer: AnyLayer) -> dict[str, Any]:
    dash = ",".join(f"{length:g}px" for length in layer.style.dashes) or "solid"
    return {"color": paint(layer.style.color), "width": layer.style.width, "dash": dash}


def _add_traces(plot: go.Figure, layer: AnyLayer, shapes: list[Shape]) -> None:
    """One trace for all of a layer's shading, one for its lines and one for its points."""
    color, opacity = paint(layer.style.color), layer.style.opacity
    named = bool(layer.label) and isinstance(layer, CurveLayer | PathLayer | PointsLayer)
    shared = {"name": _label(layer.label), "showlegend": named, "opacity": min(opacity, 1)}
    shading = {"mode": "none", "fill": "toself", "fillcolor": color, "opacity": SHADE * opacity}
    for filled, look in ((True, shading), (False, {"mode": "lines", "line": _pen(layer)})):
        if lines := [s for s in shapes if isinstance(s, Polyline) and s.filled == filled]:
            xs = np.concatenate([np.append(line.xs, np.nan) for line in lines])[:-1]
            ys = np.concatenate([np.append(line.ys, np.nan) for line in lines])[:-1]
            plot.add_scatter(x=xs, y=ys, **shared | look)
    if markers := [shape for shape in shapes if isinstance(shape, Marker)]:
        symbol = markers[0].symbol
        marker = {
            "size": 3 if symbol == "speck" else 9,
            "symbol": _SYMBOLS.get(symbol, symbol),
            "color": "white" if symbol == "ring" else color,
            "line": {"color": color, "width": 2},
        }
        x, y = [each.x for each in markers], [each.y for each in markers]
        plot.add_scatter(x=x, y=y, mode="markers", marker=marker, **shared)


def _add_rule(plot: go.Figure, figure: Figure, layer: AnyLayer, rule: Rule) -> None:
    scale, across = (figure.x, "y") if rule.axis == "x" else (figure.y, "x")
    band = {
        "type": "rect",
        "fillcolor": paint(layer.style.color),
        "opacity": SHADE,
        "line_width": 0,
    }
    plot.add_shape(
        {f"{rule.axis}0": rule.at, f"{rule.axis}1": rule.at if rule.to is None else rule.to}
        | {f"{across}0": 0, f"{across}1": 1, f"{across}ref": "paper"},
        **({"type": "line", "line": _pen(layer)} if rule.to is None else band),
    )
    if rule.label:
        plot.add_annotation(
            {rule.axis: _on_axis(scale, rule.at), across: 1, f"{across}ref": "paper"},
            text=_label(rule.label),
            showarrow=False,
            xanchor="left" if rule.axis == "x" else "right",
            yanchor="top" if rule.axis == "x" else "bottom",
        )


def _label(prose: str) -> str:
    return plotly_text(plain_prose(prose))
