"""One question from one worked problem."""

from algebench_widgets.cas.steps.solution import Result
from algebench_widgets.quiz.kinds.problems import KINDS
from algebench_widgets.quiz.posed import Posed, Way
from algebench_widgets.quiz.question import Question
from algebench_widgets.quiz.rounds import generate_questions


def problem_question(solution: Result, *, way: Way = "typed", seed: int = 0) -> Question | None:
    """A checked question that asks for the answer, and carries the steps as its `solution`.

    An answer that is infinite or does not exist is always chosen. None if it is not known.

    >>> from algebench_widgets import work_out
    >>> problem_question(work_out("d/dx x^3")).answer.latex
    '3 x^{2}'
    """
    kinds = [kind.name for kind in KINDS]
    return next(
        iter(generate_questions(Posed(solution, way), seed=seed, count=1, kinds=kinds)), None
    )
