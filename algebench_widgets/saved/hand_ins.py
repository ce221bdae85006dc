"""What a student hands in from an exported page. js/handin/HandIn.tsx writes these files."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from algebench_widgets.files import SavedFormat
from algebench_widgets.quiz.question import Verdict
from algebench_widgets.records import Record

Title = Annotated[str, Meta(max_length=2_000)]
Answer = Annotated[str, Meta(max_length=1_000)]


class Signed(Record, frozen=True):
    """What every hand-in holds. `fingerprint` names the questions; `time` is the student's own."""

    title: Title
    fingerprint: str
    student: str
    time: Annotated[datetime, Meta(tz=True)]


class HandIn(Signed, frozen=True):
    """Homework: one text for each item, and no marks. An option is its letter in brackets."""

    answers: tuple[Answer, ...]


class GivenAnswer(Record, frozen=True):
    """As in `fa.answers`."""

    round: int
    kind: str
    question: str
    choice: str
    key: str
    verdict: Verdict
    hinted: bool
    checked: bool
    time: str


class QuizHandIn(Signed, frozen=True):
    answers: tuple[GivenAnswer, ...]


HAND_IN_FORMAT = SavedFormat("algebench-hand-in", HandIn)
ANSWERS_FORMAT = SavedFormat("algebench-answers", QuizHandIn)
