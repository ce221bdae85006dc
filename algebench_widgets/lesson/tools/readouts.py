"""What a tool's card shows during a drag and in an export, until the kernel has the exact forms."""

from algebench_widgets.formula import Program
from algebench_widgets.notation.units import PURE, Unit
from algebench_widgets.records import Record


class Term(Record, frozen=True):
    """A coefficient, and the LaTeX that it multiplies."""

    coefficient: Program
    times: str = ""
    when: Program = 1


class Readout(Record, frozen=True):
    """The line "`label` ≈ a sum of terms", or one for each row of the list `each`."""

    label: str
    terms: tuple[Term, ...]
    when: Program = 1
    each: str | None = None
    # LaTeX that follows the number.
    unit: str = ""

    @classmethod
    def of(
        cls,
        label: str,
        value: Program,
        when: Program = 1,
        each: str | None = None,
        unit: Unit = PURE,
    ) -> "Readout":
        return cls(label, (Term(value),), when, each, unit.after_latex(""))


class ReadoutTable(Record, frozen=True):
    """A row of `cells` for each of `repeat` values of INDEX, or for each row of the list `each`."""

    head: tuple[str, ...]
    cells: tuple[Program, ...]
    repeat: Program = 1
    each: str | None = None
    digits: int = 6


class Remark(Record, frozen=True):
    """A sentence with no numbers in it, and when it holds."""

    text: str
    when: Program = 1
