"""The part of FunctionAnalysis that keeps the conversation with the tutor."""

import dataclasses
import time
from collections.abc import Mapping
from itertools import count
from typing import Any

import msgspec
import traitlets
from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.figure.text import printable
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.tutor import ChartState, PageState, QuizMoment, Topic, Turn, TutorRequest
from algebench_widgets.saved.lesson import SavedLesson
from algebench_widgets.widgets.jobs import Job
from algebench_widgets.widgets.page import page_request
from algebench_widgets.widgets.tutor.model_host import ModelHost
from algebench_widgets.widgets.tutor.traits import Action, Exchange

MAX_MESSAGE = 4_000
KEPT_EXCHANGES = 30
REMEMBERED_EXCHANGES = 6

_SECONDS_BETWEEN_DRAFTS = 0.08
_exchange_ids = count(1)


class TutorHost(ModelHost):
    # A ChartState, which the page sends after a zoom or a click in the legend.
    _chart = traitlets.Dict(allow_none=True, default_value=None).tag(sync=True)

    def ask(self, message: str) -> Turn:
        """Ask the tutor about the page as it stands. The reply also appears in the widget.

        >>> print(fa.ask("Where is the maximum?"))  # doctest: +SKIP

        With no model, or if it fails, the reply is the analysis's own account. The result has
        `.text`, `.source` ("model" or "analysis") and `.prompt`, which is what a model is sent.
        """
        with self._lesson_lock:
            request = self._tutor_request(message, Topic(), self.values, self._chart)
            exchange = self._open_exchange(request)
        if self._model is None:
            return exchange.turn
        model = self._model
        self._lanes.run("tutor", "", lambda job: self._answer(model, request, exchange, job))
        found = (each.turn for each in self._conversation if each.id == exchange.id)
        return next(found, replace(exchange.turn, problem="Stopped."))

    @page_request
    def _ask_tutor(
        self, message: str, topic: object, values: object = None, chart: object = None
    ) -> None:
        """The page sends its own sliders and chart, which run ahead of the traits."""
        about = msgspec.convert(topic, Topic)
        live = self.values | msgspec.convert(values or {}, dict[str, float])
        with self._lesson_lock, self.hold_sync():
            request = self._tutor_request(message, about, live, chart or self._chart)
            exchange = self._open_exchange(request)
            if model := self._model:
                self._lanes.start("tutor", "", lambda j: self._answer(model, request, exchange, j))

    @page_request
    def _model_action(self, action: Action) -> None:
        with self._lesson_lock, self.hold_sync():
            if action in ("stop", "clear"):
                self._stop_reply()
            if action == "clear":
                self._conversation = ()
            self._steer_proposal(action)

    def _show(self, saved: SavedLesson, wholes: tuple[SavedLesson, ...] | None = None) -> None:
        with self._lesson_lock, self.hold_sync():
            if self._conversation and saved.built.formula != self._built.formula:
                self._model_action("clear")
            super()._show(saved, wholes)

    def _tutor_request(
        self, message: object, topic: Topic, values: Mapping[str, float], chart: Any
    ) -> TutorRequest:
        if not isinstance(message, str) or not message.strip():
            raise InputError('Ask in words, as in ask("Why does it peak?").')
        if len(message) > MAX_MESSAGE:
            raise InputError(f"A message may have at most {MAX_MESSAGE:,} characters.")
        request = TutorRequest(
            "\n".join(map(printable, message.strip().splitlines())),
            topic,
            self._built.request.context,
            self._page_state(values, chart),
            self._quiz_moment(topic.name) if topic.kind == "question" else None,
            self._curtain_down,
        )
        history = [
            (each.turn.message, each.turn.text)
            for each in self._conversation
            if each.turn.source == "model" and each.turn.text
            # Any other reply may hold the very finding that is being kept back.
            if not request.is_guarded or (each.guarded and each.topic == topic)
        ]
        return dataclasses.replace(request, history=tuple(history[-REMEMBERED_EXCHANGES:]))

    def _page_state(self, values: Mapping[str, float], sent: Any) -> PageState:
        view, chart = self._open_view, msgspec.convert(sent or None, ChartState | None)
        if view and not (chart and (chart.edition, chart.view) == (self._edition, view.id)):
            chart = ChartState.at_first(view, self._edition)
        # The panel's own findings, if they will do: "Try longer" may have added to them.
        report = self._swept_findings().report
        if any(values[name] != value for name, value in report.values.items()):
            report = self._analyse(self._swept, values)
        return PageState(
            self._built.lesson, report, view, chart if view else None, tuple(self.pinned)
        )

    def _quiz_moment(self, question_id: str) -> QuizMoment:
        question = next((each for each in self._questions if each.id == question_id), None)
        if question is None:
            raise InputError("That question is no longer in the quiz.")
        attempts = {attempt.question_id: attempt for attempt in self._attempts}
        withheld = self.feedback == "end" and any(
            each.round == question.round and each.id not in attempts for each in self._questions
        )
        return QuizMoment(question, None if withheld else attempts.get(question_id))

    def _open_exchange(self, request: TutorRequest) -> Exchange:
        self._stop_reply()
        pending = self._model is not None
        turn = Turn(request.message, source="model") if pending else request.answer_from_analysis()
        exchange = Exchange(next(_exchange_ids), request.topic, turn, request.is_guarded, pending)
        self._conversation = (*self._conversation, exchange)[-KEPT_EXCHANGES:]
        return exchange

    def _answer(
        self, model: LanguageModel, request: TutorRequest, exchange: Exchange, job: Job
    ) -> None:
        shown_at = 0.0
        # Drafts come from the call's own thread, which an observer's hold on the lock would block.
        streams = not self._lanes.is_held_here

        def show(text: str) -> None:
            nonlocal shown_at
            if streams and time.monotonic() - shown_at >= _SECONDS_BETWEEN_DRAFTS:
                shown_at = time.monotonic()
                with self._lesson_lock:
                    if not job.cancelled.is_set():
                        self._draft = text

        try:
            turn = request.answer_from(model, job.cancelled, show)
            with self._lesson_lock:
                job.stop_if_cancelled()
                self._settle(exchange, turn)
        finally:
            # An interrupted cell must not leave the pane waiting.
            with self._lesson_lock:
                if exchange in self._conversation:
                    self._stop_reply()

    def _stop_reply(self) -> None:
        self._lanes.cancel("tutor")
        for exchange in self._conversation:
            if exchange.pending:
                has_numbers = any(map(str.isdigit, self._draft))
                problem = "Stopped before its numbers were checked." if has_numbers else "Stopped."
                self._settle(exchange, replace(exchange.turn, text=self._draft, problem=problem))

    def _settle(self, exchange: Exchange, turn: Turn) -> None:
        settled = replace(exchange, turn=turn, pending=False)
        with self.hold_sync():
            self._conversation = tuple(settled if e is exchange else e for e in self._conversation)
            self._draft = ""
