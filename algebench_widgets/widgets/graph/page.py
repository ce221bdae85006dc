"""The half of GraphEvidence that faces the page: its synced traits, and the page's requests."""

from typing import TYPE_CHECKING, Any

import ipywidgets
import msgspec
import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.figure.text import printable
from algebench_widgets.graphs import draw_graph, load_image
from algebench_widgets.graphs.answers import check_question
from algebench_widgets.graphs.corrections.kinds import Correction, HandleKind
from algebench_widgets.graphs.corrections.typed import (
    dropped,
    known_points,
    tick_step,
    typed_move,
)
from algebench_widgets.graphs.fit import Fit, fit_curve
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.study import Study
from algebench_widgets.records import Record
from algebench_widgets.widgets.graph import static
from algebench_widgets.widgets.graph.state import LANES, GraphState
from algebench_widgets.widgets.graph.view import view_of
from algebench_widgets.widgets.page import Page, page_request, to_json

if TYPE_CHECKING:
    from algebench_widgets.widgets.function.widget import FunctionAnalysis

CHIPS = {
    "Domain": "What is the domain?",
    "Range": "What is the range?",
    "Intercepts": "What are the intercepts?",
    "Extrema": "What are the maximum and minimum?",
    "Rises and falls": "Where is it increasing, and where is it decreasing?",
    "Positive": "Where is it positive?",
    "Asymptotes": "What are the asymptotes?",
    "Continuity": "Is it continuous?",
}


class Task(Record, frozen=True):
    lane: str
    status: str
    progress: float | None


class Status(Record, frozen=True):
    tasks: tuple[Task, ...]
    problem: str | None
    model: str | None
    model_problem: str | None
    is_pinned: bool
    reference_text: str
    can_undo: bool


class FitView(Record, frozen=True):
    fit: Fit
    latex: str


def _synced(default: object = None) -> Any:
    return traitlets.Any(default).tag(sync=True, to_json=to_json)


class GraphPage(Page):
    _kind = traitlets.Unicode("graph").tag(sync=True)
    _chips = _synced(CHIPS)
    _image_url = _synced()
    _view = _synced()
    _status = _synced()
    _answers = _synced(())
    _fit = _synced()
    _analysis = traitlets.Instance(Page, allow_none=True).tag(
        sync=True, **ipywidgets.widget_serialization
    )

    def __init__(self, **traits: Any) -> None:
        self._state = GraphState(self._publish)
        self._shown: Study | None = None
        super().__init__(**traits)
        self._publish()

    def close(self) -> None:
        """Remove the widget from the notebook, and drop any work in flight."""
        if self.comm is not None:
            self._state.lanes.cancel(*LANES)
            self._drop_analysis()
        super().close()

    def _publish(self) -> None:
        state = self._state
        with state.lanes.locked(), self.hold_sync():
            study, shown = state.study, self._shown
            self._status = Status(
                tuple(
                    Task(lane, job.status, job.progress) for lane, job in state.lanes.jobs.items()
                ),
                state.problem,
                state.client.settings.name if state.client else None,
                state.model_problem,
                state.is_pinned,
                state.reference_text,
                state.can_undo,
            )
            self._is_working = bool(self._status.tasks)
            self._answers = state.answers
            if study and study is not shown:
                if shown is None or shown.picture is not study.picture:
                    self._image_url = study.picture.url()
                if shown is None or shown.state != study.state:
                    self._drop_analysis()
                self._view, self._shown = view_of(study), study
                self._show_evidence(study)

    def _show_evidence(self, study: Study) -> None:
        raise NotImplementedError

    def _fitted(self) -> Fit:
        from algebench_widgets.formula import read_formula

        self._state.require_study()
        # A model's reading that landed in mid-fit would leave a formula for the old evidence.
        with self._state.lanes.locked():
            if self._fit is None:
                fit = fit_curve(self._state.require_study().state)
                self._fit = FitView(fit, read_formula(fit.formula, "x").latex)
            fitted: Fit = self._fit.fit
        return fitted

    def _new_analysis(self) -> "FunctionAnalysis":
        from algebench_widgets.widgets.function.widget import FunctionAnalysis

        fit = self._fitted()
        return FunctionAnalysis(fit.formula, "x", window=fit.window)

    def _drop_analysis(self) -> None:
        analysis, self._analysis, self._fit = self._analysis, None, None
        if analysis is not None:
            analysis.close()

    def _summary(self) -> str:
        problem = self._state.model_problem
        return printable(static.summary(self._state.study) + (f"\n{problem}" if problem else ""))

    def _picture(self) -> dict[str, str]:
        study = self._shown
        return {"image/png": static.annotated_png(study, self._view)} if study else {}

    def _exported_traits(self) -> dict[str, Any]:
        """The chips' answers go too, so that they work with no kernel."""
        self._state.lanes.wait(*LANES)
        study, analysis = self._state.study, self._analysis
        return super()._exported_traits() | {
            "_stock": to_json(
                [study.answer(question) for question in CHIPS.values()] if study else []
            ),
            "_analysis": analysis._exported_traits() if analysis else None,
        }

    @page_request
    def _upload(self, buffers: list[memoryview] | None = None) -> None:
        self._state.measure(load_image(buffers[0] if buffers else b""), in_background=True)

    @page_request
    def _example(self) -> None:
        self._state.measure(draw_graph(), in_background=True)

    @page_request
    def _apply(self, corrections: list[object]) -> None:
        try:
            action = msgspec.convert(corrections, list[Correction])
        except msgspec.ValidationError as error:
            raise InputError(f"That is not a correction: {error}.") from None
        calibration = self._state.require_study().state.calibration
        self._state.correct(*(dropped(each, calibration) for each in action))

    @page_request
    def _type_tick(self, axis: str, text: str) -> None:
        self._state.correct(tick_step("x" if axis == "x" else "y", text))

    @page_request
    def _type_point(self, kind: HandleKind, at: list[float], x: str, y: str) -> None:
        calibration = self._state.require_study().state.calibration
        self._state.correct(typed_move(calibration, kind, (at[0], at[1]), x or None, y or None))

    @page_request
    def _type_known_points(self, pixels: list[list[float]], points: list[list[str]]) -> None:
        self._state.correct(known_points(list(zip(pixels, points, strict=True))))

    @page_request
    def _take_back(self) -> None:
        self._state.undo()

    @page_request
    def _question(self, text: str, buffers: list[memoryview] | None = None) -> None:
        picture = Picture.of(load_image(buffers[0])) if buffers else None
        self._state.ask(check_question(text), picture, in_background=True)

    @page_request
    def _set_reference(self, is_pinned: bool, text: str) -> None:
        self._state.pin(is_pinned, text)

    @page_request
    def _cancel(self, lane: str) -> None:
        self._state.lanes.cancel(lane)

    @page_request
    def _consult(self) -> None:
        self._state.consult(again=True)

    @page_request
    def _analyse(self) -> None:
        if self._analysis is None:
            self._analysis = self._new_analysis()

    @page_request
    def _close_analysis(self) -> None:
        self._drop_analysis()
