"""What FunctionAnalysis and Quiz share: the traits and requests of the quiz and the tutor."""

import dataclasses
import hashlib
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from algebench_widgets.formula import Drawable, drawable, symbol_latex
from algebench_widgets.lesson import BuiltLesson
from algebench_widgets.lesson.build import questions_on
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.llm.author import ModelStatus
from algebench_widgets.llm.tutor import ChartState, Topic
from algebench_widgets.open_lesson import OpenLesson
from algebench_widgets.quiz import Attempt, Frame, Question
from algebench_widgets.quiz.drawing import QuestionDrawing, draw_questions
from algebench_widgets.records import Record
from algebench_widgets.widgets.bound import Bound, BoundPage
from algebench_widgets.widgets.page import page_request, to_json

EXPORT_STOCK = 40

Action = Literal["cancel", "accept", "dismiss", "retry", "stop", "clear"]


class QuizPayload(Record, frozen=True):
    """All that the quiz's pages read. It holds nothing of the lesson but the formula."""

    heading: str
    curve: Drawable
    variable: str
    variable_latex: str
    frame: Frame
    questions: tuple[Question, ...]
    drawings: dict[str, QuestionDrawing]
    exhausted: bool = False
    # For an export: the rounds that More… draws on, and a name to keep the answers under.
    stock: tuple[Question, ...] = ()
    fingerprint: str = ""
    # A unit is as long on both axes.
    equal: bool = False
    # For the axes' titles, in a lesson with units.
    height_latex: str = ""
    x_unit: str = ""
    y_unit: str = ""

    @classmethod
    def of(
        cls, built: BuiltLesson, questions: tuple[Question, ...], exhausted: bool = False
    ) -> "QuizPayload":
        subject = questions_on(built).subject
        curve = drawable(subject.tree)
        return cls(
            heading=subject.heading,
            curve=curve,
            variable=subject.variable,
            variable_latex=subject.x,
            frame=subject.frame,
            questions=questions,
            drawings=draw_questions(questions, curve, subject.variable),
            exhausted=exhausted,
            height_latex=symbol_latex(built.formula.height_name),
            x_unit=built.formula.x_unit.text,
            y_unit=built.formula.y_unit.text,
        )


def state_trait(
    read: Callable[[LessonState], object],
    write: Callable[[LessonState, Any], LessonState] | None = None,
    help: str = "",
) -> Bound:
    """A trait that shows a part of the lesson's state. Setting it commits `write(state, value)`."""

    def commit(lesson: OpenLesson, value: object) -> None:
        lesson.update(lambda state: write(state, value) if write else state)

    return Bound(lambda lesson: read(lesson.state), commit if write else None, help)


def fresh_start(quiz: QuizPayload, asked: int) -> dict[str, Any]:
    """The quiz's traits for an export. The questions beyond those `asked` are stock for More…."""
    quiz = replace(quiz, questions=quiz.questions[:asked], stock=quiz.questions[asked:])
    fingerprint = hashlib.sha256(msgspec.json.encode(quiz)).hexdigest()[:16]
    payload = to_json(replace(quiz, fingerprint=fingerprint))
    return {"_quiz": payload, "_attempts": [], "_hinted": [], "_revealed": False}


class QuizzedPage(BoundPage):
    """A page with a quiz. Its owner's state has `quiz`, `with_quiz` and `with_mode`."""

    mode = state_trait(
        lambda state: state.quiz.mode,
        lambda state, mode: state.with_mode(mode),
        help='"explore", or "predict" to hide the curve until the first round is answered.',
    ).synced()
    feedback = state_trait(
        lambda state: state.quiz.feedback,
        lambda state, feedback: state.with_quiz(state.quiz.with_feedback(feedback)),
        help='"immediate", or "end" to withhold verdicts until the round is answered.',
    ).synced()
    answers = state_trait(
        lambda state: state.quiz.answers,
        help="One record for each answer so far, ready for pandas.DataFrame.",
    )

    _attempts = state_trait(
        lambda state: state.quiz.attempts,
        lambda state, attempts: state.with_quiz(state.quiz.with_attempts(attempts)),
    ).synced(from_json=lambda data, _: msgspec.convert(data, tuple[Attempt, ...]))
    _hinted = state_trait(
        lambda state: state.quiz.hinted,
        lambda state, ids: state.with_quiz(state.quiz.with_hinted(ids)),
    ).synced()
    _revealed = state_trait(
        lambda state: state.quiz.revealed,
        lambda state, revealed: state.with_quiz(replace(state.quiz, revealed=bool(revealed))),
    ).synced()


class LessonPage(QuizzedPage):
    """A page of an open lesson."""

    _owner: OpenLesson

    _is_working = Bound(lambda lesson: lesson.is_working).synced()
    _quiz = state_trait(
        lambda state: (state.opening, state.quiz.questions, state.quiz.exhausted)
    ).synced(to_json=lambda parts, _: to_json(QuizPayload.of(*parts)))
    _touched = state_trait(
        lambda state: state.touched,
        lambda state, touched: dataclasses.replace(state, touched=bool(touched)),
    ).synced()

    _model_status = Bound(lambda lesson: lesson.author.status).synced()
    _conversation = Bound(lambda lesson: lesson.tutor.conversation.exchanges).synced()
    # A trait of its own, so that each chunk of a reply sends little.
    _draft = Bound(lambda lesson: lesson.tutor.conversation.draft).synced()

    def __init__(self, lesson: OpenLesson, **traits: Any) -> None:
        super().__init__(lesson, **traits)
        lesson.listeners.append(self._publish)
        self._publish()

    def more_questions(self, n: int = 4) -> tuple[Question, ...]:
        """Add up to `n` questions that have not been asked, and return them.

        >>> [question.prompt for question in fa.more_questions(2)]  # doctest: +SKIP

        They are set at the current slider values. Fewer come back when few are left.
        """
        return self._owner.more_questions(n)

    def close(self) -> None:
        """Remove the widget from the notebook. A lesson's last page drops any call to a model."""
        if self.comm is not None:
            self._owner.listeners.remove(self._publish)
            if not self._owner.listeners:
                self._owner.cancel()
        super().close()

    def _exported_traits(self) -> dict[str, Any]:
        """A fresh start, with a stock of questions for More…, and nobody's conversation."""
        state = self._owner.update(LessonState.caught_up)
        asked = state.explained(state.quiz.questions)
        stock = state.explained(state.quiz.generate(state.question_source, asked, EXPORT_STOCK))
        quiz = QuizPayload.of(state.opening, (*asked, *stock))
        return super()._exported_traits() | {
            **fresh_start(quiz, len(asked)),
            "_model_status": to_json(ModelStatus()),
            "_conversation": [],
            "_draft": "",
        }

    @page_request
    def _explain(self) -> None:
        self._owner.update(LessonState.with_questions_explained)

    @page_request
    def _request_round(self) -> Future[str | None]:
        return self._owner.request_round()

    @page_request
    def _ask_tutor(
        self,
        message: str,
        topic: object,
        values: object = None,
        chart: object = None,
        on_page: str = "",
    ) -> None:
        self._owner.tutor.ask(
            message,
            msgspec.convert(topic, Topic),
            on_page=on_page,
            values=msgspec.convert(values or {}, dict[str, float]),
            chart=msgspec.convert(chart, ChartState | None),
            in_background=True,
        )

    @page_request
    def _model_action(self, action: Action) -> None:
        author, tutor = self._owner.author, self._owner.tutor
        {
            "cancel": author.cancel,
            "accept": author.accept,
            "dismiss": author.dismiss,
            "retry": author.propose,
            "stop": tutor.stop,
            "clear": tutor.clear,
        }[action]()
