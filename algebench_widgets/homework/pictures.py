"""A question's pictures, as figures, and as bare outlines for a page that must hold no formula."""

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
from msgspec.structs import replace

from algebench_widgets.analysis import analyze
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import AnyLayer, PointsLayer, Style
from algebench_widgets.figure.programs import Floats
from algebench_widgets.figure.sampling import pieces
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.shapes import Caption, Marker, Polyline, Rule, Shape, Symbol
from algebench_widgets.formula import symbol_latex
from algebench_widgets.lesson.drawing import curve_dots
from algebench_widgets.quiz import Frame, Question
from algebench_widgets.quiz.drawing import QuestionDrawing, draw_questions
from algebench_widgets.quiz.kind import ANSWERED, SLID, WHOLE
from algebench_widgets.quiz.question import Dot
from algebench_widgets.records import Record
from algebench_widgets.saved.homework import Variant

# An outline's points are whole numbers, from 0 to this across the frame.
GRID = 1000
_TOLERANCE = 1.5


class Stroke(Record, frozen=True):
    """`points` holds x and y in turn, on the grid. A marker or a caption has one point."""

    kind: Literal["line", "shading", "marker", "caption"]
    style: Style
    points: tuple[int, ...]
    symbol: Symbol = "dot"
    text: str = ""


class Outline(Record, frozen=True):
    """What a figure looks like, and no more. Its programs would tell which graph is the key."""

    frame: Frame
    strokes: tuple[Stroke, ...]

    @classmethod
    def of(cls, figure: Figure) -> "Outline":
        strokes = (
            stroke
            for layer, shapes in figure.drawn()
            for shape in shapes
            for stroke in _strokes(shape, layer.style, figure)
        )
        return cls(Frame(figure.x.range, figure.y.range), tuple(strokes))


def posed_figure(variant: Variant, question: Question, *, answered: bool = False) -> Figure | None:
    """The picture that the question is about, if it has one. Some have one only once answered."""
    drawing = _drawing(variant, question)
    if not drawing or not drawing.posed or not question.frame:
        return None
    frame = (answered and question.reveal.frame) or question.frame
    figure = _figure(variant, question, frame, (*drawing.whole, *drawing.posed))
    if answered:
        return replace(figure, values=figure.values | {WHOLE: 1.0, ANSWERED: 1.0})
    return figure if any(shapes for _, shapes in figure.drawn()) else None


def option_figures(variant: Variant, question: Question) -> list[Figure]:
    drawing, frame = _drawing(variant, question), question.graph_frame
    if not drawing or not frame:
        return []
    dots = (
        [PointsLayer(dot.x, dot.y, "ring" if dot.look == "hollow" else "dot") for dot in each]
        for each in variant.graph_dots
    )
    curves = zip(drawing.options, dots, strict=True)
    return [_figure(variant, question, frame, [curve, *ends]) for curve, ends in curves]


def dots_of(question: Question, variable: str) -> Iterator[tuple[Dot, ...]]:
    """For each graph among the options. A quiz's page finds them from the formula instead."""
    for graph in question.graphs:
        assert question.graph_frame is not None
        values = {name: x for name, x in question.values.items() if name in graph.variables}
        window = question.graph_frame.x_range
        report = analyze(graph.text, variable, values=values, window=window)
        yield tuple(
            Dot(x, y, "hollow" if layer.symbol == "ring" else "solid")
            for layer in curve_dots(report, window)
            for x, y in dict.fromkeys(zip(*layer.columns.values(), strict=True))
        )


def _drawing(variant: Variant, question: Question) -> QuestionDrawing | None:
    if variant.curve is None:
        return None
    return draw_questions([question], variant.curve, variant.variable)[question.id]


def _figure(
    variant: Variant, question: Question, frame: Frame, layers: Iterable[AnyLayer]
) -> Figure:
    across = Scale(frame.x_range, f"${symbol_latex(variant.variable)}$")
    values = question.values | dict.fromkeys((WHOLE, ANSWERED, SLID), 0.0)
    return Figure(across, Scale(frame.y_range), tuple(layers), values)


def _strokes(shape: Shape, style: Style, figure: Figure) -> Iterator[Stroke]:
    def on_grid(xs: Iterable[float], ys: Iterable[float]) -> tuple[int, ...]:
        shares = np.column_stack([figure.x.share([*xs]), figure.y.share([*ys])])
        return tuple(_thinned(GRID * shares.clip(-2, 3)).round().astype(int).ravel().tolist())

    match shape:
        case Polyline(filled=filled):
            for piece in pieces(shape):
                yield Stroke("shading" if filled else "line", style, on_grid(piece.xs, piece.ys))
        case Rule(axis, at, to, label):
            near, far = (figure.y if axis == "x" else figure.x).range
            fixed, along = [at, at], [near, far]
            if to is not None:
                fixed, along = [at, at, to, to], [near, far, far, near]
            points = on_grid(fixed, along) if axis == "x" else on_grid(along, fixed)
            yield Stroke("line" if to is None else "shading", style, points)
            if label:
                yield Stroke("caption", style, points[2:4], text=label)
        case Marker(x, y, symbol):
            yield Stroke("marker", style, on_grid([x], [y]), symbol)
        case Caption(x, y, text):
            yield Stroke("caption", style, on_grid([x], [y]), text=text)


def _thinned(points: Floats) -> Floats:
    """Douglas and Peucker's: keep the point farthest from each chord, until none is far."""
    kept, chords = {0, len(points) - 1}, [(0, len(points) - 1)]
    while chords:
        first, last = chords.pop()
        chord, offsets = points[last] - points[first], points[first : last + 1] - points[first]
        along = (offsets @ chord / max(chord @ chord, 1e-9)).clip(0, 1)
        distances = np.hypot(*(offsets - np.outer(along, chord)).T)
        if distances.max() > _TOLERANCE:
            kept.add(farthest := first + int(distances.argmax()))
            chords += [(first, farthest), (farthest, last)]
    return points[sorted(kept)]
