"""A lesson's view as SVG, for hosts that cannot run widgets."""

import math
import textwrap
from collections.abc import Iterator
from itertools import groupby

from algebench_widgets.figure import svg
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.lesson.drawing import Drawing, Guide, Stroke

WIDTH, HEIGHT = 720, 470
LEFT, RIGHT, TOP, BOTTOM = 72, 700, 92, 392
DASHED = 'stroke-dasharray="6 4"'


def heading_svg(title: str, caption: str) -> str:
    """Words alone: for a lesson with no curve, or one whose curve is still to be predicted."""
    return svg.document(WIDTH, 72, plain_prose(title), _heading(title, caption))


def lesson_svg(title: str, drawing: Drawing) -> str:
    body = _heading(title, drawing.caption) + "".join(_Chart(drawing).shapes())
    return svg.document(WIDTH, HEIGHT, plain_prose(title), body)


def _heading(title: str, caption: str) -> str:
    return svg.text(
        20, 30, _shortened(title, 70), anchor="start", color=svg.INK, size=17
    ) + svg.text(20, 54, _shortened(caption, 90), anchor="start", color=svg.INK, size=14)


def _shortened(prose: str, width: int) -> str:
    return textwrap.shorten(plain_prose(prose), width, placeholder="…")


def _number(value: float) -> str:
    return f"{value:.8g}".replace("-", "−")


class _Chart:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing = drawing
        self.view = drawing.view

    def shapes(self) -> Iterator[str]:
        yield from self._axes()
        # An inner <svg> clips to the frame, and needs no id that another picture might share.
        frame = (LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP)
        yield '<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">'.format(
            *frame
        )
        yield f'<path d="M{self._x(0)} {TOP}V{BOTTOM}M{LEFT} {self._y(0)}H{RIGHT}" '
        yield f'stroke="{svg.AXIS}"/>'
        for row, guide in enumerate(self.drawing.guides):
            yield self._guide(guide, row)
        for index, stroke in reversed(list(enumerate(self.drawing.strokes))):
            pen = f'stroke-width="1.5" {DASHED}' if index else 'stroke-width="2.5"'
            yield f'<path d="{self._path(stroke)}" fill="none" stroke="{svg.SERIES[index]}" {pen}/>'
        yield "</svg>"
        for dot in self.drawing.dots:
            color = svg.SERIES[0]
            paint = f'fill="{color if dot.filled else "#fff"}" stroke="{color}" stroke-width="2"'
            yield f'<circle cx="{self._x(dot.x)}" cy="{self._y(dot.y)}" r="4.5" {paint}/>'
        yield from self._legend()

    def _x(self, x: float) -> float:
        return _placed(x, self.view.x_range, LEFT, RIGHT)

    def _y(self, y: float) -> float:
        return _placed(y, self.view.y_range, BOTTOM, TOP)

    def _axes(self) -> Iterator[str]:
        for x in svg.ticks(*self.view.x_range):
            yield f'<path d="M{self._x(x)} {TOP}V{BOTTOM}" stroke="{svg.GRID}"/>'
            yield svg.text(self._x(x), BOTTOM + 18, _number(x))
        for y in svg.ticks(*self.view.y_range):
            yield f'<path d="M{LEFT} {self._y(y)}H{RIGHT}" stroke="{svg.GRID}"/>'
            yield svg.text(LEFT - 8, self._y(y) + 4, _number(y), anchor="end")
        yield svg.text((LEFT + RIGHT) / 2, BOTTOM + 38, _shortened(self.view.x_label, 80), size=14)
        yield svg.text(LEFT, TOP - 10, _shortened(self.view.y_label, 80), anchor="start", size=14)

    def _path(self, stroke: Stroke) -> str:
        points = zip(stroke.xs.tolist(), stroke.ys.tolist(), strict=True)
        return "".join(
            "M" + " ".join(f"{self._x(x):g} {self._y(y):g}" for x, y in piece)
            for lifted, piece in groupby(points, key=lambda point: math.isnan(point[1]))
            if not lifted
        )

    def _guide(self, guide: Guide, row: int) -> str:
        label, pen = _shortened(guide.label, 40), f'stroke="{svg.AXIS}" {DASHED}'
        if guide.kind == "hline":
            y = self._y(guide.at)
            line = f'<path d="M{LEFT} {y}H{RIGHT}" {pen}/>'
            return line + svg.text(RIGHT - 4, y - 6, label, anchor="end")
        x, to = self._x(guide.at), self._x(guide.to)
        pen = f'fill="{svg.AXIS}" opacity="0.15"' if guide.kind == "band" else pen
        outline = f"H{to}V{TOP}z" if guide.kind == "band" else ""
        shape = f'<path d="M{x} {TOP}V{BOTTOM}{outline}" {pen}/>'
        return shape + svg.text(min(x, to) + 6, TOP + 16 * (row + 1), label, anchor="start")

    def _legend(self) -> Iterator[str]:
        for index, stroke in enumerate(self.drawing.strokes[1:], start=1):
            x, words = LEFT + 210 * (index - 1), f"╌ {_shortened(stroke.label, 30)}"
            yield svg.text(x, HEIGHT - 14, words, anchor="start", color=svg.SERIES[index])


def _placed(value: float, bounds: tuple[float, float], start: int, end: int) -> float:
    share = (value - bounds[0]) / (bounds[1] - bounds[0])
    return round(start + (end - start) * min(max(share, -20), 20), 1)
