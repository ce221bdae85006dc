"""A quiz as it stands: its rounds, the answers so far and its settings. Each step is a new one."""

import hashlib
import operator
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self, SupportsIndex, cast, get_args

from msgspec.structs import replace

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.quiz.proposed import QuestionError, with_own_id
from algebench_widgets.quiz.question import Attempt, Question
from algebench_widgets.quiz.rounds import ROUND_SIZE, join_round, number_rounds
from algebench_widgets.quiz.source import QuestionSource
from algebench_widgets.quiz.topics import check_kinds
from algebench_widgets.records import Record

Mode = Literal["explore", "predict"]
Feedback = Literal["immediate", "end"]
LONGEST = 100


class QuizState(Record, frozen=True):
    questions: tuple[Question, ...] = ()
    attempts: tuple[Attempt, ...] = ()
    mode: Mode = "explore"
    feedback: Feedback = "immediate"
    # Predict mode has shown the graph.
    revealed: bool = False
    seed: int = 0
    # The last call for more questions found none.
    exhausted: bool = False
    # The ids of the questions on which a hint or the tutor was asked for.
    hinted: tuple[str, ...] = ()
    # The teacher's plan: the only kinds to ask, and the length of the opening round.
    kinds: tuple[str, ...] = ()
    length: int | None = None

    @classmethod
    def of(cls, mode: object, feedback: object, seed: object) -> Self:
        """An empty quiz, from raw arguments. Raises InputError for one that cannot be used."""
        return cls(mode=_one_of("mode", mode, Mode), seed=_read_seed(seed)).with_feedback(feedback)

    @property
    def in_sight(self) -> bool:
        """Whether the learner sees the lesson while answering."""
        return self.mode == "explore"

    @property
    def curtain_down(self) -> bool:
        """Whether anything but the formula would be a spoiler."""
        return not self.in_sight and not self.revealed and bool(self.questions)

    @property
    def answers(self) -> list[dict[str, Any]]:
        """One record for each attempt, ready for pandas.DataFrame."""
        questions = {question.id: question for question in self.questions}
        return [_answer_record(questions[each.question_id], each) for each in self.attempts]

    def question(self, question_id: str) -> Question:
        for question in self.questions:
            if question.id == question_id:
                return question
        raise InputError("That question is no longer in the quiz.")

    def disclosed_attempt(self, question: Question) -> Attempt | None:
        """The attempt at a question, once the learner may see its verdict."""
        attempts = {attempt.question_id: attempt for attempt in self.attempts}
        withheld = self.feedback == "end" and any(
            each.round == question.round and each.id not in attempts for each in self.questions
        )
        return None if withheld else attempts.get(question.id)

    def open_question(self, on_page: str = "") -> Question | None:
        """The question whose key must be kept back: the one on the page, or else the next."""
        last = self.question(self.attempts[-1].question_id).round if self.attempts else 0
        answered = {attempt.question_id for attempt in self.attempts}
        in_turn = sorted(self.questions, key=lambda q: (q.id in answered, q.round != last))
        shown = [q for q in self.questions if q.id == on_page] or in_turn[:1]
        return next((q for q in shown if self.disclosed_attempt(q) is None), None)

    def with_hinted(self, question_ids: Iterable[str]) -> Self:
        asked = {question.id for question in self.questions}
        hinted = dict.fromkeys(each for each in (*self.hinted, *question_ids) if each in asked)
        return replace(self, hinted=tuple(hinted))

    def with_attempts(self, attempts: Iterable[Attempt]) -> Self:
        """Only the first attempt at a question counts, and none at a question that has gone."""
        asked = {question.id for question in self.questions}
        first: dict[str, Attempt] = {}
        for attempt in (*self.attempts, *attempts):
            if attempt.question_id in asked:
                first.setdefault(attempt.question_id, attempt)
        return replace(self, attempts=tuple(first.values()))

    def with_feedback(self, feedback: object) -> Self:
        return replace(self, feedback=_one_of("feedback", feedback, Feedback))

    def with_mode(self, mode: object, source: QuestionSource) -> Self:
        """Lower the curtain, and choose an untouched opening round again to suit the mode."""
        if _one_of("mode", mode, Mode) == self.mode:
            return self
        quiz = replace(self, mode=mode, revealed=False)
        return quiz.reopened(source) if self.is_untouched else quiz

    @property
    def is_untouched(self) -> bool:
        """There is only an opening round, which no model wrote and nobody has begun."""
        has_more = any(q.round > 1 or q.source == "model" for q in self.questions)
        return not self.attempts and not has_more

    @property
    def is_planned(self) -> bool:
        return bool(self.kinds or self.length)

    def planned(self, kinds: object, length: object) -> Self:
        """With a plan, from raw arguments, of which None changes nothing. See `reopened`."""
        return replace(
            self,
            kinds=self.kinds if kinds is None else check_kinds(kinds),
            length=self.length if length is None else _read_length(length),
        )

    def with_settings_of(self, other: Self) -> Self:
        names = ("mode", "feedback", "seed", "kinds", "length")
        return replace(self, **{name: getattr(other, name) for name in names})

    def reopened(self, source: QuestionSource, own: Sequence[Question] = ()) -> Self:
        """With an opening round that is chosen afresh, to the plan."""
        asked = self._kept() if self.attempts else ()
        # Some may have to make way, because the teacher's own questions give them away.
        spare = ROUND_SIZE if self.length and (own or self._kept()) else 0
        return self.opened_with(
            self.generate(source, asked, (self.length or ROUND_SIZE) + spare), own
        )

    def opened_with(self, opening: Sequence[Question], own: Sequence[Question] = ()) -> Self:
        """With a new opening round. The teacher's questions and every round begun stay."""
        before, first = (self._kept(), own) if self.attempts else ((), (*self._kept(), *own))
        joined = join_round(first, opening, before)
        if self.length:
            joined = joined[: max(self.length, sum(q.source == "teacher" for q in joined))]
        return replace(self, questions=before + number_rounds(joined, before), exhausted=False)

    def _kept(self) -> tuple[Question, ...]:
        begun = {self.question(attempt.question_id).round for attempt in self.attempts}
        return tuple(q for q in self.questions if q.round in begun or q.source == "teacher")

    def with_own(self, own: Sequence[Question]) -> Self:
        """Put the teacher's questions first, or in a round of their own once answers exist.

        One that is given again, as when a cell is run again, takes the place of its earlier self.
        """
        return self._corrected(own)._with_added(own)

    def _corrected(self, own: Sequence[Question]) -> Self:
        """An answer that was marked against another key no longer counts."""
        again = {question.id: question for question in own}
        questions = tuple(replace(again.get(q.id, q), round=q.round) for q in self.questions)
        rekeyed = {q.id for q in self.questions if again.get(q.id, q).answer != q.answer}
        attempts = tuple(each for each in self.attempts if each.question_id not in rekeyed)
        return replace(self, questions=questions, attempts=attempts)

    def _with_added(self, own: Sequence[Question]) -> Self:
        asked = self.questions
        if self.attempts:
            return replace(self, questions=asked + number_rounds(join_round(own, (), asked), asked))
        first = self.opened_with([question for question in asked if question.round == 1], own)
        taken = {question.id for question in first.questions}
        later = tuple(q for q in asked if q.round > 1 and q.id not in taken)
        return replace(self, questions=first.questions + later)

    def with_more(self, source: QuestionSource, count: int, offered: Sequence[Question]) -> Self:
        """With up to `count` more: a round of those `offered`, and then the source's."""
        asked = self.questions
        new = number_rounds(join_round((), offered, asked)[:count], asked)
        if not new or count > ROUND_SIZE:
            new += self.generate(source, asked + new, count - len(new))
        return replace(self, questions=asked + new, exhausted=not new)

    def generate(
        self, source: QuestionSource, asked: Sequence[Question], count: int
    ) -> tuple[Question, ...]:
        return source.generate(asked, count, self.seed, self.in_sight, self.kinds)


def check_own_questions(questions: object, source: QuestionSource) -> tuple[Question, ...]:
    """A teacher's `questions=`, ready to show. Raises InputError, which names the one at fault."""
    if not isinstance(questions, list | tuple | None):
        raise InputError(f"questions must be a list of dicts, not {type(questions).__name__}.")
    checked: list[Question] = []
    for number, question in enumerate(questions or (), start=1):
        try:
            checked.append(with_own_id(source.check(question), checked))
        except QuestionError as error:
            raise QuestionError(f"Question {number} was refused. {error}") from None
    return tuple(checked)


def _one_of(what: str, word: object, words: object) -> Any:
    if word not in get_args(words):
        raise UnknownNameError.among(what, word, get_args(words))
    return str(word)


def _read_length(length: object) -> int:
    is_whole = isinstance(length, SupportsIndex) and not isinstance(length, bool)
    if is_whole and 1 <= (count := operator.index(cast(SupportsIndex, length))) <= LONGEST:
        return count
    raise InputError(f"n must be a whole number from 1 to {LONGEST}, not {length!r}.")


def _read_seed(seed: object) -> int:
    if seed is None:
        return secrets.randbits(32)
    if isinstance(seed, str):
        return int.from_bytes(hashlib.sha256(seed.encode()).digest()[:6])
    if hasattr(seed, "__index__"):
        return operator.index(seed) % 2**53
    raise InputError(f"seed must be a whole number or text, such as a name, not {seed!r}.")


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
