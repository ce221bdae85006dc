"""A session's timeline as SVG, for hosts that cannot run widgets."""

from collections.abc import Iterator

from algebench_widgets.figure import svg
from algebench_widgets.sessions import Event, Session, counts, reset_label, thin, tokens
from algebench_widgets.widgets.session import scale

WIDTH, HEIGHT = 760, 420
LEFT, RIGHT, TOP, BOTTOM = 60, 730, 96, 290
READS_TOP, READ_ROW_HEIGHT, READ_ROWS = 308, 14, 4
LABEL_WIDTH = 92

_LEGEND = (
    ("━ Total context", scale.TOTAL_COLOR),
    ("━ Cache read", scale.CACHE_COLOR),
    ("▼ Real fall", scale.ALARM_COLOR),
    ("○ Cache miss", scale.CACHE_COLOR),
    ("■ Compaction", scale.MARK_COLOR),
    ("● Read", svg.MUTED),
    ("◆ Lost read", scale.ALARM_COLOR),
)


def session_svg(session: Session, axis: str) -> str:
    headline = session.finding.headline
    legend = "".join(f'<tspan dx="14" fill="{color}">{name}</tspan>' for name, color in _LEGEND)
    parts = [
        svg.text(16, 28, headline, anchor="start", color=svg.INK, size=17),
        svg.text(16, 48, f"{session.name[:42]}: {counts(session)}", anchor="start"),
        *_Chart(session, axis).shapes(),
        f'<text x="{LEFT - 14}" y="{HEIGHT - 10}">{legend}</text>',
    ]
    return svg.document(WIDTH, HEIGHT, headline, "".join(parts))


class _Chart:
    def __init__(self, session: Session, axis: str) -> None:
        self.session = session
        self.position, self.title = scale.positions(session, axis)
        self.points = thin(session.responses, 600)
        places = [self.position(each) for each in (*self.points, *session.reads, *session.marks)]
        self.end = max([*places, 1])
        self.highest = max([point.total or point.cache_read for point in self.points] + [1000])

    def shapes(self) -> Iterator[str]:
        yield from self._axes()
        yield self._steps([(at, at.total) for at in self.points], scale.TOTAL_COLOR)
        yield self._steps([(at, at.cache_read) for at in self.points], scale.CACHE_COLOR)
        yield from self._resets()
        # Shapes that land on the same pixel are written once.
        yield from dict.fromkeys(
            f'<rect x="{self._x(mark) - 4}" y="{BOTTOM - 4}" width="8" height="8" '
            f'fill="{scale.MARK_COLOR}"/>'
            for mark in self.session.marks
            if mark.kind in ("compaction", "microcompaction")
        )
        yield from self._reads()

    def _x(self, event: Event) -> int:
        return round(LEFT + (RIGHT - LEFT) * self.position(event) / self.end)

    def _y(self, count: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * count / self.highest)

    def _steps(self, levels: list[tuple[Event, int | None]], color: str) -> str:
        path, joined = "", False
        for event, level in levels:
            if level is not None:
                x, y = self._x(event), self._y(level)
                path += f"H{x}V{y}" if joined else f"M{x} {y}"
            joined = level is not None
        return f'<path d="{path}" fill="none" stroke="{color}" stroke-width="2"/>'

    def _axes(self) -> Iterator[str]:
        for tick in svg.ticks(0, self.highest, 6):
            yield f'<path d="M{LEFT} {self._y(tick)}H{RIGHT}" stroke="{svg.GRID}"/>'
            yield svg.text(LEFT - 8, self._y(tick) + 4, tokens(round(tick)), anchor="end")
        for tick in svg.ticks(0, self.end):
            yield svg.text(LEFT + (RIGHT - LEFT) * tick / self.end, HEIGHT - 50, f"{tick:,.10g}")
        yield svg.text((LEFT + RIGHT) / 2, HEIGHT - 33, self.title)
        yield svg.text(LEFT - 8, READS_TOP + 4, "Reads", anchor="end")

    def _resets(self) -> Iterator[str]:
        labelled: dict[int, list[int]] = {TOP - 8: [], TOP - 24: []}
        drawn = set()
        for reset in scale.drawn_drops(self.session):
            x, y = self._x(reset), self._y(scale.height(reset))
            color = scale.KIND_COLORS[reset.kind]
            if (x, y, color) in drawn:
                continue
            drawn.add((x, y, color))
            for row, taken in labelled.items():
                if all(abs(x - other) >= LABEL_WIDTH for other in taken):
                    taken.append(x)
                    yield f'<path d="M{x} {row + 4}V{y}" stroke="{color}" stroke-dasharray="2 3"/>'
                    yield svg.text(
                        min(x, WIDTH - LABEL_WIDTH / 2), row, reset_label(reset), color=color
                    )
                    break
            if reset.kind == "real_fall":
                yield f'<path d="M{x - 7} {y - 5}h14l-7 12z" fill="{color}"/>'
            else:
                ring = f'fill="#fff" stroke="{color}" stroke-width="2"'
                yield f'<circle cx="{x}" cy="{y}" r="5" {ring}/>'

    def _reads(self) -> Iterator[str]:
        reads = self.session.reads
        spots = {
            (read.lost, self._x(read), READS_TOP + row * READ_ROW_HEIGHT): read
            for read, row in zip(reads, scale.read_rows(reads, READ_ROWS), strict=True)
        }
        for (lost, x, y), read in sorted(spots.items(), key=lambda spot: spot[0]):
            r = round(scale.read_diameter(read) / 2)
            if lost:
                diamond = f"M{x} {y - r}l{r} {r}l-{r} {r}l-{r} -{r}z"
                yield f'<path d="{diamond}" fill="{scale.ALARM_COLOR}"/>'
            else:
                yield f'<circle cx="{x}" cy="{y}" r="{r}" fill="{scale.QUIET_COLOR}"/>'
