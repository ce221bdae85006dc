"""Questions written by a teacher or a model, and the check that they must pass."""

from collections.abc import Mapping
from typing import Any

import msgspec

from algebench_widgets.errors import InputError
from algebench_widgets.quiz.question import Question, Source
from algebench_widgets.records import Record


class QuestionError(InputError):
    """A proposed question is malformed, or the mathematics does not bear out its key."""


class ProposedQuestion(Record, frozen=True):
    """A question before it is checked. `answer` counts from 0, or is the key itself."""

    prompt: str
    answer: int | float | str
    options: tuple[str, ...] = ()
    claim: str = ""
    explanation: str = ""
    hint: str = ""
    feedback: tuple[str, ...] = ()


def check_question(
    proposed: ProposedQuestion | Mapping[str, Any], report: Any, *, source: Source = "teacher"
) -> Question:
    """The question, ready to show. Raises QuestionError, with the reason, if it cannot be."""
    if not isinstance(proposed, ProposedQuestion):
        proposed = msgspec.convert(proposed, ProposedQuestion)
    raise QuestionError(f"{proposed.prompt!r} cannot be checked yet.")
