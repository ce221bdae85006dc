"""The part of FunctionAnalysis that keeps the quiz: its rounds, their sources and its export."""

import hashlib
import operator
import secrets
import threading
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import msgspec
import traitlets
from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.errors import InputError
from algebench_widgets.formula import drawable
from algebench_widgets.quiz import (
    ROUND_SIZE,
    ProposedQuestion,
    Question,
    QuestionError,
    QuizState,
    Subject,
    check_question,
    for_export,
    generate_questions,
    join_round,
    number_rounds,
)
from algebench_widgets.widgets.page import to_json
from algebench_widgets.widgets.quiz.traits import QuizPayload, QuizTraits

MAX_AT_ONCE = 500
EXPORT_STOCK = 40

TeacherQuestions = Sequence[Mapping[str, Any] | ProposedQuestion]


class QuizHost(QuizTraits):
    if TYPE_CHECKING:

        @property
        def report(self) -> Report: ...

    def setup_instance(self, *args: Any, **kwargs: Any) -> None:
        super().setup_instance(*args, **kwargs)
        # A model's work is taken up from other threads. With one lock, none can wait on another.
        self._lesson_lock = threading.RLock()

    def _quiz_focus(self) -> tuple[Sequence[str], tuple[float, float] | None]:
        """The report's features, best first, and the range of the main view."""
        raise NotImplementedError

    def _question_source(self, count: int, asked: Sequence[Question]) -> Sequence[Question]:
        """Checked questions that More… takes before it turns to the rules."""
        return ()

    def _configure_quiz(
        self,
        *,
        mode: str = "explore",
        feedback: str = "immediate",
        seed: int | str | None = None,
        questions: TeacherQuestions | None = None,
    ) -> None:
        self._seed = _seed_of(seed)
        self._unplaced = _listed(questions)
        # The quizzes of other formulas, so that a detour by way of a ƒ button loses no answers.
        self._shelved: dict[tuple[str, str], QuizState] = {}
        self.mode, self.feedback = mode, feedback

    def more_questions(self, n: int = 4) -> tuple[Question, ...]:
        """Add up to `n` questions that have not been asked, and return them.

        >>> [question.prompt for question in fa.more_questions(2)]  # doctest: +SKIP

        They are set at the current slider values. Fewer come back when few are left.
        """
        if isinstance(n, bool) or not hasattr(n, "__index__") or not 0 <= n <= MAX_AT_ONCE:
            raise InputError(f"n must be a whole number from 0 to {MAX_AT_ONCE}, not {n!r}.")
        before = self._quiz
        offered = self._question_source(n, self._questions) if n else ()
        with self._lesson_lock:
            if self._quiz is None or not n:
                return ()
            if before is None or before.curve != self._quiz.curve:
                offered = ()
            asked = self._questions
            new = number_rounds(join_round((), offered, asked)[:n], asked)
            if not new or n > ROUND_SIZE:
                new += self._generate(asked + new, operator.index(n) - len(new))
            self._quiz = replace(self._quiz, questions=asked + new, exhausted=not new)
        return new

    def _generate(self, asked: Sequence[Question], count: int) -> tuple[Question, ...]:
        ranked, x_range = self._quiz_focus()
        return generate_questions(
            self.report,
            ranked=ranked,
            x_range=x_range,
            asked=asked,
            seed=self._seed,
            count=count,
            in_sight=self.mode == "explore",
        )

    def _start_quiz(self, opening: Sequence[Question], in_sight: bool) -> None:
        """Open the quiz of a new lesson. The teacher's questions and any answered ones stay.

        `in_sight` says that `opening` was chosen for a learner who can see the lesson.
        """
        with self._lesson_lock:
            own = self._check_own(self._unplaced)
            suits_mode = in_sight == (self.mode == "explore")
            if not suits_mode and all(question.source == "rules" for question in opening):
                opening = self._generate((), len(opening))
            self._unplaced = ()
            if self._quiz:
                self._shelved[self._quiz.heading, self._quiz.variable] = self._quiz_state()
            name = (self._subject().heading, self.report.variable)
            earlier = self._shelved.pop(name, QuizState())
            answered = {attempt.question_id for attempt in earlier.attempts}
            begun = {question.round for question in earlier.questions if question.id in answered}
            kept = tuple(
                question
                for question in earlier.questions
                if question.round in begun or question.source == "teacher"
            )
            if begun:
                questions = kept + number_rounds(join_round((), opening, kept), kept)
            else:
                questions = number_rounds(join_round(kept + own, opening, ()), ())
            self._show_quiz(replace(earlier, questions=questions))

    def _add_own_questions(self, questions: TeacherQuestions | None) -> None:
        """Put the teacher's questions first, or in a round of their own once answers exist."""
        own = self._check_own(_listed(questions))
        with self._lesson_lock:
            if not own or self._quiz is None:
                return
            asked = self._questions
            if self._attempts:
                merged = asked + number_rounds(join_round(own, (), asked), asked)
            else:
                own = (*(question for question in asked if question.source == "teacher"), *own)
                opening = [question for question in asked if question.round == 1]
                merged = number_rounds(join_round(own, opening, ()), ())
                taken = {question.id for question in merged}
                merged += tuple(q for q in asked if q.round > 1 and q.id not in taken)
            self._quiz = replace(self._quiz, questions=merged)

    def _check_own(self, proposed: TeacherQuestions) -> tuple[Question, ...]:
        checked = []
        for number, question in enumerate(proposed, start=1):
            try:
                checked.append(check_question(question, self.report, x_range=self._quiz_focus()[1]))
            except QuestionError as error:
                raise QuestionError(f"Question {number} was refused. {error}") from None
        return tuple(checked)

    def _subject(self) -> Subject:
        return Subject.of(self.report, self._quiz_focus()[1])

    def _show_quiz(self, state: QuizState) -> None:
        subject = self._subject()
        with self.hold_sync(), self.hold_trait_notifications():
            self._attempts, self._revealed = state.attempts, state.revealed
            self._quiz = QuizPayload(
                heading=subject.heading,
                curve=drawable(subject.tree),
                variable=subject.variable,
                variable_latex=subject.x,
                frame=subject.frame,
                questions=state.questions,
            )

    @traitlets.observe("mode")
    def _change_mode(self, _change: object) -> None:
        """Lower the curtain, and choose an untouched opening round again to suit the mode."""
        self._revealed = False
        untouched = all(q.round == 1 and q.source != "model" for q in self._questions)
        if self._quiz and untouched and not self._attempts:
            self._start_quiz(self._generate((), ROUND_SIZE), self.mode == "explore")

    @property
    def _quiz_begun(self) -> bool:
        return bool(self._attempts)

    def _quiz_state(self) -> QuizState:
        settings = {"mode": self.mode, "feedback": self.feedback, "seed": self._seed}
        state = msgspec.convert(settings, QuizState)
        return replace(
            state, questions=self._questions, attempts=self._attempts, revealed=self._revealed
        )

    def _restore_quiz(self, state: QuizState) -> None:
        self._configure_quiz(mode=state.mode, feedback=state.feedback, seed=state.seed)
        self._show_quiz(state)

    def _quiz_export(self) -> dict[str, Any]:
        """The traits of an export: a fresh start, with a stock of questions for More…."""
        if self._quiz is None:
            return {}
        asked = self._questions
        stock = self._generate(asked, EXPORT_STOCK)
        quiz = replace(
            self._quiz,
            questions=for_export(asked),
            stock=for_export(stock),
            exhausted=False,
        )
        fingerprint = hashlib.sha256(msgspec.json.encode(quiz)).hexdigest()[:16]
        exported = to_json(replace(quiz, fingerprint=fingerprint))
        return {"_quiz": exported, "_attempts": [], "_revealed": False}


def _seed_of(seed: object) -> int:
    if seed is None:
        return secrets.randbits(32)
    if isinstance(seed, str):
        return int.from_bytes(hashlib.sha256(seed.encode()).digest()[:6])
    if hasattr(seed, "__index__"):
        return operator.index(seed) % 2**53
    raise InputError(f"seed must be a whole number or text, such as a name, not {seed!r}.")


def _listed(questions: object) -> TeacherQuestions:
    if questions is None:
        return ()
    if not isinstance(questions, list | tuple):
        raise InputError(f"questions must be a list of dicts, not {type(questions).__name__}.")
    return tuple(questions)
