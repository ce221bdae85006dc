"""The FunctionAnalysis widget."""

import copy
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

import msgspec
import traitlets

from algebench_widgets.cas import Report
from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.picture import heading_svg, to_svg
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.files import PathLike
from algebench_widgets.formula import to_text
from algebench_widgets.lesson import Lesson
from algebench_widgets.lesson.curves.survey import Intersections
from algebench_widgets.lesson.fitting import Fit
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.tools.state import OpenTools, ToolsArgument
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.llm.model import find_model
from algebench_widgets.llm.tutor import Turn
from algebench_widgets.open_lesson import OpenLesson
from algebench_widgets.problems import Solution
from algebench_widgets.quiz.source import OwnQuestion
from algebench_widgets.saved.lesson import load_lesson, save_lesson
from algebench_widgets.widgets.function.payload import Arranged, PageContent, PanelContent
from algebench_widgets.widgets.function.physics import FitContent, PhysicsContent, fit_for_export
from algebench_widgets.widgets.function.toolbox import toolbox_of
from algebench_widgets.widgets.packing import to_packed
from algebench_widgets.widgets.page import Page, page_request, to_json
from algebench_widgets.widgets.quiz.traits import LessonPage, state_trait

if TYPE_CHECKING:
    from plotly import graph_objects

    from algebench_widgets.widgets.curve.guest import Guest


class FunctionAnalysis(LessonPage):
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

    _kind = traitlets.Unicode("function").tag(sync=True)
    # The edition at which "Draw as a curve" was pressed, and what that opened.
    _curve_edition = traitlets.Int(0).tag(sync=True)
    _guest: "Guest | None" = None
    # In this order, since a view has its own arrangement and sliders.
    _arranged = state_trait(
        lambda state: Arranged(state.edition, state.arranged),
        lambda state, sent: state.with_arranged(sent.views, sent.edition),
    ).synced(from_json=lambda sent, _: msgspec.convert(sent, Arranged))
    _view = state_trait(lambda state: state.view_id, LessonState.in_view).synced()

    expression = state_trait(
        lambda state: state.built.request.typed,
        LessonState.edited,
        help="The formula, a list of them, or a problem. Setting it makes a new lesson.",
    )
    values = state_trait(
        lambda state: state.values,
        LessonState.with_values,
        help="The sliders' values by name. Any left out stay as they are.",
    ).synced(
        # The page may not have heard yet that the formula changed.
        from_json=lambda sent, fa: {name: sent[name] for name in fa.values if name in sent}
    )
    pinned = state_trait(
        lambda state: list(state.pinned),
        LessonState.with_pins,
        help="The x positions of the pinned readouts.",
    ).synced()

    tools = state_trait(
        lambda state: {name: dict(each) for name, each in state.tools.settings.items()},
        LessonState.with_tools,
        help="The open tools and their settings. Any setting left out stays as it is.",
    ).synced(from_json=lambda sent, _: OpenTools(sent))

    _toolbox = state_trait(
        lambda state: state.tools.are_wanted and Target.of(state.opening, state.opening.report)
    ).synced(to_json=lambda target, _: to_packed(toolbox_of(target) if target else []))
    _physics = state_trait(lambda state: state.opening).synced(
        to_json=lambda built, _: to_json(PhysicsContent.of(built))
    )
    _fit = state_trait(lambda state: state.fit).synced(
        to_json=lambda fit, _: to_json(fit and FitContent.of(fit))
    )
    _solved = state_trait(lambda state: state.tools.solved).synced()
    _content = state_trait(
        lambda state: (
            state.built,
            state.edition,
            state.whole and state.whole.built.formula,
            bool(state.earlier),
        )
    ).synced(to_json=lambda parts, _: to_json(PageContent.of(*parts)))
    _findings = state_trait(
        lambda state: (state.reports, state.opening.lesson, state.built.curves)
    ).synced(
        to_json=lambda parts, _: to_packed(
            [PanelContent.of(r, *parts[1:]) for r in parts[0].values()]
        )
    )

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
        built = self._owner.update(LessonState.caught_up).built
        return (
            tuple(each.report for each in built.curves.members) if built.curves else (built.report,)
        )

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
    def curve(self) -> "Guest | None":
        """The `CurveAnalysis` that Draw as a curve has opened in this one's place, if it has."""
        return self._guest if self._curve_edition == self._owner.state.edition else None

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

    def close(self) -> None:
        """Remove the widget from the notebook, with any curve that is open in its place."""
        if self._guest:
            self._guest.close()
        super().close()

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

    def _chart(self) -> tuple[str, Figure]:
        if self.curve:
            return self.curve._chart()
        state = self._owner.update(LessonState.refreshed)
        if (figure := state.figure) is None:
            raise InputError(plain_prose(state.lesson.outcome_message))
        return state.lesson.title, figure

    def _picture(self) -> dict[str, str]:
        state = self._owner.update(LessonState.refreshed)
        lesson = state.lesson
        if state.quiz.curtain_down:
            task = lesson.title if state.built.solution else "Predict the graph"
            svg = heading_svg(task, f"${PageContent.of(state.built).latex}$")
        elif (figure := state.figure) is None:
            svg = heading_svg(lesson.title, lesson.outcome_message)
        else:
            svg = to_svg(lesson.title, figure)
        return {"image/svg+xml": svg}

    def _summary(self) -> str:
        state = self._owner.update(LessonState.with_tools_solved)
        if solution := state.built.solution:
            task = f"{state.lesson.title}: ${solution.problem.latex()}$"
            return plain_prose(task) if state.quiz.curtain_down else str(solution)
        if state.quiz.curtain_down:
            return f"Predict the graph of {to_text(state.built.formula.as_typed)}"
        paragraphs = (state.lesson.title, state.lesson.story or state.lesson.outcome_message)
        cards = state.tools.described(state.target) if state.tools.settings else ()
        return "\n\n".join([*map(plain_prose, (*paragraphs, *cards)), *map(str, self.reports)])

    def _exported_traits(self) -> dict[str, Any]:
        """With no kernel to ask, the file carries the findings for the start of every view."""
        from algebench_widgets.widgets.function.how import with_every_how

        if self.curve:
            return self.curve._exported_traits()
        self._open_toolbox()
        state = self._owner.update(LessonState.with_tool_steps)
        starts = [
            state.analyse(view.x_var, values)
            for view in state.lesson.views
            for values in (view.values, state.values_in(view))
        ]
        if fit := fit_for_export(state):
            starts.append(state.analyse(state.built.formula.variable, fit.values))
        reports = {
            (report.variable, *sorted(report.values.items())): report
            for report in (*starts, *state.reports.values())
        }
        panels = [PanelContent.told(report, state.built) for report in reports.values()]
        traits = super()._exported_traits() | {"_findings": to_packed(with_every_how(panels))}
        return traits | {"_fit": to_json(fit and FitContent.of(fit))}

    def _get_embed_state(self, drop_defaults: bool = False) -> Any:
        """What ipywidgets.embed writes, perhaps from a script, where no cell ever ends."""
        self._open_toolbox()
        self._refresh()
        return super()._get_embed_state(drop_defaults)

    @traitlets.observe("values", "tools")
    def _follow_values(self, _change: object) -> None:
        self._refresh_after_cell()

    @page_request
    def _refresh(self) -> None:
        self._owner.update(LessonState.refreshed)

    @page_request
    def _open_toolbox(self) -> None:
        self._owner.update(LessonState.with_toolbox)

    @page_request
    def _work_steps(self) -> None:
        self._owner.update(LessonState.with_tool_steps)

    @page_request
    def _edit(self, expression: str) -> None:
        self.expression = expression

    @page_request
    def _fit_data(self) -> None:
        self.fit()

    @page_request
    def _use_real(self, names: list[str]) -> None:
        self._owner.update(lambda state: state.with_real(names))

    @page_request
    def _add_curve(self, expression: str) -> None:
        self._owner.update(lambda state: state.with_curve(expression))

    @page_request
    def _remove_curve(self, index: int) -> None:
        self._owner.update(lambda state: state.without_curve(index))

    @page_request
    def _undo(self) -> None:
        self.undo()

    @page_request
    def _open_curve(self) -> None:
        from algebench_widgets.widgets.curve.guest import Guest

        state = self._owner.state
        guest = Guest(self, state)
        self._close_curve()
        self._guest, self._curve_edition = guest, state.edition

    @page_request
    def _curve_traits(self) -> dict[str, Any]:
        if self.curve is None:
            raise InputError("The curve has been closed.")
        return Page._exported_traits(self.curve)

    @page_request
    def _close_curve(self) -> None:
        if self._guest:
            self._guest.close()
        self._guest, self._curve_edition = None, 0

    @page_request
    def _sweep(self, variable: str) -> None:
        self._owner.update(lambda state: state.along(variable))

    @page_request
    def _how(self, feature: str, index: int, curve: int, values: Mapping[str, float]) -> object:
        """Nothing if the page's findings are at other values: it is about to get new ones."""
        from algebench_widgets.widgets.function.how import how

        state = self._owner.update(LessonState.refreshed)
        panel = PanelContent.of(
            state.reports[state.swept], state.opening.lesson, state.built.curves
        )
        if curve in range(len(panel.members)):
            panel = panel.members[curve].findings
        return how(panel, feature, index) if panel.report.values == values else None

    @page_request
    def _work_longer(self) -> None:
        self._owner.update(LessonState.worked_longer)

    @page_request
    def _try_longer(self) -> None:
        self._owner.update(LessonState.tried_longer)

    @page_request
    def _analyse_part(self, expression: str = "", order: Literal[1, 2] | None = None) -> None:
        self._owner.update(
            lambda state: state.derivative(order) if order else state.part(expression)
        )

    @page_request
    def _go_back(self) -> None:
        self._owner.update(LessonState.back)
