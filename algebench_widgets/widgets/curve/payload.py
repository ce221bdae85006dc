"""What CurveAnalysis sends to its page."""

from msgspec.structs import replace

from algebench_widgets.cas.plane.report import CurveReport, Range, Window
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import PointsLayer, Style
from algebench_widgets.formula import drawable, symbol_latex
from algebench_widgets.formula.plane import SlopeField
from algebench_widgets.formula.plane.curve import CurveKind, Path, kind_of, rate_latex
from algebench_widgets.lesson.lesson import Variable
from algebench_widgets.lesson.plane import drawing, framing
from algebench_widgets.lesson.plane.card import sketches_of
from algebench_widgets.lesson.plane.state import CurveRequest
from algebench_widgets.lesson.tools.tool import Sketch
from algebench_widgets.quiz import Frame, Question
from algebench_widgets.quiz.drawing import QuestionDrawing
from algebench_widgets.quiz.kind import WHOLE
from algebench_widgets.records import Record
from algebench_widgets.widgets.quiz.traits import QuizPayload
from algebench_widgets.wording.plane.sections import CurveSection, describe_curve
from algebench_widgets.wording.plane.spot import time_of
from algebench_widgets.wording.plane.story import story_of, title_of


class CurveContent(Record, frozen=True):
    """The lesson at `figure.values`. The page starts afresh whenever `edition` changes."""

    edition: int
    can_undo: bool
    kind: CurveKind
    source: str
    latex: str
    title: str
    story: str
    figure: Figure
    # Enough of x to show the curve, for a screen that is not as wide as the window.
    narrow: Range | None
    # A polar curve's r against θ.
    side: Figure | None
    sections: tuple[CurveSection, ...]
    sketches: tuple[Sketch, ...]
    # The sliders, with a path's own variable first, and where everything began.
    sliders: tuple[Variable, ...]
    first: dict[str, float]
    over: Range | None
    # The points, or a path's times, that a drag snaps to.
    stops: tuple[tuple[float, ...], ...]
    # LaTeX for the rate that is given, of two that are related.
    rate_latex: str

    @classmethod
    def of(
        cls,
        request: CurveRequest,
        report: CurveReport,
        window: Window,
        first: dict[str, float],
        edition: int,
        can_undo: bool,
    ) -> "CurveContent":
        curve = report.curve
        own = curve.variables if isinstance(curve, Path) else ()
        return cls(
            edition=edition,
            can_undo=can_undo,
            kind=kind_of(curve),
            source=request.source,
            latex=curve.latex(),
            title=request.title or title_of(report),
            story=story_of(report),
            figure=drawing.figure_of(report, window),
            narrow=None if request.window else framing.narrowed(report, window),
            side=drawing.side_figure(report),
            sections=describe_curve(report),
            sketches=sketches_of(curve),
            sliders=tuple(
                Variable(n, symbol_latex(n), "", False) for n in (*own, *curve.parameters)
            ),
            first=first,
            over=framing.range_of(report) if own else None,
            stops=tuple(
                (point.t.approx,) if point.t else (point.x.approx, point.y.approx)
                for point in framing.special_points(report)
            ),
            rate_latex=rate_latex(curve.axes[0], time_of(curve)),
        )


def quiz_payload(
    report: CurveReport, window: Window, questions: tuple[Question, ...], exhausted: bool = False
) -> QuizPayload:
    curve = report.curve
    whole = tuple(replace(layer, when=WHOLE) for layer in drawing.shape_layers(report))

    def drawn(question: Question) -> QuestionDrawing:
        dots = tuple(
            PointsLayer(dot.x, dot.y, "ring" if dot.look == "hollow" else "dot", style=Style(1))
            for dot in question.reveal.dots
        )
        return QuestionDrawing(whole, (), dots, (), ())

    return QuizPayload(
        heading=curve.latex(),
        curve=drawable(curve.trees[0]),
        variable=curve.axes[0],
        variable_latex=symbol_latex(curve.axes[0]),
        frame=Frame(*window),
        questions=questions,
        drawings={question.id: drawn(question) for question in questions},
        exhausted=exhausted,
        equal=not isinstance(curve, SlopeField),
    )
