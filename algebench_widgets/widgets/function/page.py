"""What passes between a lesson and its page: traits, requests, the still picture and export."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal

import msgspec
import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.picture import heading_svg, to_svg
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.formula import to_text
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.tools.state import OpenTools
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.widgets.function.payload import Arranged, PageContent, PanelContent
from algebench_widgets.widgets.function.physics import FitContent, PhysicsContent, fit_for_export
from algebench_widgets.widgets.function.toolbox import toolbox_of
from algebench_widgets.widgets.packing import to_packed
from algebench_widgets.widgets.page import Page, page_request, to_json
from algebench_widgets.widgets.quiz.traits import LessonPage, state_trait

if TYPE_CHECKING:
    from algebench_widgets.widgets.curve.guest import Guest


class FunctionPage(LessonPage):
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

    @property
    def curve(self) -> "Guest | None":
        """The `CurveAnalysis` that Draw as a curve has opened in this one's place, if it has."""
        return self._guest if self._curve_edition == self._owner.state.edition else None

    def close(self) -> None:
        """Remove the widget from the notebook, with any curve that is open in its place."""
        if self._guest:
            self._guest.close()
        super().close()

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
        reports = map(str, state.built.reports)
        return "\n\n".join([*map(plain_prose, (*paragraphs, *cards)), *reports])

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
        """What ipywidgets.embed writes, perhaps from a script, where no cell ever ends.

        Every reload calls this too, for every widget and within JupyterLab's 2 s. Keep it quick.
        """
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
        self._owner.update(LessonState.fitted)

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
        self._owner.update(LessonState.undone)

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
