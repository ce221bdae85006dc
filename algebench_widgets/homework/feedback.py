"""What follows an answer on a platform or in a key: the reason, and the worked solution."""

from collections.abc import Iterator
from typing import NamedTuple

from algebench_widgets.quiz import Question
from algebench_widgets.wording.worked import Calculation


class Line(NamedTuple):
    """A step's name, its prose, and the LaTeX that it leads to. Any may be empty."""

    name: str = ""
    text: str = ""
    latex: str = ""
    # How many asides it is inside.
    depth: int = 0


def solution_lines(question: Question) -> Iterator[Line]:
    solution = question.solution
    if solution is None:
        yield from [Line(text=question.explanation)] * bool(question.explanation)
        return
    yield from _steps(solution.calculation, 0)
    yield from [Line("Result.", latex=solution.result)] * bool(solution.result)
    yield from (Line(text=remark) for remark in solution.remarks)


def _steps(calculation: Calculation, depth: int) -> Iterator[Line]:
    for number, step in enumerate(calculation.steps):
        latex = f"{'' if number else calculation.start} {step.line or ''}".strip()
        yield Line(f"{step.name}.", step.text, "" if step.asides else latex, depth)
        for aside in step.asides:
            yield from _steps(aside, depth + 1)
        if step.asides and latex:
            yield Line(latex=latex, depth=depth)
