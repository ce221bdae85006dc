"""All that lies behind a lesson's page or a quiz's. It works with no widget."""

import math
import operator
from collections.abc import Callable
from concurrent.futures import Future
from numbers import Real
from typing import SupportsIndex

from algebench_widgets.errors import InputError
from algebench_widgets.jobs import Job, Lanes
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.llm.author import Author
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.tutor.conversation import Tutor
from algebench_widgets.quiz import Question
from algebench_widgets.store import Store

MAX_AT_ONCE = 500
_LANES = ("proposal", "round", "questions", "tutor")


class OpenLesson:
    """A lesson's state, with the model that words it and the tutor. Several pages may show one.

    Each of `listeners` is called after any change, in the thread that made it, and under no lock.
    """

    def __init__(self, state: LessonState, model: LanguageModel | None = None) -> None:
        self.listeners: list[Callable[[], None]] = []
        self.model = model
        self._store = Store(state, self._follow)
        self._lanes = Lanes(self._announce)
        self.author = Author(self._store, model, self._lanes, self._announce)
        self.tutor = Tutor(self._store, model, self._lanes, self._announce)

    @property
    def state(self) -> LessonState:
        return self._store.state

    @property
    def is_working(self) -> bool:
        return bool(self._lanes.jobs)

    def update(self, change: Callable[[LessonState], LessonState]) -> LessonState:
        """Commit a step, such as `LessonState.back`. If it raises, nothing changes."""
        return self._store.update(change)

    def more_questions(self, n: SupportsIndex = 4) -> tuple[Question, ...]:
        """Add up to `n` questions, the model's before the rules', and return them."""
        is_whole = hasattr(n, "__index__") and not isinstance(n, bool)
        if not is_whole or not 0 <= (count := operator.index(n)) <= MAX_AT_ONCE:
            raise InputError(f"n must be a whole number from 0 to {MAX_AT_ONCE}, not {n!r}.")
        if count == 0:
            return ()
        formula, offered = self.state.built.formula, self.author.write_questions(count)
        asked = 0

        def extended(state: LessonState) -> LessonState:
            nonlocal asked
            state, asked = state.caught_up(), len(state.quiz.questions)
            usable = offered if state.built.formula == formula else ()
            quiz = state.quiz.with_more(state.question_source, count, usable)
            return state.with_quiz(quiz).with_questions_explained()

        return self.update(extended).quiz.questions[asked:]

    def request_round(self) -> Future[str | None]:
        """Add a round, and name its first question. A model writes it in the background."""
        first: Future[str | None] = Future()

        def work(_job: Job) -> None:
            try:
                first.set_result(next((question.id for question in self.more_questions()), None))
            except BaseException as error:
                first.set_exception(error)

        (self._lanes.start if self.model else self._lanes.run)("round", "", work)
        return first

    def wait(self, timeout: float | None = None) -> bool:
        """False if the time ran out first. A listener that a job has called does not wait."""
        if timeout is not None and not (isinstance(timeout, Real) and 0 <= timeout <= math.inf):
            raise InputError(f"timeout must be a number of seconds, not {timeout!r}.")
        return self._lanes.is_working_here or self._lanes.wait(*_LANES, timeout=timeout)

    def cancel(self) -> None:
        """Drop every call to a model."""
        self._lanes.cancel(*_LANES)

    def _follow(self) -> None:
        self.author.follow()
        self.tutor.follow()
        self._announce()

    def _announce(self) -> None:
        for listener in tuple(self.listeners):
            listener()
