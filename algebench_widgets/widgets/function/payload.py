"""What FunctionAnalysis sends to its page."""

from collections.abc import Sequence

from msgspec import field
from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.cas.unknown import OUT_OF_TIME
from algebench_widgets.figure.figure import Figure
from algebench_widgets.formula import (
    Drawable,
    Formula,
    drawable,
    is_variable_a_guess,
    subexpressions,
    symbol_latex,
    to_latex,
)
from algebench_widgets.lesson import BuiltLesson, Lesson, retell
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.curves.survey import Curves
from algebench_widgets.lesson.drawing import figure_of
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.lesson.lesson import Outcome
from algebench_widgets.lesson.problem.picture import with_picture
from algebench_widgets.lesson.proposal import RankedFeature
from algebench_widgets.lesson.rules.ranking import rank_features
from algebench_widgets.lesson.state import longer_timeout
from algebench_widgets.problems import Solution
from algebench_widgets.records import Record
from algebench_widgets.widgets.function.curves import (
    Crossings,
    Definition,
    crossings_of,
    definitions_of,
)
from algebench_widgets.wording import Section, describe
from algebench_widgets.wording.worked import WorkedSolution


class ProblemContent(Record, frozen=True):
    steps: WorkedSolution
    # More time might find the answer.
    timed_out: bool

    @classmethod
    def of(cls, solution: Solution) -> "ProblemContent":
        return cls(WorkedSolution.of(solution), solution.unknown == OUT_OF_TIME)


class PageContent(Record, frozen=True):
    """The lesson as it is shown. The page starts afresh whenever `edition` changes."""

    edition: int
    source: str
    # The function's name, and the whole formula or problem as it was read, both as LaTeX.
    name: str
    latex: str
    notes: tuple[str, ...]
    # Nobody said what to sweep, and there is no x or t.
    variable_is_guess: bool
    # The y of y′ = x y, if the rate could be plotted against it and is not yet.
    unknown: str | None
    parts: tuple[Drawable, ...]
    # `latex` again, with each of `parts` marked by its index.
    marked_latex: str
    # The formula that this one is a part of, as LaTeX, after a ƒ button.
    came_from: str | None
    can_undo: bool
    lesson: Lesson
    # One for each view.
    figures: tuple[Figure, ...]
    problem: ProblemContent | None
    # With several formulas, all of them.
    definitions: tuple[Definition, ...] = ()
    # The parameter that has one curve for each of its values, and so no slider.
    family: str | None = None
    # It looks like an implicit, parametric or polar curve, or a slope field.
    could_be_curve: bool = False

    @classmethod
    def of(
        cls,
        built: BuiltLesson,
        edition: int = 1,
        whole: Formula | None = None,
        can_undo: bool = False,
    ) -> "PageContent":
        formula, rate, solution = built.formula, built.formula.rate, built.solution
        name = symbol_latex(formula.function_name)
        # A rate is written as it was typed: y′(y) would read as something else.
        head = name if rate else f"{name}({symbol_latex(formula.variable)})"
        parts = subexpressions(formula.as_typed)
        return cls(
            edition=edition,
            source=built.request.problem or "; ".join(built.request.sources),
            name=name,
            latex=solution.problem.latex() if solution else f"{head} = {formula.latex}",
            notes=tuple(dict.fromkeys(note for each in built.formulas for note in each.notes)),
            variable_is_guess=not (built.request.variable or solution)
            and is_variable_a_guess(formula),
            unknown=rate.unknown if rate and rate.unknown in formula.parameters else None,
            parts=tuple(drawable(part, formula.variable) for part in parts),
            marked_latex=f"{head} = {to_latex(formula.as_typed, parts)}",
            came_from=whole.latex if whole else None,
            can_undo=can_undo,
            # The quiz has traits of its own, so that More… leaves the chart alone.
            lesson=replace(built.lesson, questions=()),
            figures=tuple(
                with_picture(figure_of(view, formula), built, view) for view in built.lesson.views
            ),
            problem=ProblemContent.of(solution) if solution else None,
            definitions=definitions_of(built.curves),
            family=built.request.family.parameter if built.request.family else None,
            could_be_curve=not solution and _could_be_curve(built.formulas),
        )


def _could_be_curve(formulas: Sequence[Formula]) -> bool:
    first, defined = formulas[0], [each.dependent for each in formulas]
    names = set(first.variables)
    if len(formulas) > 1:
        return defined in (["x", "y"], ["y", "x"]) and first.variable not in ("x", "y")
    if first.kind == "equation":
        return {"x", "y"} <= names or {"r", "theta"} <= names or "y_prime" in names
    is_first_order = bool(first.rate and first.rate.order == 1)
    return is_first_order or (first.dependent, first.variable) in (("r", "theta"), ("x", "y"))


class Arranged(Record, frozen=True):
    """Each view's arrangement, and the edition of the lesson that they belong to."""

    edition: int
    views: dict[str, Arrangement]


class Telling(Record, frozen=True):
    """The lesson's words that change with the values."""

    title: str
    story: str
    outcome: Outcome
    outcome_message: str

    @classmethod
    def of(cls, lesson: Lesson) -> "Telling":
        return cls(lesson.title, lesson.story, lesson.outcome, lesson.outcome_message)


class PanelContent(Record, frozen=True):
    """A report, laid out for the features panel."""

    report: Report
    sections: tuple[Section, ...]
    # Set if more time might find more.
    longer_timeout: float | None
    # Set in an export, where no kernel can retell the lesson at this report's values.
    telling: Telling | None = None
    # With several curves: each one's own findings, and where they meet.
    members: tuple["MemberPanel", ...] = ()
    crossings: tuple[Crossings, ...] = ()
    # Set in an export: the steps to each row, by its feature and its number, as in "zeros 0".
    how: dict[str, WorkedSolution] = field(default_factory=dict)

    @classmethod
    def of(cls, report: Report, lesson: Lesson, curves: Curves | None = None) -> "PanelContent":
        """Where points are too many to list, those that the lesson's views frame come first."""
        framed = (view.x_range for view in lesson.views if view.x_var == report.variable)
        report = replace(report, window=report.window or next(framed, None))
        panel = cls(report, describe(report), longer_timeout(report))
        if curves is None or report.variable != lesson.variable:
            return panel
        members = (
            MemberPanel(m.label.prose, m.at, _ranking(m.report), cls.of(m.report, lesson))
            for m in curves.members
        )
        return replace(panel, members=tuple(members), crossings=crossings_of(curves))

    @classmethod
    def told(cls, report: Report, built: BuiltLesson) -> "PanelContent":
        if report.variable != built.formula.variable:
            return cls.of(report, built.lesson)
        retold = retell(built, report)
        panel = cls.of(report, built.lesson, retold.curves)
        return replace(panel, telling=Telling.of(retold.lesson))


def _ranking(report: Report) -> tuple[RankedFeature, ...]:
    return () if report.degenerate else rank_features(Findings(report))


class MemberPanel(Record, frozen=True):
    """One of several curves. `at` is its value in a family."""

    label: str
    at: dict[str, float]
    ranking: tuple[RankedFeature, ...]
    findings: PanelContent
