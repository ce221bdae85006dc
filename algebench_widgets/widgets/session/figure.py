"""A session's timeline as a plotly.py figure."""

from collections.abc import Callable

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from algebench_widgets.figure.text import plotly_text
from algebench_widgets.sessions import Event, Session, Thread, reset_label, thin
from algebench_widgets.widgets.session import scale

MOST_POINTS = 4000
MOST_LABELS = 20
MOST_SUBAGENT_LANES = 8
READ_ROWS = 5

Position = Callable[[Event], float]


def session_figure(session: Session, axis: str) -> go.Figure:
    busy = [agent for agent in session.subagents if len(agent.responses) > 1]
    agents = sorted(busy, key=lambda agent: -len(scale.drawn_drops(agent)))[:MOST_SUBAGENT_LANES]
    heights = [300, 80, *[110] * len(agents)]
    figure = make_subplots(
        rows=len(heights),
        row_heights=heights,
        vertical_spacing=70 / (sum(heights) + 70 * len(heights)),
        subplot_titles=["", "", *(f"Subagent {plotly_text(agent.id)}" for agent in agents)],
    )
    x, title = scale.positions(session, axis)
    _add_series(figure, session, x, row=1)
    _add_reads(figure, session, x)
    for row, agent in enumerate(agents, start=3):
        _add_series(figure, agent, scale.positions(agent, axis)[0], row)
    figure.update_yaxes(rangemode="tozero")
    figure.update_traces(cliponaxis=False)
    figure.update_annotations(x=0, xanchor="left", font_size=13)
    figure.update_layout(
        title_text=plotly_text(f"{session.name}: {session.finding.headline}"),
        template="plotly_white",
        height=sum(heights) + 70 * len(heights) + 110,
        xaxis2={"matches": "x", "title": title},
        yaxis_title="Tokens",
        yaxis2={
            "title": "Reads",
            "range": [READ_ROWS, -1],
            "showticklabels": False,
            "showgrid": False,
            "zeroline": False,
        },
    )
    return figure


def _add_series(figure: go.Figure, thread: Thread, x: Position, row: int) -> None:
    def add(name: str, **trace: object) -> None:
        first = all(other.name != name for other in figure.data)
        figure.add_scatter(name=name, legendgroup=name, showlegend=first, row=row, col=1, **trace)

    points = thin(thread.responses, MOST_POINTS)
    along = [x(point) for point in points]
    for name, heights, color in (
        ("Total context", [point.total for point in points], scale.TOTAL_COLOR),
        ("Cache read", [point.cache_read for point in points], scale.CACHE_COLOR),
    ):
        add(name, x=along, y=heights, mode="lines", line={"color": color, "shape": "hv"})
    for kind, symbol in (
        ("real_fall", "triangle-down"),
        ("cache_miss", "circle-open"),
        ("unclear", "circle-open"),
        ("rewind", "circle-open"),
    ):
        if resets := [reset for reset in scale.drawn_drops(thread) if reset.kind == kind]:
            add(
                scale.KIND_NAMES[kind],
                x=[x(reset) for reset in resets],
                y=[scale.height(reset) for reset in resets],
                text=[reset_label(reset) for reset in resets],
                mode="markers+text" if len(thread.resets) <= MOST_LABELS else "markers",
                textposition="bottom center",
                marker={"symbol": symbol, "size": 12, "color": scale.KIND_COLORS[kind]},
            )
    for mark, symbol in (
        ("compaction", "square"),
        ("microcompaction", "diamond"),
        ("full_cache_miss", "x"),
        ("rewind", "triangle-left"),
        ("model_change", "star"),
    ):
        if places := [x(each) for each in thread.marks if each.kind == mark]:
            marker = {"symbol": symbol, "size": 9, "color": scale.MARK_COLOR}
            add(
                scale.KIND_NAMES[mark], x=places, y=[0] * len(places), mode="markers", marker=marker
            )


def _add_reads(figure: go.Figure, session: Session, x: Position) -> None:
    stacked = list(zip(session.reads, scale.read_rows(session.reads, READ_ROWS), strict=True))
    for name, lost, color in (
        ("Read", False, scale.QUIET_COLOR),
        ("Lost read", True, scale.ALARM_COLOR),
    ):
        if chosen := [(read, row) for read, row in stacked if read.lost == lost]:
            figure.add_scatter(
                name=name,
                x=[x(read) for read, _ in chosen],
                y=[row for _, row in chosen],
                text=[plotly_text(read.file) for read, _ in chosen],
                hoverinfo="text+name",
                mode="markers",
                marker={
                    "size": [scale.read_diameter(read) for read, _ in chosen],
                    "color": color,
                    "symbol": "diamond" if lost else "circle",
                },
                row=2,
                col=1,
            )
