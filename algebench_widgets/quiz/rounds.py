"""Choose a round of questions."""

from collections.abc import Sequence
from typing import Any

from algebench_widgets.quiz.question import Question, Range


def generate_questions(
    report: Any,
    *,
    ranked: Sequence[str] = (),
    x_range: Range | None = None,
    asked: Sequence[Question] = (),
    seed: int = 0,
    count: int = 4,
) -> tuple[Question, ...]:
    """Up to `count` checked questions, none of them among `asked`."""
    return ()
