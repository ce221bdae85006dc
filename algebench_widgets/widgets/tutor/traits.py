"""The traits that show a model's work and the tutor, on FunctionAnalysis and on Quiz."""

from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Literal

import traitlets

from algebench_widgets.llm.tutor import Topic, Turn
from algebench_widgets.records import Record
from algebench_widgets.widgets.page import page_request, to_json
from algebench_widgets.widgets.quiz.traits import QuizTraits

if TYPE_CHECKING:
    from algebench_widgets.widgets.tutor.host import TutorHost

Action = Literal["cancel", "accept", "dismiss", "retry", "stop", "clear"]

TUTOR_TRAITS = ("_model_status", "_conversation", "_draft", "_touched")


class ModelStatus(Record, frozen=True):
    """The line above the lesson. With no `name` there is no model."""

    name: str = ""
    working: Literal["", "proposal", "questions"] = ""
    # What came of the last piece of work.
    outcome: Literal["", "adopted", "offered", "abstained", "failed", "cancelled", "noted"] = ""
    message: str = ""
    # The model's own words, which predict mode must not show.
    quote: str = ""


class Exchange(Record, frozen=True):
    """A turn in the chat pane. A `guarded` one was written without the report."""

    id: int
    topic: Topic
    turn: Turn
    guarded: bool
    pending: bool = False


class TutorTraits(QuizTraits):
    _model_status = traitlets.Instance(ModelStatus, ()).tag(sync=True, to_json=to_json)
    _conversation = traitlets.Tuple().tag(sync=True, to_json=to_json)
    # The reply so far. It has a trait of its own so that each chunk sends little.
    _draft = traitlets.Unicode().tag(sync=True)
    # Set by the page at the first click or key, which no other trait may show.
    _touched = traitlets.Bool(False).tag(sync=True)

    def _exported_traits(self) -> dict[str, Any]:
        """A file that goes to a class holds nobody's conversation."""
        fresh = {"_model_status": to_json(ModelStatus()), "_conversation": [], "_draft": ""}
        return super()._exported_traits() | fresh


class TutorGuest(TutorTraits):
    """Passes the page's requests on to the FunctionAnalysis that has the model."""

    _analysis: "TutorHost"

    @page_request
    def _ask_tutor(self, **arguments: Any) -> None:
        self._analysis._ask_tutor(**arguments)

    @page_request
    def _model_action(self, action: Action) -> None:
        self._analysis._model_action(action)

    @page_request
    def _request_round(self) -> str | Future[str | None] | None:
        return self._analysis._request_round()
