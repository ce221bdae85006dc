"""A session's timeline as SVG, for hosts that cannot run widgets."""

import html
from collections.abc import Iterator
from math import floor, log10

from algebench_widgets.sessions import Event, Session, counts, printable, reset_label, thin, tokens
from algebench_widgets.widgets import session_scale as scale

WIDTH, HEIGHT = 760, 420
LEFT, RIGHT, TOP, BOTTOM = 60, 730, 96, 290
READS_TOP, READ_ROW_HEIGHT, READ_ROWS = 308, 14, 4
LABEL_WIDTH = 92
INK, MUTED = "#1b2129", "#565f6b"

_LEGEND = (
    ("━ Total context", scale.TOTAL_COLOR),
    ("━ Cache read", scale.CACHE_COLOR),
    ("▼ Real fall", scale.ALARM_COLOR),
    ("○ Cache miss", scale.CACHE_COLOR),
    ("■ Compaction", scale.MARK_COLOR),
    ("● Read", MUTED),
    ("◆ Lost read", scale.ALARM_COLOR),
)


def session_svg(session: Session, axis: str) -> str:
    headline = _escaped(session.finding.headline)
    legend = "".join(f'<tspan dx="14" fill="{color}">{name}</tspan>' for name, color in _LEGEND)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="12" role="img">'
        f'<title>{headline}</title><rect width="100%" height="100%" fill="#fff"/>'
        f'<text x="16" y="28" font-size="17" font-weight="bold" fill="{INK}">{headline}</text>'
        f"{_text(16, 48, f'{session.name[:46]}: {counts(session)}', anchor='start')}"
        f"{''.join(_Chart(session, axis).shapes())}"
        f'<text x="{LEFT - 14}" y="{HEIGHT - 10}">{legend}</text></svg>'
    )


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
            if mark.kind != "full_cache_miss"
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
        for tick in _ticks(self.highest):
            yield f'<path d="M{LEFT} {self._y(tick)}H{RIGHT}" stroke="#e9ecf0"/>'
            yield _text(LEFT - 8, self._y(tick) + 4, tokens(tick), anchor="end")
        for tick in _ticks(self.end):
            yield _text(LEFT + (RIGHT - LEFT) * tick / self.end, HEIGHT - 50, f"{tick:,}")
        yield _text((LEFT + RIGHT) / 2, HEIGHT - 33, self.title)
        yield _text(LEFT - 8, READS_TOP + 4, "Reads", anchor="end")

    def _resets(self) -> Iterator[str]:
        labelled: dict[int, list[int]] = {TOP - 8: [], TOP - 24: []}
        drawn = set()
        for reset in sorted(self.session.resets, key=lambda each: each.kind != "real_fall"):
            x, y, color = self._x(reset), self._y(reset.after), scale.KIND_COLORS[reset.kind]
            if (x, y, color) in drawn:
                continue
            drawn.add((x, y, color))
            for row, taken in labelled.items():
                if all(abs(x - other) >= LABEL_WIDTH for other in taken):
                    taken.append(x)
                    yield f'<path d="M{x} {row + 4}V{y}" stroke="{color}" stroke-dasharray="2 3"/>'
                    yield _text(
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


def _ticks(end: float) -> range:
    power = 10 ** max(floor(log10(end / 6)), 0)
    step = next(power * factor for factor in (1, 2, 5, 10) if end / (power * factor) <= 6)
    return range(0, floor(end) + 1, step)


def _text(x: float, y: float, text: str, *, anchor: str = "middle", color: str = MUTED) -> str:
    return (
        f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}" fill="{color}">{_escaped(text)}</text>'
    )


def _escaped(text: str) -> str:
    return html.escape(printable(text))
