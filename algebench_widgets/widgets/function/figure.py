"""A lesson's view as a plotly.py figure."""

import plotly.graph_objects as go

from algebench_widgets.figure.svg import AXIS, SERIES
from algebench_widgets.figure.text import plain_prose, plotly_text
from algebench_widgets.lesson.drawing import Drawing, Guide


def lesson_figure(title: str, drawing: Drawing) -> go.Figure:
    view = drawing.view
    axis = {"zerolinecolor": AXIS, "zerolinewidth": 1, "exponentformat": "power"}
    figure = go.Figure(
        layout={
            "template": "plotly_white",
            "title": {"text": _label(title), "subtitle": {"text": _label(drawing.caption)}},
            "xaxis": {"range": view.x_range, "title": _label(view.x_label), **axis},
            "yaxis": {"range": view.y_range, "title": _label(view.y_label), **axis},
            "showlegend": len(drawing.strokes) > 1,
        }
    )
    for index, stroke in enumerate(drawing.strokes):
        pen = {"width": 1.5, "dash": "dash"} if index else {"width": 2.5}
        line = {"color": SERIES[index], **pen}
        figure.add_scatter(
            x=stroke.xs, y=stroke.ys, name=_label(stroke.label), mode="lines", line=line
        )
    if dots := drawing.dots:
        figure.add_scatter(
            x=[dot.x for dot in dots],
            y=[dot.y for dot in dots],
            name="Open and closed points",
            mode="markers",
            showlegend=False,
            marker={
                "size": 9,
                "color": [SERIES[0] if dot.filled else "white" for dot in dots],
                "line": {"color": SERIES[0], "width": 2},
            },
        )
    for guide in drawing.guides:
        _add_guide(figure, guide)
    return figure


def _add_guide(figure: go.Figure, guide: Guide) -> None:
    label = {"annotation_text": _label(guide.label)}
    if guide.kind == "band":
        figure.add_vrect(guide.at, guide.to, fillcolor=AXIS, opacity=0.15, line_width=0, **label)
    else:
        add_line = figure.add_hline if guide.kind == "hline" else figure.add_vline
        add_line(guide.at, line={"color": AXIS, "width": 1, "dash": "dash"}, **label)


def _label(prose: str) -> str:
    return plotly_text(plain_prose(prose))
