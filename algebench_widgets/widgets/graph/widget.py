"""GraphEvidence: paste a picture of a graph, see what it shows, and ask about it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

import numpy as np
import traitlets
from numpy.typing import NDArray

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.files import PathLike, write_atomically
from algebench_widgets.graphs import Evidence, ImageSource, load_image
from algebench_widgets.graphs.answers import check_question
from algebench_widgets.graphs.answers.answer import Answer, Step
from algebench_widgets.graphs.calibration import Point
from algebench_widgets.graphs.corrections import typed
from algebench_widgets.graphs.corrections.kinds import (
    Correction,
    PickCurve,
    TreatAsGraph,
    Vouch,
)
from algebench_widgets.graphs.fit import Fit
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.reading import Marker
from algebench_widgets.graphs.study import Study
from algebench_widgets.graphs.witness.findings import Finding
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.settings import VISION_MODEL_VARIABLE, find_settings
from algebench_widgets.widgets.graph import static
from algebench_widgets.widgets.graph.file import load_graph, save_graph
from algebench_widgets.widgets.graph.page import GraphPage
from algebench_widgets.widgets.graph.state import LANES, MEASURING, WITNESS, Mode
from algebench_widgets.widgets.graph.view import trace_csv

if TYPE_CHECKING:
    from algebench_widgets.widgets.function.widget import FunctionAnalysis


class GraphEvidence(GraphPage):
    """Measure a picture of a graph, offline, and draw what was found over it.

    >>> graph = GraphEvidence("homework.png")  # doctest: +SKIP
    >>> graph.ask("What is the domain?").final  # doctest: +SKIP
    '(-3, 1]'

    `image` is a path, bytes or a PIL image. Leave it out to paste or drop one into the widget.

    `model` names a vision model, such as "openai/gpt-5.2", to read the picture as a second witness
    and to take the questions that measurements cannot answer. Left out, it comes from
    `ALGEBENCH_VISION_MODEL`; with that unset, or with `model=""`, nothing is sent anywhere.
    In `mode` "auto" the model is first asked whether the picture is a graph; "on" skips that; and
    "off" sends the picture only with a question. Both can be changed later, as traits.

    `evidence` is what the picture shows, corrections included, or None while there is no picture.
    It can be observed, to act on each picture that is pasted.
    """

    evidence = traitlets.Instance(Evidence, allow_none=True, read_only=True)
    model = traitlets.Any(None)
    mode = traitlets.Any("auto").tag(sync=True)

    def __init__(
        self,
        image: ImageSource | None = None,
        *,
        model: str | None = None,
        mode: Mode = "auto",
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        settings = find_settings(model, VISION_MODEL_VARIABLE)
        picture = None if image is None else load_image(image)
        super().__init__(mode=_checked_mode(mode), **keywords)
        self.model = settings.name if settings else None
        self._use_model()
        self.observe(self._use_model, ["model", "mode"])
        if picture is not None:
            try:
                self._state.measure(picture)
            except BaseException:
                self.close()
                raise

    @property
    def findings(self) -> dict[str, Finding]:
        """The rows of the evidence table by field, each with its `text` and `status`."""
        return {row.field: row for row in self._state.require_study().findings}

    @property
    def answers(self) -> tuple[Answer, ...]:
        """The latest answers about this picture, oldest first."""
        return self._state.answers

    def read(self, image: ImageSource) -> None:
        """Measure another picture. If it is refused, the present one stays."""
        self._state.measure(load_image(image))

    def ask(self, question: str = "", *, image: ImageSource | None = None) -> Answer:
        """Answer a question, with the work shown.

        >>> print(graph.ask("Where is f(x) > 0?"))  # doctest: +SKIP

        What the measurements cannot answer goes to the vision model, if there is one. So does a
        question that is given as an `image`.
        """
        question = check_question(question)
        if not question and image is None:
            raise InputError('Ask a question, such as "What is the domain?".')
        picture = None if image is None else Picture.of(load_image(image))
        answer = self._state.ask(question, picture)
        if answer and answer.outcome == "unclear" and self._state.client and not answer.model:
            self._state.lanes.wait(WITNESS)  # the model may yet supply what is missing
            answer = self._state.ask(question)
        return answer or Answer(question, (Step("It was cancelled."),), "unclear", "unclear")

    def correct(
        self,
        *,
        x_tick: float | str | None = None,
        y_tick: float | str | None = None,
        square: float | str | None = None,
        known_points: Sequence[tuple[Point, Point]] | None = None,
        is_graph: bool = False,
        curve: int | None = None,
        overlay_is_right: bool = False,
    ) -> None:
        """Correct the scale, overrule "not a graph", or pick one of several curves.

        >>> graph.correct(x_tick="pi/2", y_tick=5)  # doctest: +SKIP
        >>> graph.correct(square=1)  # one square of an unlabelled grid  # doctest: +SKIP

        `known_points` is two pairs of a pixel (column, row) and the point (x, y) that it shows.
        `overlay_is_right` vouches for a reading whose confidence is low.
        """
        action: list[Correction] = [TreatAsGraph()] if is_graph else []
        if curve is not None:
            action.append(PickCurve(curve))
        if known_points is not None:
            action.append(typed.known_points(known_points))
        if square is not None:
            action += [typed.tick_step("x", square, 1), typed.tick_step("y", square, 1)]
        if x_tick is not None:
            action.append(typed.tick_step("x", x_tick))
        if y_tick is not None:
            action.append(typed.tick_step("y", y_tick))
        if overlay_is_right:
            action.append(Vouch())
        if action:
            self._state.correct(*action)

    def correct_point(
        self, point: Point, *, to: Point | None = None, marker: Marker | None = None
    ) -> None:
        """Move the end or dot that is near `point`, or change the marker of an end.

        >>> graph.correct_point((-3, 2), marker="open")  # doctest: +SKIP
        >>> graph.correct_point((1, 4), to=(1, 4.5))  # doctest: +SKIP
        """
        state = self._state.require_study().state
        self._state.correct(*typed.point_corrections(state, point, to, marker))

    def undo(self) -> None:
        """Take back the last correction, or if there is none, bring back the last picture."""
        self._state.undo()

    def pin(self, image: ImageSource | None = None, *, text: str | None = None) -> None:
        """Keep a picture (by default the present one) or a text as the reference for questions.

        With a model, a picture pasted into the widget is then taken as a question about it.
        """
        if image is not None:
            self.read(image)
        pins_picture = image is not None or text is None
        if pins_picture:
            self._state.require_study()
        text = self._state.reference_text if text is None else text
        self._state.pin(pins_picture or self._state.is_pinned, text)

    def unpin(self) -> None:
        """Forget the pinned text, and let a pasted picture replace the present one again."""
        self._state.pin(False, "")

    def fit(self) -> Fit:
        """The simplest school formula that follows the trace. Raises InputError if none does.

        >>> graph.fit().formula  # doctest: +SKIP
        '2/(x - 2) + 1'
        """
        return self._fitted()

    def analyze(self) -> "FunctionAnalysis":
        """The formula from `fit()`, opened in a new `FunctionAnalysis`."""
        return self._new_analysis()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for background work, such as a model's reading. False if the time ran out."""
        return self._state.lanes.wait(*LANES, timeout=timeout)

    def to_block(self) -> str:
        """The `GRAPH_EVIDENCE` text block, or "INVALID_GRAPH"."""
        return self._state.require_study().evidence.to_block()

    def to_numpy(self) -> NDArray[np.float64]:
        """The trace, as a row (x, y) for each point from left to right."""
        return np.array(self._traced().evidence.trace, dtype=float).reshape(-1, 2)

    def to_csv(self, path: PathLike) -> Path:
        """Write the trace with columns x, y and piece. Each break in the curve starts a piece."""
        return write_atomically(path, trace_csv(self._traced()).encode())

    def to_figure(self) -> Any:
        """The trace, its dots and its asymptotes as a plotly.py figure."""
        return static.figure(self._traced().evidence)

    def save(self, path: PathLike) -> Path:
        """Write the picture, its evidence, the corrections and the answers to one file."""
        self._state.lanes.wait(MEASURING)
        return save_graph(path, self._state)

    @classmethod
    def load(cls, path: PathLike, *, model: str | None = None) -> Self:
        """Open a file from `save()`. Nothing is measured again, and no model is called."""
        saved = load_graph(path)
        widget = cls(model=model, mode=saved.mode)
        widget._state.study, widget._state.answers = saved.study, saved.answers
        widget._state.pin(saved.is_pinned, saved.reference_text)
        return widget

    def _traced(self) -> Study:
        study = self._state.require_study()
        if not study.evidence.trace:
            cause = study.evidence.reason or "It needs a curve, and a scale on both axes."
            raise InputError(f"There is no trace. {cause}")
        return study

    def _show_evidence(self, study: Study) -> None:
        self.set_trait("evidence", study.evidence)

    def _use_model(self, _change: object = None) -> None:
        settings = find_settings(self.model or "")
        self._state.use(LanguageModel(settings) if settings else None, self.mode)

    @traitlets.validate("model")
    def _validate_model(self, proposal: Any) -> object:
        if proposal.value is not None:
            find_settings(proposal.value)
        return proposal.value

    @traitlets.validate("mode")
    def _validate_mode(self, proposal: Any) -> object:
        return _checked_mode(proposal.value)


def _checked_mode(mode: object) -> object:
    if mode not in get_args(Mode):
        raise UnknownNameError.among("mode", mode, get_args(Mode))
    return mode
