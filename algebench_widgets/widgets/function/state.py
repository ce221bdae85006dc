"""The traits of FunctionAnalysis, and how the lesson and the report are kept in step with them."""

from collections.abc import Mapping, Sequence
from typing import Any

import traitlets
from IPython.core.interactiveshell import InteractiveShell
from msgspec.structs import replace

from algebench_widgets.cas import Report, analyze
from algebench_widgets.formula import check_values, read_formula
from algebench_widgets.lesson import BuiltLesson, Lesson, View, build_lesson, retell
from algebench_widgets.saved.lesson import SavedLesson
from algebench_widgets.widgets.function.arguments import (
    check_pins,
    edited_request,
    part_request,
    swept_request,
)
from algebench_widgets.widgets.function.payload import Findings, PageContent
from algebench_widgets.widgets.packing import to_packed
from algebench_widgets.widgets.page import page_request, to_json
from algebench_widgets.widgets.quiz.host import QuizHost


class FunctionState(QuizHost):
    _kind = traitlets.Unicode("function").tag(sync=True)

    # Typed Any so that a bad value meets our own checks, and their messages, first.
    expression = traitlets.Any(help="The formula. Setting it makes a new lesson.")
    values = traitlets.Any(help="The sliders' values by name. Any left out stay as they are.").tag(
        sync=True
    )
    pinned = traitlets.Any(help="The x positions of the pinned readouts.").tag(sync=True)

    _view = traitlets.Unicode().tag(sync=True)
    _content = traitlets.Instance(PageContent).tag(sync=True, to_json=to_json)
    _findings = traitlets.Tuple().tag(sync=True, to_json=to_packed)

    _built: BuiltLesson
    _starting_values: dict[str, float]
    # The lessons left by way of a ƒ button, the latest last.
    _wholes: tuple[SavedLesson, ...] = ()
    _edition = 0

    @property
    def report(self) -> Report:
        """The analysis at the present `values`, as `analyze()` gives it."""
        return self._caught_up().report

    @property
    def lesson(self) -> Lesson:
        """The title, story, views, questions and construction trail."""
        with self._lesson_lock:
            return replace(self._caught_up().lesson, questions=self._questions)

    @property
    def _open_view(self) -> View | None:
        views = self._built.lesson.views
        return next((view for view in views if view.id == self._view), views[0] if views else None)

    @property
    def _swept(self) -> str:
        view = self._open_view
        return view.x_var if view else self._built.formula.variable

    @property
    def _begun(self) -> bool:
        """Whether a new lesson for the same formula would undo something that the learner did."""
        start = _fresh_start(self._built, self._starting_values)
        moved = (self.values, self._view) != (start.values, start.view or "")
        return moved or bool(self.pinned) or self._quiz_begun

    def _given_or_moved(self) -> dict[str, float]:
        # Not from `lesson.values`, which follow the sliders as the story is retold.
        first, given = self._starting_values, self._built.request.values
        starts = [first | view.values for view in self._built.lesson.views] or [first]
        return {
            name: value
            for name, value in self.values.items()
            if name in given or all(start.get(name) != value for start in starts)
        }

    def _quiz_focus(self) -> tuple[Sequence[str], tuple[float, float] | None]:
        return self._built.lesson.focus()

    def _snapshot(self) -> SavedLesson:
        with self._lesson_lock:
            built = replace(self._caught_up(), lesson=self.lesson)
            return SavedLesson(
                built, dict(self.values), tuple(self.pinned), self._view or None, self._quiz_state()
            )

    def _adopt(self, built: BuiltLesson, wholes: tuple[SavedLesson, ...] | None = None) -> None:
        """Show a new lesson from its start."""
        with self._lesson_lock, self.hold_sync():
            self._show(_fresh_start(built, built.lesson.values), wholes)
            self._start_quiz(built.lesson.questions, built.request.in_sight)

    def _show(self, saved: SavedLesson, wholes: tuple[SavedLesson, ...] | None = None) -> None:
        with self._lesson_lock, self.hold_sync(), self.hold_trait_notifications():
            self._built, self._starting_values = saved.built, saved.built.lesson.values
            self._wholes = self._wholes if wholes is None else wholes
            self._edition += 1
            self._view = saved.view or ""
            self.expression = saved.built.request.expression
            self.values, self.pinned = saved.values, list(saved.pinned)
            self._findings = ()
            self._publish()

    def _publish(self) -> None:
        whole = self._wholes[-1].built.formula if self._wholes else None
        with self.hold_sync():
            self._content = PageContent.of(self._built, self._edition, whole)
            self._add_findings(self._built.report)

    def _add_findings(self, report: Report) -> Findings:
        others = [each for each in self._findings if each.report.variable != report.variable]
        findings = Findings.of(report, self._built.lesson)
        self._findings = (*others, findings)
        return findings

    def _caught_up(self) -> BuiltLesson:
        """The lesson at the present values. Done on demand, as a drag sets them many times."""
        with self._lesson_lock:
            variable = self._built.formula.variable
            if self._built.report.values != self._parameter_values(variable):
                self._retell(self._analyse(variable, self.values))
            return self._built

    def _retell(self, report: Report) -> None:
        self._built = retell(self._built, report)
        self._publish()

    def _parameter_values(self, variable: str) -> dict[str, float]:
        return {name: value for name, value in self.values.items() if name != variable}

    def _analyse(
        self, variable: str, values: Mapping[str, float], timeout: float | None = None
    ) -> Report:
        request, formula = self._built.request, self._built.formula
        along = replace(formula, variable=variable)
        return analyze(
            along,
            values={name: values[name] for name in along.parameters},
            window=request.window if variable == formula.variable else None,
            timeout=timeout or request.timeout,
        )

    def _swept_findings(self) -> Findings:
        """The findings along the open view's variable, at the present values."""
        with self._lesson_lock:
            self._caught_up()
            swept = self._swept
            wanted = (swept, self._parameter_values(swept))
            known: tuple[Findings, ...] = self._findings
            for findings in known:
                if (findings.report.variable, findings.report.values) == wanted:
                    return findings
            return self._add_findings(self._analyse(swept, self.values))

    @traitlets.validate("values")
    def _check_values(self, proposal: Any) -> dict[str, float]:
        built, view, given = self._built, self._open_view, proposal["value"]
        start = built.lesson.values | (view.values if view else {})
        # A view along a parameter has a slider for the usual variable too.
        formula = built.formula
        if formula.variable in start:
            formula = replace(formula, variable="")
        if "values" in self._property_lock:
            # The page may not have heard yet that the formula changed.
            given = {name: value for name, value in given.items() if name in start}
        merged = {**start, **(self.values or {}), **check_values(formula, given)}
        return {name: merged[name] for name in start}

    @traitlets.observe("values")
    def _follow_values(self, _change: Any) -> None:
        """Analyse when the cell ends, as there may be no page to ask for it.

        A loop then costs one analysis, and a linked slider, which runs no cell, costs none.
        """
        if "values" not in self._property_lock and InteractiveShell.initialized():
            InteractiveShell.instance().events.register("post_run_cell", self._after_cell)

    def _after_cell(self, _result: object) -> None:
        InteractiveShell.instance().events.unregister("post_run_cell", self._after_cell)
        if self.comm is not None:
            self._refresh()

    def _get_embed_state(self, drop_defaults: bool = False) -> Any:
        """What ipywidgets.embed writes, perhaps from a script, where no cell ever ends."""
        self._refresh()
        return super()._get_embed_state(drop_defaults)

    @traitlets.validate("pinned")
    def _check_pinned(self, proposal: Any) -> list[float]:
        return check_pins(proposal["value"])

    @traitlets.validate("expression")
    def _check_expression(self, proposal: Any) -> str:
        return read_formula(proposal["value"]).source

    @traitlets.observe("expression")
    def _follow_expression(self, change: Any) -> None:
        if change["new"] == self._built.request.expression:
            return
        try:
            request = edited_request(self._built, self._given_or_moved(), change["new"])
            self._adopt(build_lesson(request), wholes=())
        except BaseException:
            self.expression = self._built.request.expression
            raise

    @page_request
    def _edit(self, expression: str) -> None:
        self.expression = expression

    @page_request
    def _sweep(self, variable: str) -> None:
        self._adopt(build_lesson(swept_request(self._built, self._given_or_moved(), variable)))

    @page_request
    def _refresh(self) -> None:
        with self.hold_sync():
            self._swept_findings()

    @page_request
    def _try_longer(self) -> None:
        with self._lesson_lock:
            timeout = self._swept_findings().longer_timeout
            if self._built.lesson.outcome == "analysis_failed" and not self._begun:
                self._adopt(build_lesson(replace(self._built.request, timeout=timeout)))
                return
            report = self._analyse(self._swept, self.values, timeout)
            if report.variable == self._built.formula.variable:
                self._retell(report)
            else:
                self._add_findings(report)

    @page_request
    def _analyse_part(self, expression: str) -> None:
        request = part_request(self._built, self.values, expression, self._swept)
        self._adopt(build_lesson(request), wholes=(*self._wholes, self._snapshot()))

    @page_request
    def _go_back(self) -> None:
        if self._wholes:
            *others, whole = self._wholes
            with self._lesson_lock, self.hold_sync():
                self._show(whole, tuple(others))
                self._start_quiz(whole.built.lesson.questions, whole.built.request.in_sight)


def _fresh_start(built: BuiltLesson, values: dict[str, float]) -> SavedLesson:
    views = built.lesson.views
    if not views:
        return SavedLesson(built, values)
    return SavedLesson(built, values | views[0].values, view=views[0].id)
