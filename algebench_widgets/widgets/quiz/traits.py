"""What FunctionAnalysis and Quiz share: the quiz's traits, and the page's requests."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import Any

import msgspec
import traitlets

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.formula.tree import Drawable
from algebench_widgets.quiz import Attempt, Frame, Marked, Question, mark_typed
from algebench_widgets.records import Record
from algebench_widgets.widgets.page import Page, page_request, to_json


class QuizPayload(Record, frozen=True):
    """All that the quiz's pages read. It holds nothing of the lesson but the formula."""

    heading: str
    curve: Drawable
    variable: str
    variable_latex: str
    frame: Frame
    questions: tuple[Question, ...]
    exhausted: bool = False
    # For an export: the rounds that More… draws on, and a name to keep the answers under.
    stock: tuple[Question, ...] = ()
    fingerprint: str = ""


class Choice(traitlets.Unicode[str, str | bytes]):
    """One of a few words. Any other is refused by name."""

    def __init__(self, *words: str, help: str) -> None:
        super().__init__(words[0], help=help)
        self.words = words

    def validate(self, obj: Any, value: Any) -> str:
        if value not in self.words:
            raise UnknownNameError.among(str(self.name), value, self.words)
        return str(value)


def _read_attempts(data: object, _widget: object) -> tuple[Attempt, ...]:
    return msgspec.convert(data, tuple[Attempt, ...])


class QuizTraits(Page):
    mode = Choice(
        "explore", "predict", help='"predict" hides the curve until the first round is answered.'
    ).tag(sync=True)
    feedback = Choice(
        "immediate", "end", help='"end" withholds verdicts until the round is answered.'
    ).tag(sync=True)
    answers: "traitlets.List[dict[str, Any]]" = traitlets.List(
        read_only=True, help="One record for each answer so far, ready for pandas.DataFrame."
    )

    _quiz = traitlets.Instance(QuizPayload, allow_none=True).tag(sync=True, to_json=to_json)
    _attempts = traitlets.Tuple().tag(sync=True, to_json=to_json, from_json=_read_attempts)
    _revealed = traitlets.Bool(False).tag(sync=True)

    def more_questions(self, n: int = 4) -> Sequence[Question]:
        raise NotImplementedError

    @property
    def _questions(self) -> tuple[Question, ...]:
        return self._quiz.questions if self._quiz else ()

    @property
    def _curtain_down(self) -> bool:
        """Whether anything but the formula would be a spoiler."""
        return self.mode == "predict" and not self._revealed and bool(self._questions)

    @traitlets.validate("_attempts")
    def _keep_first_attempts(self, proposal: Any) -> tuple[Attempt, ...]:
        first: dict[str, Attempt] = {}
        for attempt in proposal["value"]:
            first.setdefault(attempt.question_id, attempt)
        return tuple(first.values())

    @traitlets.observe("_attempts", "_quiz")
    def _list_answers(self, _change: object) -> None:
        questions = {question.id: question for question in self._questions}
        answers = [
            _answer_record(questions[attempt.question_id], attempt)
            for attempt in self._attempts
            if attempt.question_id in questions
        ]
        self.set_trait("answers", answers)

    @page_request
    def _request_round(self) -> str | Future[str | None] | None:
        """Add a round, and name its first question."""
        return next((question.id for question in self.more_questions()), None)

    @page_request
    def _mark_typed(self, question_id: str, text: str) -> Marked:
        for question in self._questions:
            if question.id == question_id and self._quiz:
                return mark_typed(question, text, self._quiz.curve, self._quiz.variable)
        raise InputError("That question is no longer in the quiz.")


def _answer_record(question: Question, attempt: Attempt) -> dict[str, Any]:
    answer = question.answer
    return {
        "round": question.round,
        "kind": question.kind,
        "question": question.prompt,
        "choice": attempt.choice,
        "key": question.options[answer] if isinstance(answer, int) else answer.text,
        "verdict": attempt.verdict,
        "hinted": attempt.hinted,
        "checked": question.checked,
        "time": attempt.time,
    }
