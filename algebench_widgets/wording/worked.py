"""A solution in words: all that js/steps needs to show it, with no kernel."""

from collections.abc import Iterator, Sequence

from algebench_widgets.cas.steps.solution import Result, Step, Working
from algebench_widgets.records import Record
from algebench_widgets.wording.next_rule import RuleChoice, rule_choice
from algebench_widgets.wording.solution import conclusion, remarks
from algebench_widgets.wording.steps import WORDS, sentence


class WordedStep(Record, frozen=True):
    name: str
    # Prose with $...$ maths. It is empty if the name says it all.
    text: str = ""
    # The calculation after the step, as LaTeX, and the same with what changed marked.
    line: str | None = None
    lit: str | None = None
    routine: bool = False
    asides: tuple["Calculation", ...] = ()
    choice: RuleChoice | None = None

    @classmethod
    def of(cls, step: Step) -> "WordedStep":
        name, text = WORDS[step.rule].name, sentence(step)
        return cls(
            name,
            "" if text == f"{name}." else text,
            step.line,
            step.lit,
            step.routine,
            tuple(map(Calculation.of, step.asides)),
            rule_choice(step),
        )


class Calculation(Record, frozen=True):
    """`start` is LaTeX, and is empty for an argument that does not go on from one formula."""

    start: str
    steps: tuple[WordedStep, ...]

    @classmethod
    def of(cls, working: Working) -> "Calculation":
        return cls(working.start, tuple(map(WordedStep.of, working.steps)))


class WorkedSolution(Record, frozen=True):
    calculation: Calculation
    # The last word, as LaTeX, and then prose: what it assumes, or why there is no answer.
    result: str
    remarks: tuple[str, ...]
    # All of it as the body of a LaTeX document that loads amsmath.
    document: str

    @classmethod
    def of(cls, result: Result) -> "WorkedSolution":
        problem = result.problem.latex()
        steps = Calculation.of(result.working) if result.working else Calculation(problem, ())
        return cls.ending(steps, f"{problem} {conclusion(result)}", tuple(remarks(result)))

    def as_prose(self) -> str:
        """Numbered lines with $...$ maths, for a conversation."""
        ending = [f"So ${self.result}$."] * bool(self.result)
        return "\n".join([*_as_prose(self.calculation), *ending, *self.remarks])

    @classmethod
    def ending(
        cls, calculation: Calculation, result: str = "", notes: Sequence[str] = ()
    ) -> "WorkedSolution":
        parts = [*([rf"\[ {result} \]"] if result else []), *notes, *_as_latex(calculation)]
        document = "\n".join(parts).replace("’", "'").replace("ô", r"\^o")
        return cls(calculation, result, tuple(notes), document)


def _as_prose(calculation: Calculation, within: str = "") -> Iterator[str]:
    if calculation.start and calculation.steps:
        yield f"${calculation.start}$"
    for number, step in enumerate(calculation.steps, start=1):
        yield f"{within}{number}. {step.name}. {step.text}".strip()
        for aside in step.asides:
            yield from _as_prose(aside, f"{within}{number}.")
        if step.line:
            yield f"${step.line}$"


def _as_latex(calculation: Calculation, *, is_aside: bool = False) -> Iterator[str]:
    """Asides are not lists of their own, as LaTeX nests only four."""
    if not calculation.steps:
        return
    if not is_aside:
        yield r"\begin{enumerate}"
    for number, step in enumerate(calculation.steps):
        yield step.text if is_aside else rf"\item \textbf{{{step.name}.}} {step.text}"
        for aside in step.asides:
            yield from _as_latex(aside, is_aside=True)
        if shown := f"{'' if number else calculation.start} {step.line or ''}".strip():
            yield rf"\[ {shown} \]"
    if not is_aside:
        yield r"\end{enumerate}"
