"""What a question puts on the quiz's axes, as layers. They are drawn at the question's values."""

from collections.abc import Iterable, Iterator

from algebench_widgets.figure.layers import (
    GUIDE,
    AnyLayer,
    CurveLayer,
    LineLayer,
    PointsLayer,
    Style,
)
from algebench_widgets.figure.programs import put
from algebench_widgets.figure.shapes import Symbol
from algebench_widgets.formula import Drawable, Program
from algebench_widgets.quiz.kind import SLID, WHOLE
from algebench_widgets.quiz.kinds import kind_named
from algebench_widgets.quiz.question import Question, Range
from algebench_widgets.records import Record

_CURVE, _COMPANION = Style(0, 2.5), Style(2, 2.5, (7, 4))
# Not dashed, or it would be taken for an asymptote.
_EDGE = Style(2, 1.25)


class QuestionDrawing(Record, frozen=True):
    # The curve, while it may be seen whole.
    whole: tuple[AnyLayer, ...]
    # The kind's own layers, drawn from the start.
    posed: tuple[AnyLayer, ...]
    # What the answer discloses: for the rest of the round, and only beside this question.
    lasting: tuple[AnyLayer, ...]
    passing: tuple[AnyLayer, ...]
    # A small graph for each option.
    options: tuple[CurveLayer, ...]


def draw_questions(
    questions: Iterable[Question], curve: Drawable, variable: str
) -> dict[str, QuestionDrawing]:
    """By the questions' ids."""
    return {question.id: _draw(question, curve.program, variable) for question in questions}


def _draw(question: Question, f: Program, variable: str) -> QuestionDrawing:
    def curve(y: Program, over: Range | None = None, when: Program = 1) -> CurveLayer:
        return CurveLayer(y, variable, over, id="curve", style=_CURVE, when=when)

    reveal = question.reveal
    lasting: list[AnyLayer] = [
        *(curve(f, stretch) for stretch in reveal.stretches),
        *(LineLayer(x=x, style=GUIDE) for x in reveal.walls),
        *(LineLayer(y=y, style=GUIDE) for y in reveal.levels),
    ]
    passing: list[AnyLayer] = [LineLayer(x=x, style=_EDGE) for x in reveal.edges]
    # Where a slide or a transform put a dot, it means nothing beside a later question.
    (passing if reveal.slide or reveal.companion else lasting).extend(_dots(question))
    if other := reveal.companion:
        y, over = other.curve.program, other.stretch
        passing.append(CurveLayer(y, variable, over, dots=False, style=_COMPANION))
    if reveal.slide:
        moved = put(f, {reveal.slide.parameter: SLID})
        passing += [curve(moved, stretch, ["not", WHOLE]) for stretch in reveal.stretches]
        passing.append(curve(moved, when=WHOLE))
    options = tuple(curve(graph.program) for graph in question.graphs)
    kind = kind_named(question.kind) if question.source == "rules" else None
    posed = tuple(kind.layers(question, curve(f))) if kind and kind.layers else ()
    return QuestionDrawing((curve(f, when=WHOLE),), posed, tuple(lasting), tuple(passing), options)


def _dots(question: Question) -> Iterator[PointsLayer]:
    arrived: Program = 1
    if slide := question.reveal.slide:
        # A slide's new dot is on the curve only once the slider has got there.
        near = abs(slide.to - question.values[slide.parameter]) / 200
        arrived = ["le", ["abs", ["sub", SLID, slide.to]], near]
    for dot in question.reveal.dots:
        if dot.look == "former":
            yield PointsLayer(dot.x, dot.y, id="former", style=Style(opacity=0.45))
        else:
            symbol: Symbol = "ring" if dot.look == "hollow" else "dot"
            yield PointsLayer(dot.x, dot.y, symbol, id=dot.look, when=arrived)
