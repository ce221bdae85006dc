"""What FunctionAnalysis sends to its page."""

from msgspec.structs import replace

from algebench_widgets.cas import Report, Section, describe
from algebench_widgets.formula import Drawable, Formula, drawable, subexpressions, symbol_latex
from algebench_widgets.lesson import BuiltLesson, Lesson
from algebench_widgets.records import Record

# The budgets, in seconds, that "Try longer" steps through.
_LONGER_TIMEOUTS = (15.0, 60.0)


class PageContent(Record, frozen=True):
    """The lesson as it is shown. The page starts afresh whenever `edition` changes."""

    edition: int
    source: str
    # The function's name, and the whole formula as it was read, both as LaTeX.
    name: str
    latex: str
    notes: tuple[str, ...]
    parts: tuple[Drawable, ...]
    # The formula that this one is a part of, as LaTeX, after a ƒ button.
    came_from: str | None
    lesson: Lesson

    @classmethod
    def of(cls, built: BuiltLesson, edition: int, whole: Formula | None) -> "PageContent":
        formula = built.formula
        name = _name_of(formula)
        return cls(
            edition=edition,
            source=formula.source,
            name=name,
            latex=f"{name}({symbol_latex(formula.variable)}) = {formula.latex}",
            notes=formula.notes,
            parts=tuple(drawable(part, formula.variable) for part in subexpressions(formula.tree)),
            came_from=whole.latex if whole else None,
            # The quiz has traits of its own, so that More… leaves the chart alone.
            lesson=replace(built.lesson, questions=()),
        )


class Findings(Record, frozen=True):
    """A report, laid out for the features panel."""

    report: Report
    sections: tuple[Section, ...]
    # Set if more time might find more.
    longer_timeout: float | None

    @classmethod
    def of(cls, report: Report) -> "Findings":
        longer = (limit for limit in _LONGER_TIMEOUTS if limit > report.timeout)
        return cls(report, describe(report), next(longer, None) if report.timed_out else None)


def _name_of(formula: Formula) -> str:
    unused = (name for name in "fghFG" if name not in formula.variables)
    return symbol_latex(formula.dependent or next(unused, "f"))
