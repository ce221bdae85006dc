"""The FunctionAnalysis widget."""

import copy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from algebench_widgets.cas import Report
from algebench_widgets.files import PathLike
from algebench_widgets.lesson import Lesson
from algebench_widgets.lesson.curves.survey import Intersections
from algebench_widgets.lesson.fitting import Fit
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.tools.state import ToolsArgument
from algebench_widgets.llm.model import find_model
from algebench_widgets.llm.tutor import Turn
from algebench_widgets.open_lesson import OpenLesson
from algebench_widgets.problems import Solution
from algebench_widgets.quiz.source import OwnQuestion
from algebench_widgets.saved.lesson import load_lesson, save_lesson
from algebench_widgets.widgets.function.page import FunctionPage

if TYPE_CHECKING:
    from plotly import graph_objects


class FunctionAnalysis(FunctionPage):
    """A lesson page for one formula: its curve, sliders, features and a quiz.

    >>> FunctionAnalysis("x^3/(e^x-1)")  # doctest: +SKIP
    >>> fa = FunctionAnalysis("h(t) = v_0 t - g t^2/2", values={"g": 9.8})  # doctest: +SKIP
    >>> fa.values = {"v_0": 12}  # moves the slider  # doctest: +SKIP
    >>> fa.report  # the analysis at the sliders' values  # doctest: +SKIP

    Parameters
    ----------
    expression
        Calculator text, Python, LaTeX or a SymPy expression. A limit, a derivative or an integral
        opens with its picture and its steps: see `solution`. A list draws up to eight curves, of
        which the later may use the earlier by name: see `reports` and `intersections`.
    variable
        The symbol to sweep. By default a definition's argument, else x, t, r, n, u or v.
    values
        Starting values for the other symbols. Those left out are chosen. One may have a unit,
        as in "5800 K", and "real" is the real value of a constant such as c or k_B. A list of
        values draws one curve for each.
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
    tools
        The constructions to open: a name such as "tangent", a list of names, or a dict of
        settings such as {"tangent": {"at": "pi/2"}}. See `results`.
    units
        The units to work in, as in {"lambda": "nm"}. Those left out follow from the formula.
    domain
        Where the variable makes sense, as (lo, hi). None is no end.
    sliders
        (lo, hi) or (lo, hi, step) for each slider, or False for a constant.
    xscale, yscale
        "log" for a logarithmic axis.
    data
        Points to draw: (xs, ys), (xs, ys, errors) or a DataFrame. See `fit`.

    The traits `expression`, `values`, `pinned` and `tools` follow the page and can be set,
    observed and linked. `answers` lists what the learner has answered. Bad input raises
    `InputError`.
    """

    def __init__(
        self,
        expression: Any,
        variable: str | None = None,
        *,
        values: Mapping[Any, Any] | None = None,
        window: tuple[Any, Any] | None = None,
        context: str | Mapping[str, str] | None = None,
        title: str | None = None,
        glossary: Mapping[str, str] | None = None,
        proposal: Mapping[str, Any] | None = None,
        questions: Sequence[OwnQuestion] | None = None,
        mode: str = "explore",
        feedback: str = "immediate",
        model: Any = None,
        seed: int | str | None = None,
        timeout: float | None = None,
        tools: ToolsArgument = None,
        units: Mapping[Any, Any] | None = None,
        domain: tuple[Any, Any] | None = None,
        sliders: Mapping[Any, Any] | None = None,
        xscale: str = "linear",
        yscale: str = "linear",
        data: Any = None,
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        if isinstance(expression, OpenLesson):
            super().__init__(expression, **keywords)
            return
        chosen_model = find_model(model)
        state = LessonState.of(
            expression,
            variable,
            values=values,
            window=window,
            context=context,
            title=title,
            glossary=glossary,
            proposal=proposal,
            questions=questions,
            mode=mode,
            feedback=feedback,
            seed=seed,
            timeout=timeout,
            tools=tools,
            units=units,
            domain=domain,
            sliders=sliders,
            xscale=xscale,
            yscale=yscale,
            data=data,
        )
        super().__init__(OpenLesson(state, chosen_model), **keywords)
        self._owner.author.propose()

    @property
    def report(self) -> Report:
        """The analysis at the present `values`, as `analyze()` gives it: of the first curve."""
        return self.reports[0]

    @property
    def reports(self) -> tuple[Report, ...]:
        """One analysis for each curve, in order, at the present `values`."""
        return self._owner.update(LessonState.caught_up).built.reports_as_asked()

    @property
    def intersections(self) -> tuple[Intersections, ...]:
        """Where each two curves meet, at the present `values`.

        >>> FunctionAnalysis(["x^2", "x + 2"]).intersections  # doctest: +SKIP
        (f meets g: x = -1, y = 1; x = 2, y = 4,)
        """
        curves = self._owner.update(LessonState.caught_up).built.curves
        return curves.all_intersections() if curves else ()

    @property
    def lesson(self) -> Lesson:
        """The title, story, views, questions and construction trail."""
        self._owner.update(LessonState.caught_up)
        return self._owner.update(
            lambda now: now.with_questions_explained(may_analyse=False)
        ).lesson

    @property
    def solution(self) -> Solution | None:
        """The problem worked out at the present `values`, or None for a plain formula.

        >>> FunctionAnalysis("d/dx x^2 sin x").solution.expr  # doctest: +SKIP
        """
        return self._owner.update(LessonState.caught_up).built.solution

    @property
    def results(self) -> dict[str, dict[str, Any]]:
        """What each open tool finds, at the present settings and `values`.

        >>> FunctionAnalysis("x^2", tools="tangent").results["tangent"]["slope"]  # doctest: +SKIP

        A result that does not exist is None, and one that is not known is left out.
        """
        state = self._owner.update(LessonState.with_tools_solved)
        solved = state.tools.current(state.values)
        return {name: copy.deepcopy(each.results) for name, each in solved.items()}

    def ask(self, message: str) -> Turn:
        """Ask the tutor about the page as it stands. The reply also appears in the widget.

        >>> print(fa.ask("Where is the maximum?"))  # doctest: +SKIP

        With no model, or if it fails, the reply is the analysis's own account. The result has
        `.text`, `.source` ("model" or "analysis") and `.prompt`, which is what a model is sent.
        """
        return self._owner.tutor.ask(message)

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for a model's background work. False means that `timeout` seconds ran out first.

        >>> fa = FunctionAnalysis("v_0 t - g t^2/2", model="openai/gpt-5.2")  # doctest: +SKIP
        >>> fa.wait()  # doctest: +SKIP
        True

        An observer that the work itself has set off cannot wait for it, and returns at once.
        """
        return self._owner.wait(timeout)

    def fit(self) -> Fit:
        """Move the sliders to the least-squares values for `data`. Needs the `fit` extra.

        >>> fa.fit().uncertainties  # doctest: +SKIP

        The result has `.values`, `.uncertainties`, `.residuals` and `.chi_square`. If the fit
        fails, InputError says why and nothing moves.
        """
        fit = self._owner.update(LessonState.fitted).fit
        assert fit
        return fit

    def undo(self) -> None:
        """Take back the last change of formula or variable, with all that it dropped."""
        self._owner.update(LessonState.undone)

    def save(self, path: PathLike) -> Path:
        """Write the lesson, its sliders, pins and zoom, and the quiz so far to a JSON file.

        >>> fa.save("projectile.json")  # doctest: +SKIP
        """
        return save_lesson(path, self._owner.update(LessonState.caught_up))

    @classmethod
    def load(cls, path: PathLike, *, model: Any = None) -> Self:
        """Open a file written by `save`. No model is called, and nothing in the file is run.

        >>> FunctionAnalysis.load("projectile.json")  # doctest: +SKIP

        `model` is as in the constructor. It answers only when someone asks, or wants more.
        """
        return cls(OpenLesson(load_lesson(path), find_model(model)))

    def to_figure(self) -> "graph_objects.Figure":
        """The open view, as it stands on the page, as a plotly.py figure.

        >>> fa.to_figure().update_layout(height=300)  # doctest: +SKIP
        """
        from algebench_widgets.figure.plotly_figure import to_plotly  # slow to import

        return to_plotly(*self._chart())

    def to_image(self, path: PathLike) -> Path:
        """Write the chart as it stands to a .svg, .png or .pdf file. Needs the `paper` extra.

        >>> fa.to_image("slide.png")  # doctest: +SKIP
        """
        from algebench_widgets.paper.chart import write_image

        return write_image(path, *self._chart())
