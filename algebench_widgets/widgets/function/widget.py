"""The FunctionAnalysis widget."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.errors import InputError
from algebench_widgets.figure.picture import heading_svg, to_svg
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.files import PathLike
from algebench_widgets.formula import to_text
from algebench_widgets.lesson import LessonRequest, build_lesson, retell
from algebench_widgets.lesson.drawing import draw_view
from algebench_widgets.saved.lesson import load_lesson, save_lesson
from algebench_widgets.widgets.function.payload import Findings, Telling
from algebench_widgets.widgets.packing import to_packed
from algebench_widgets.widgets.quiz.host import TeacherQuestions
from algebench_widgets.widgets.tutor.host import TutorHost

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


class FunctionAnalysis(TutorHost):
    """A lesson page for one formula: its curve, sliders, features and a quiz.

    >>> FunctionAnalysis("x^3/(e^x-1)")  # doctest: +SKIP
    >>> fa = FunctionAnalysis("h(t) = v_0 t - g t^2/2", values={"g": 9.8})  # doctest: +SKIP
    >>> fa.values = {"v_0": 12}  # moves the slider  # doctest: +SKIP
    >>> fa.report  # the analysis at the sliders' values  # doctest: +SKIP

    Parameters
    ----------
    expression
        Calculator text, Python, LaTeX or a SymPy expression.
    variable
        The symbol to sweep. By default a definition's argument, else x, t, r, n, u or v.
    values
        Starting values for the other symbols. Those left out are chosen.
    window
        The range of the variable to show, as (lo, hi).
    context
        What the lesson is about: text, or a dict of lesson, scene, proof, step and domain.
    title, glossary
        Your own title, and a few words for each symbol, as in {"t": "time (s)"}.
    proposal
        Your own story, views and ranking, as a dict. It is checked like any other.
    questions
        Your own quiz questions, as dicts.
    mode
        "predict" hides the curve until the first round of questions is answered.
    feedback
        "end" withholds the verdicts until a round is answered.
    model
        A name such as "openai/gpt-5.2", or a dspy.LM, to word the lesson and to tutor. By default
        the one in ALGEBENCH_MODEL, if any; "" turns that off. See `wait` and `ask`.
    seed
        A number or a name that makes the questions repeatable.
    timeout
        Seconds that each analysis may take, 3 by default.

    The traits `expression`, `values` and `pinned` follow the page and can be set, observed and
    linked. `answers` lists what the learner has answered. Bad input raises `InputError`.
    """

    def __init__(
        self,
        expression: Any,
        variable: str | None = None,
        *,
        values: Mapping[Any, float] | None = None,
        window: tuple[float, float] | None = None,
        context: str | Mapping[str, str] | None = None,
        title: str | None = None,
        glossary: Mapping[str, str] | None = None,
        proposal: Mapping[str, Any] | None = None,
        questions: TeacherQuestions | None = None,
        mode: str = "explore",
        feedback: str = "immediate",
        model: Any = None,
        seed: int | str | None = None,
        timeout: float | None = None,
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        self._configure_quiz(mode=mode, feedback=feedback, seed=seed, questions=questions)
        self._configure_model(model)
        request = LessonRequest.of(
            expression,
            variable,
            values=values,
            window=window,
            context=context,
            title=title,
            glossary=glossary,
            proposal=proposal,
            seed=self._seed,
            timeout=timeout,
            in_sight=self.mode == "explore",
        )
        self._adopt(build_lesson(request))
        # Last, so that a refused argument leaves no half-made widget in the notebook.
        super().__init__(**keywords)
        self._request_proposal()

    def save(self, path: PathLike) -> Path:
        """Write the lesson, the sliders, the pins and the quiz so far to a JSON file.

        >>> fa.save("projectile.json")  # doctest: +SKIP
        """
        return save_lesson(path, self._snapshot())

    @classmethod
    def load(cls, path: PathLike, *, model: Any = None) -> Self:
        """Open a file written by `save`. No model is called, and nothing in the file is run.

        >>> FunctionAnalysis.load("projectile.json")  # doctest: +SKIP

        `model` is as in the constructor. It answers only when someone asks, or wants more.
        """
        saved = load_lesson(path)
        widget = cls.__new__(cls)
        widget._configure_model(model)
        widget._show(saved)
        widget._restore_quiz(saved.quiz)
        super(FunctionAnalysis, widget).__init__()
        return widget

    def to_figure(self) -> "Figure":
        """The open view, at the sliders' values, as a plotly.py figure.

        >>> fa.to_figure().update_layout(height=300)  # doctest: +SKIP
        """
        from algebench_widgets.figure.plotly_figure import to_plotly  # slow to import

        lesson, view = self.lesson, self._open_view
        if view is None:
            raise InputError(plain_prose(lesson.outcome_message))
        return to_plotly(lesson.title, draw_view(view, self._swept_findings().report))

    def _picture(self) -> dict[str, str]:
        lesson, view = self.lesson, self._open_view
        if self._curtain_down:
            svg = heading_svg("Predict the graph", f"${self._content.latex}$")
        elif view is None:
            svg = heading_svg(lesson.title, lesson.outcome_message)
        else:
            svg = to_svg(lesson.title, draw_view(view, self._swept_findings().report))
        return {"image/svg+xml": svg}

    def _summary(self) -> str:
        if self._curtain_down:
            return f"Predict the graph of {to_text(self._built.formula.tree)}"
        lesson = self.lesson
        paragraphs = (lesson.title, lesson.story or lesson.outcome_message)
        return "\n\n".join(map(plain_prose, paragraphs)) + f"\n\n{self.report}"

    def _told(self, report: Report) -> Findings:
        findings = Findings.of(report, self._built.lesson)
        if report.variable != self._built.formula.variable:
            return findings
        return replace(findings, telling=Telling.of(retell(self._built, report).lesson))

    def _exported_traits(self) -> dict[str, Any]:
        """With no kernel to ask, the file carries the findings for the start of every view."""
        self._swept_findings()
        now = [findings.report for findings in self._findings]
        starts = [self._analyse(view.x_var, view.values) for view in self._built.lesson.views]
        reports = {(r.variable, *sorted(r.values.items())): r for r in (*starts, *now)}
        findings = {"_findings": to_packed([self._told(report) for report in reports.values()])}
        return super()._exported_traits() | findings | self._quiz_export()
