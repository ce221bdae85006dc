"""The CurveAnalysis widget."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import msgspec
import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.picture import heading_svg, to_svg
from algebench_widgets.figure.text import plain_maths, plain_prose
from algebench_widgets.files import PathLike
from algebench_widgets.lesson.plane import drawing
from algebench_widgets.lesson.plane.report import WordedCurveReport
from algebench_widgets.lesson.plane.state import CurveRequest, CurveState, pair_of
from algebench_widgets.quiz import Question, QuizState
from algebench_widgets.quiz.rounds import ROUND_SIZE
from algebench_widgets.saved.curve import load_curve, save_curve
from algebench_widgets.store import Store
from algebench_widgets.widgets.bound import Bound
from algebench_widgets.widgets.curve.payload import CurveContent, quiz_payload
from algebench_widgets.widgets.function.payload import Arranged
from algebench_widgets.widgets.page import page_request, to_json
from algebench_widgets.widgets.quiz.traits import (
    EXPORT_STOCK,
    QuizzedPage,
    fresh_start,
    state_trait,
)
from algebench_widgets.wording.plane.story import story_of

if TYPE_CHECKING:
    from plotly import graph_objects

Point = tuple[float | str, float | str]
# A curve has one view.
_VIEW = ""


def _trait(
    read: Callable[[CurveState], object],
    write: Callable[[CurveState, Any], CurveState] | None = None,
    help: str = "",
) -> Bound:
    return state_trait(read, write, help)  # type: ignore[arg-type]


def _rearranged(state: CurveState, sent: Arranged) -> CurveState:
    is_current = sent.edition == state.edition and _VIEW in sent.views
    return dataclasses.replace(state, arranged=sent.views[_VIEW]) if is_current else state


class CurveAnalysis(QuizzedPage):
    """A lesson page for an implicit, parametric or polar curve, or for a slope field.

    >>> CurveAnalysis("x^2 + y^2 = 25", at=(3, 4), rate=2)  # doctest: +SKIP
    >>> CurveAnalysis("(cos t, sin 2t) for t in [0, 2pi]")  # doctest: +SKIP
    >>> CurveAnalysis("r = 1 + cos θ")  # doctest: +SKIP
    >>> CurveAnalysis("y' = y (1 - y)", starts=[(0, 0.1)], step=0.5)  # doctest: +SKIP

    Parameters
    ----------
    expression
        Text, LaTeX, a SymPy equation, or a pair of coordinates.
    values
        Starting values for the other letters, which get sliders.
    window
        The ranges to show and to search, as ((left, right), (bottom, top)).
    at
        Where the point starts: (x, y) on an implicit curve, or else its t or θ, such as "pi/4".
    rate
        dx/dt at the point of an implicit curve. The page shows dy/dt, with its steps.
    starts, step
        For a slope field: the points to draw solutions through, and the step of Euler's method.
    title, mode, feedback, seed, timeout
        As for `FunctionAnalysis`.

    The traits `expression`, `values`, `at`, `rate`, `starts` and `step` follow the page and can be
    set, observed and linked. Bad input raises `InputError`.
    """

    _owner: Store[CurveState]
    _kind = traitlets.Unicode("curve").tag(sync=True)

    expression = _trait(lambda state: state.request.source, CurveState.edited, "The curve.")
    values = _trait(lambda state: dict(state.values), CurveState.with_values, "The sliders.")
    at = _trait(lambda state: state.at, CurveState.with_point, "The point, or its t or θ.")
    starts = _trait(lambda state: state.starts, CurveState.with_starts, "The solutions' points.")
    rate = _trait(
        lambda state: state.setting(drawing.RATES.id, drawing.RATE),
        CurveState.with_rate,
        "dx/dt, or None while related rates are off.",
    )
    step = _trait(
        lambda state: state.setting(drawing.EULER.id, drawing.STEP),
        CurveState.with_step,
        "The step of Euler's method, or None while that is off.",
    )

    _named = _trait(lambda state: state.named, CurveState.with_named).synced()
    _arranged = _trait(
        lambda state: Arranged(state.edition, {_VIEW: state.arranged}), _rearranged
    ).synced(from_json=lambda sent, _: msgspec.convert(sent, Arranged))
    _card = _trait(lambda state: state.card).synced()
    _content = _trait(
        lambda s: (s.request, s.report, s.window, s.first, s.edition, s.earlier is not None)
    ).synced(to_json=lambda parts, _: to_json(CurveContent.of(*parts)))
    _quiz = _trait(
        lambda state: (state.report, state.window, state.quiz.questions, state.quiz.exhausted)
    ).synced(to_json=lambda parts, _: to_json(quiz_payload(*parts)))

    def __init__(
        self,
        expression: Any,
        *,
        values: Mapping[Any, float] | None = None,
        window: Sequence[Any] | None = None,
        at: Point | float | str | None = None,
        rate: float | str | None = None,
        starts: Sequence[Point] | None = None,
        step: float | str | None = None,
        title: str | None = None,
        mode: str = "explore",
        feedback: str = "immediate",
        seed: int | str | None = None,
        timeout: float | None = None,
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        state = expression
        if not isinstance(state, CurveState):
            quiz = QuizState.of(mode, feedback, seed)
            state = CurveState.of(CurveRequest.of(expression, values, window, title, timeout), quiz)
            steps = (CurveState.with_point, CurveState.with_rate, CurveState.with_starts)
            for change, given in zip((*steps, CurveState.with_step), (at, rate, starts, step)):  # noqa: B905
                state = state if given is None else change(state, given)
            state = dataclasses.replace(state, first=state.named).refreshed()
        super().__init__(Store(state, self._publish), **keywords)

    @property
    def report(self) -> WordedCurveReport:
        """The analysis at the present `values`."""
        return WordedCurveReport(*msgspec.structs.astuple(self._caught_up().report))

    @property
    def questions(self) -> tuple[Question, ...]:
        """The quiz so far."""
        return self._owner.state.quiz.questions

    def slope_at(self, x: float | str, y: float | str) -> dict[str, Any] | None:
        """dy/dx at a point of the curve, with its "latex" and "approx". Text is taken exactly.

        >>> CurveAnalysis("x^2 + y^2 = 25").slope_at(3, 4)["approx"]  # doctest: +SKIP
        -0.75

        None where the tangent is vertical, or the rules give no one tangent, as at a crossing.
        A point that is not on the curve, to four figures, raises `InputError`.
        """
        slope = self._caught_up().spot(*pair_of("The point", (x, y))).slope
        return slope.to_dict() if slope else None

    def more_questions(self, n: int = ROUND_SIZE) -> tuple[Question, ...]:
        """Add up to `n` questions that have not been asked, and return them."""
        if not isinstance(n, int) or isinstance(n, bool) or n < 1:
            raise InputError(f"n must be a whole number from 1 up, not {n!r:.40}.")
        asked = len(self._caught_up().quiz.questions)
        self._owner.update(lambda s: s.with_quiz(s.quiz.with_more(s.question_source, n, ())))
        return self.questions[asked:]

    def undo(self) -> None:
        """Take back the last change of curve."""
        self._owner.update(CurveState.undone)

    def save(self, path: PathLike) -> Path:
        """Write the curve, its sliders, points and zoom, and the quiz so far to a JSON file."""
        return save_curve(path, self._caught_up())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Open a file written by `save`. Nothing in the file is run."""
        return cls(load_curve(path))

    def to_figure(self) -> "graph_objects.Figure":
        """The chart, as it stands on the page, as a plotly.py figure."""
        from algebench_widgets.figure.plotly_figure import to_plotly  # slow to import

        return to_plotly(*self._chart())

    def to_image(self, path: PathLike) -> Path:
        """Write the chart as it stands to a .svg, .png or .pdf file. Needs the `paper` extra."""
        from algebench_widgets.paper.chart import write_image

        return write_image(path, *self._chart())

    def _chart(self) -> tuple[str, Figure]:
        state = self._caught_up()
        return state.title, state.figure

    def _caught_up(self) -> CurveState:
        return self._owner.update(CurveState.caught_up)

    def _picture(self) -> dict[str, str]:
        state = self._caught_up()
        if state.quiz.curtain_down:
            return {"image/svg+xml": heading_svg("Predict the graph", f"${state.curve.latex()}$")}
        return {"image/svg+xml": to_svg(state.title, state.figure)}

    def _summary(self) -> str:
        state = self._caught_up()
        if state.quiz.curtain_down:
            return f"Predict the graph of {plain_maths(state.curve.latex())}"
        told = map(plain_prose, (state.title, story_of(state.report)))
        return "\n\n".join([*told, str(self.report)])

    def _exported_traits(self) -> dict[str, Any]:
        state = self._owner.update(CurveState.refreshed)
        asked = state.quiz.questions
        stock = state.quiz.generate(state.question_source, asked, EXPORT_STOCK)
        quiz = quiz_payload(state.report, state.window, (*asked, *stock))
        return super()._exported_traits() | fresh_start(quiz, len(asked))

    @traitlets.observe("_named")
    def _follow(self, _change: object) -> None:
        self._refresh_after_cell()

    @page_request
    def _refresh(self) -> None:
        self._owner.update(CurveState.refreshed)

    @page_request
    def _edit(self, expression: str) -> None:
        self.expression = expression

    @page_request
    def _undo(self) -> None:
        self.undo()

    @page_request
    def _request_round(self) -> str | None:
        return next((question.id for question in self.more_questions()), None)
