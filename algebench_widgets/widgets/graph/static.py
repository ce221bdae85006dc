"""A GraphEvidence without its page: as text, as a picture and as a plotly.py figure."""

import base64
import io
from typing import Any

from PIL import Image, ImageDraw

from algebench_widgets.graphs.evidence import Evidence
from algebench_widgets.graphs.study import Study
from algebench_widgets.widgets.graph.view import GraphView

_LONGEST_SIDE = 640
_SMOOTHING = 2  # Pillow draws jagged lines, so it draws large and shrinks
_MARK = "#d6249f"
_CURVE = "#0072b2"
_DOTS = ("open", "closed")


def summary(study: Study | None) -> str:
    if study is None:
        return "GraphEvidence: no picture yet"
    if not study.evidence.is_graph:
        return f"GraphEvidence: not a graph\n{study.evidence.reason}"
    rows = [
        f"  {row.label}: {row.text}"
        + ("" if row.status in ("measured", "unclear") else f" [{row.status}]")
        + (f" (model: {row.model_text})" if row.model_text else "")
        for row in study.findings
    ]
    lines = ["GraphEvidence: what the picture shows", *rows, *study.evidence.notes]
    return "\n".join(lines)


def annotated_png(study: Study, view: GraphView) -> str:
    """The picture with the trace and its marks drawn over it, in base64."""
    zoom = _SMOOTHING * _LONGEST_SIDE / max(view.size)
    width, height = (max(_SMOOTHING, round(side * zoom)) for side in view.size)
    image = study.picture.image().resize((width, height), Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(image)
    halo = "black" if view.is_dark else "white"
    for path in view.curves[view.curve].paths if view.curves else ():
        pen.line([(x * zoom, y * zoom) for x, y in path], _MARK, 3, "curve")
    for handle in view.handles:
        x, y = (coordinate * zoom for coordinate in handle.pixel)
        if handle.kind == "vertical":
            pen.line([(x, 0), (x, height)], _MARK, 2)
        elif handle.kind == "horizontal":
            pen.line([(0, y), (width, y)], _MARK, 2)
        elif handle.kind == "dot" or handle.marker in _DOTS:
            pen.circle((x, y), 12, halo if handle.marker == "open" else _MARK, _MARK, 4)
    image.reduce(_SMOOTHING).quantize(128).save(data := io.BytesIO(), "PNG")
    return base64.b64encode(data.getvalue()).decode()


def figure(evidence: Evidence) -> Any:
    import plotly.graph_objects as go

    drawn = go.Figure(layout={"showlegend": False, "template": "plotly_white"})
    for piece in evidence.pieces:
        x, y = zip(*piece.points, strict=True)
        drawn.add_scatter(x=x, y=y, mode="lines", line_color=_CURVE, name="trace")
    ends = [end for piece in evidence.pieces for end in (piece.start, piece.end)]
    dots = [(end.x, end.y, end.marker) for end in ends if end.marker in _DOTS]
    dots += [(x, y, "closed") for x, y in evidence.key_points or ()]
    if dots:
        x, y, markers = zip(*dots, strict=True)
        fills = ["white" if marker == "open" else _CURVE for marker in markers]
        style = {"color": fills, "size": 10, "line": {"color": _CURVE, "width": 2}}
        drawn.add_scatter(x=x, y=y, mode="markers", marker=style, name="points")
    for value in evidence.asymptotes.vertical or ():
        drawn.add_vline(value, line_dash="dash", line_color="gray")
    for value in evidence.asymptotes.horizontal or ():
        drawn.add_hline(value, line_dash="dash", line_color="gray")
    for name in ("x", "y"):
        is_log = getattr(evidence.calibration, name).log
        drawn.update_layout({f"{name}axis": {"title": name, "type": "log" if is_log else "linear"}})
    return drawn
