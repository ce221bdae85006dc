"""An answer: the evidence used, step by step, and then the result."""

from typing import Any, Literal

from msgspec.structs import replace

from algebench_widgets.graphs.calibration import Pixel
from algebench_widgets.records import Record

Outcome = Literal["answered", "unclear", "unsupported"]


class Step(Record, frozen=True):
    """One line of work, with the places in the picture that it rests on."""

    text: str
    points: tuple[Pixel, ...] = ()
    paths: tuple[tuple[Pixel, ...], ...] = ()


class Answer(Record, frozen=True):
    """An answer to a question about a graph.

    >>> answer = GraphEvidence("homework.png").ask("What is the domain?")  # doctest: +SKIP
    >>> answer.final  # doctest: +SKIP
    '(-3, 1]'

    `work` is the evidence used, a step to a line. `outcome` is "unclear" when the picture does not
    settle the question, and "unsupported" when it is not a question that can be answered. `model`
    names the model that wrote the answer, and is None for one that was measured.
    """

    question: str
    steps: tuple[Step, ...]
    final: str
    outcome: Outcome = "answered"
    model: str | None = None
    warnings: tuple[str, ...] = ()

    @property
    def work(self) -> str:
        return "\n".join(f"{number}. {step.text}" for number, step in enumerate(self.steps, 1))

    def with_warnings(self, *warnings: str) -> "Answer":
        return replace(self, warnings=tuple(dict.fromkeys((*self.warnings, *warnings))))

    def __str__(self) -> str:
        warnings = "".join(f"\nWARNING: {warning}" for warning in self.warnings)
        return f"WORK:\n{self.work}\nFINAL ANSWER: {self.final}{warnings}"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(str(self))


class UnclearError(Exception):
    """The evidence that a question needs is missing. The step says what, and how to supply it."""

    def __init__(self, text: str, *points: Pixel) -> None:
        super().__init__(text)
        self.step = Step(text, points)
