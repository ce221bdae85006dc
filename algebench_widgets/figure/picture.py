"""A figure as SVG, for hosts that cannot run widgets."""

import textwrap
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from algebench_widgets.figure import svg
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.labels import CHARACTER_EMS, Label, beads, caption
from algebench_widgets.figure.layers import (
    CurveLayer,
    FieldLayer,
    LabelLayer,
    PathLayer,
    PointsLayer,
    Style,
)
from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.sampling import pieces
from algebench_widgets.figure.shapes import SHADE, Caption, Marker, Polyline, Rule, Symbol
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.notation.decimals import decimal

WIDTH, HEIGHT = 720, 410
_HALF_DIGIT = 4
LEFT, RIGHT, TOP, BOTTOM = 72, 700, 32, 332
HEADING = 60
KEYS_IN_A_ROW, ROW_HEIGHT = 3, 18

_CIRCLE = "m-4.5 0a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0 -9 0"
_SYMBOLS: dict[Symbol, str] = {
    "dot": _CIRCLE,
    "ring": _CIRCLE,
    "speck": "m-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0 -3 0",
    "square": "m-3.5 -3.5h7v7h-7z",
    "up": "m0 -5l4.5 8h-9z",
    "down": "m0 5l4.5 -8h-9z",
    "diamond": "m0 -4.5l4.5 4.5l-4.5 4.5l-4.5 -4.5z",
    "cross": "m-5 -5l10 10m0 -10l-10 10",
}


class Still(NamedTuple):
    """SVG elements, and the words apart from them, since paper/ typesets those."""

    width: int
    height: int
    shapes: str
    labels: list[Label]


def heading_svg(title: str, formula: str) -> str:
    """Words alone: for a lesson with no curve, or one whose curve is still to be predicted."""
    return svg.document(WIDTH, HEADING + 12, plain_prose(title), _heading(title, formula))


def to_svg(title: str, figure: Figure) -> str:
    still = still_of(figure)
    chart = f'<g transform="translate(0 {HEADING})">{still.shapes}{_written(still.labels)}</g>'
    body = _heading(title, figure.caption) + chart
    return svg.document(WIDTH, HEADING + still.height, plain_prose(title), body)


def still_of(figure: Figure) -> Still:
    picture = _Picture(figure.fitted(RIGHT - LEFT, BOTTOM - TOP))
    more_rows = max(0, len(picture.keys) - 1) // KEYS_IN_A_ROW
    shapes = "".join(picture.elements())
    return Still(WIDTH, HEIGHT + ROW_HEIGHT * more_rows, shapes, picture.labels)


def _heading(title: str, formula: str) -> str:
    lines = ((30, title, 17), (54, formula, 14))
    return _written(
        Label(20, y, prose, WIDTH - 40, "start", svg.INK, size) for y, prose, size in lines
    )


def _written(labels: Iterable[Label]) -> str:
    return "".join(
        svg.text(x, y, _shortened(prose, room / size), anchor=anchor, color=color, size=size)
        for x, y, prose, room, anchor, color, size in labels
    )


def _shortened(prose: str, ems: float) -> str:
    return textwrap.shorten(plain_prose(prose), round(ems / CHARACTER_EMS), placeholder="…")


def _path(outline: str, style: Style, *, filled: bool = False) -> str:
    color = svg.paint(style.color)
    if filled:
        return f'<path d="{outline}z" fill="{color}" opacity="{SHADE * style.opacity:g}"/>'
    pen = f'stroke="{color}" stroke-width="{style.width:g}"'
    if style.dashes:
        pen += f' stroke-dasharray="{" ".join(f"{dash:g}" for dash in style.dashes)}"'
    return f'<path d="{outline}" fill="none" {pen} opacity="{style.opacity:g}"/>'


def _symbol(x: float, y: float, symbol: Symbol, style: Style) -> str:
    color = svg.paint(style.color)
    paint = f'fill="{"#fff" if symbol == "ring" else color}" stroke="{color}" stroke-width="2"'
    return f'<path d="M{x:g} {y:g}{_SYMBOLS[symbol]}" {paint} opacity="{style.opacity:g}"/>'


def _clearing(label: Label) -> str:
    """A field's marks are everywhere, so no caption could stand clear of them."""
    left, top, right, bottom = label.box
    return f'<path d="M{left:g} {top - 2:g}H{right:g}V{bottom:g}H{left:g}z" fill="#fff"/>'


def _is_of_crowd(shape: Marker | Caption, style: Style) -> bool:
    """Data so many that they are drawn faint. They go under the lines, which they would hide."""
    return isinstance(shape, Marker) and shape.symbol == "speck" and style.opacity < 1


class _Picture:
    def __init__(self, figure: Figure) -> None:
        self.figure = figure
        drawn = [(layer, shapes) for layer, shapes in figure.drawn() if shapes]
        placed = [(shape, layer) for layer, shapes in drawn for shape in shapes]
        self.shapes = [(s, each.style) for s, each in placed if not isinstance(each, FieldLayer)]
        self.field = [
            (shape, layer.style)
            for shape, layer in placed
            if isinstance(layer, FieldLayer) and isinstance(shape, Polyline)
        ]
        named = (CurveLayer, PathLayer, PointsLayer)
        keys = [layer for layer, _ in drawn if layer.label and isinstance(layer, named)]
        self.keys = keys if len(keys) > 1 else []
        self.labels: list[Label] = []
        coloured = (each for each, _ in drawn if isinstance(each, LabelLayer) and each.coloured)
        self.inks = {each.label: svg.paint(each.style.color) for each in coloured}

    def elements(self) -> Iterator[str]:
        yield from self._axes()
        # An inner <svg> clips to the frame, and needs no id that another picture might share.
        frame = (LEFT, TOP, RIGHT - LEFT, BOTTOM - TOP)
        yield '<svg x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}">'.format(
            *frame
        )
        yield f'<path d="M{self._x(0)} {TOP}V{BOTTOM}M{LEFT} {self._y(0)}H{RIGHT}" '
        yield f'stroke="{svg.AXIS}"/>'
        rules = [(shape, style) for shape, style in self.shapes if isinstance(shape, Rule)]
        first = len(self.labels)
        ruled = [self._rule(rule, style, row) for row, (rule, style) in enumerate(rules)]
        if self.field:
            yield from (_path(self._outline(marks), style) for marks, style in self.field)
            yield from map(_clearing, self.labels[first:])
        yield from ruled
        for shape, style in self.shapes:
            if isinstance(shape, Marker) and _is_of_crowd(shape, style):
                yield self._point(shape, style)
        for filled in (True, False):
            for shape, style in reversed(self.shapes):
                if isinstance(shape, Polyline) and shape.filled == filled:
                    yield _path(self._outline(shape), style, filled=filled)
        yield "</svg>"
        for shape, style in self.shapes:
            if isinstance(shape, Marker | Caption) and not _is_of_crowd(shape, style):
                yield self._point(shape, style)
        yield from self._legend()

    def _x(self, xs: ArrayLike) -> Floats:
        return _placed(self.figure.x.share(xs), LEFT, RIGHT)

    def _y(self, ys: ArrayLike) -> Floats:
        return _placed(self.figure.y.share(ys), BOTTOM, TOP)

    def _axes(self) -> Iterator[str]:
        across, up = self.figure.x, self.figure.y
        grid = svg.GRID if self.figure.has_square_grid else "none"
        for x in across.ticks():
            yield f'<path d="M{self._x(x)} {TOP}V{BOTTOM}" stroke="{grid}"/>'
            text = decimal(x, 8)
            place = min(float(self._x(x)), WIDTH - _HALF_DIGIT * len(text))
            self.labels.append(Label(place, BOTTOM + 18, text, 120))
        for y in up.ticks():
            yield f'<path d="M{LEFT} {self._y(y)}H{RIGHT}" stroke="{grid}"/>'
            self.labels.append(Label(LEFT - 8, float(self._y(y)) + 4, decimal(y, 8), 120, "end"))
        room = RIGHT - LEFT
        self.labels.append(Label((LEFT + RIGHT) / 2, BOTTOM + 38, across.label, room, size=14))
        self.labels.append(Label(LEFT, TOP - 10, up.label, room, "start", size=14))

    def _outline(self, line: Polyline) -> str:
        def moves(piece: Polyline) -> str:
            xs, ys = self._x(piece.xs), self._y(piece.ys)
            # Most of a shading's points lie along a level edge, where they add nothing.
            needed = ~np.pad((ys[:-2] == ys[1:-1]) & (ys[1:-1] == ys[2:]) & line.filled, 1)[
                : ys.size
            ]
            return "M" + " ".join(map("{:g} {:g}".format, xs[needed], ys[needed]))

        return "".join(map(moves, pieces(line)))

    def _rule(self, rule: Rule, style: Style, row: int) -> str:
        if rule.axis == "y":
            y = float(self._y(rule.at))
            self._caption(RIGHT, y, rule.label)
            return _path(f"M{LEFT} {y}H{RIGHT}", style)
        x = float(self._x(rule.at))
        band = "" if rule.to is None else f"H{self._x(rule.to)}V{TOP}"
        self._caption(x, TOP + 8 + 16 * (row + 1), rule.label)
        return _path(f"M{x} {TOP}V{BOTTOM}{band}", style, filled=bool(band))

    def _caption(self, x: float, y: float, prose: str) -> None:
        if prose and LEFT <= x <= RIGHT and TOP <= y <= BOTTOM:
            taken = [label.box for label in self.labels]
            label = caption(x, y, prose, (LEFT, TOP, RIGHT, BOTTOM), self._ink, taken)
            self.labels.append(label._replace(color=self.inks.get(prose, label.color)))

    @cached_property
    def _ink(self) -> Floats:
        lines = (shape for shape, _ in self.shapes if isinstance(shape, Polyline))
        return beads(
            (self._x(piece.xs), np.clip(self._y(piece.ys), 0, HEIGHT))
            for line in lines
            if not line.filled
            for piece in pieces(line)
        )

    def _point(self, shape: Marker | Caption, style: Style) -> str:
        x, y = float(self._x(shape.x)), float(self._y(shape.y))
        if not (LEFT <= x <= RIGHT and TOP <= y <= BOTTOM):
            return ""
        if isinstance(shape, Marker):
            return _symbol(x, y, shape.symbol, style)
        self._caption(x, y, shape.text)
        return ""

    def _legend(self) -> Iterator[str]:
        for index, layer in enumerate(self.keys):
            row, column = divmod(index, KEYS_IN_A_ROW)
            x, y = LEFT + 210 * column, HEIGHT - 18 + ROW_HEIGHT * row
            if isinstance(layer, PointsLayer):
                yield _symbol(x + 12, y, layer.symbol, layer.style)
            else:
                yield _path(f"M{x} {y}h24", layer.style)
            self.labels.append(Label(x + 30, y + 4, layer.label, 176, "start"))


def _placed(shares: Floats, start: int, end: int) -> Floats:
    # Far enough out that a steep segment keeps its direction across the frame.
    return np.round(start + (end - start) * np.clip(shares, -1e4, 1e4), 1)
