"""A CurveAnalysis that is shown in the place of a FunctionAnalysis."""

from typing import Any

from algebench_widgets.formula.plane import read_curve
from algebench_widgets.lesson.plane.state import CurveRequest, CurveState
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.quiz import QuizState
from algebench_widgets.widgets.curve.widget import CurveAnalysis
from algebench_widgets.widgets.page import Page


class Guest(CurveAnalysis):
    """Its messages go through its host's, as some notebooks let no widget reach another's model.

    js/host/guestModel.ts is the other end.
    """

    def __init__(self, host: Page, lesson: LessonState) -> None:
        self._host = host
        asked = lesson.built.request
        source = ", ".join(asked.sources)
        names = read_curve(source).parameters
        values = {name: value for name, value in lesson.values.items() if name in names}
        request = CurveRequest.of(source, values, None, None, asked.timeout)
        quiz = QuizState(seed=lesson.quiz.seed, feedback=lesson.quiz.feedback)
        super().__init__(CurveState.of(request, quiz).refreshed())
        host.on_msg(self._hear)

    def close(self) -> None:
        if self.comm is not None:
            self._host.on_msg(self._hear, remove=True)
        super().close()

    def _send(self, msg: dict[str, Any], buffers: Any = None) -> None:
        super()._send(msg, buffers)
        if msg["method"] in ("update", "custom"):
            self._host.send({"guest": msg})

    def _hear(self, _host: object, message: Any, _buffers: object) -> None:
        sent = message.get("guest", {}) if isinstance(message, dict) else {}
        if "state" in sent:
            self.set_state(sent["state"])
        elif "content" in sent:
            self._answer_request(self, sent["content"], [])
