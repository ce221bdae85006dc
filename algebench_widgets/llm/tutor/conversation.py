"""The conversation with the tutor about an open lesson."""

import dataclasses
import re
import time
from collections.abc import Callable, Iterator, Mapping
from itertools import count

from msgspec.structs import replace

from algebench_widgets.cas import Report
from algebench_widgets.errors import InputError
from algebench_widgets.figure.text import printable
from algebench_widgets.jobs import Job, Lanes
from algebench_widgets.lesson.build import retell
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.tools.target import Target
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.tutor.page import ChartState, PageState
from algebench_widgets.llm.tutor.quiz import QuizMoment
from algebench_widgets.llm.tutor.request import TutorRequest
from algebench_widgets.llm.tutor.turn import Topic, Turn
from algebench_widgets.records import Record
from algebench_widgets.store import Store

MAX_MESSAGE = 4_000
KEPT_EXCHANGES = 30
REMEMBERED_EXCHANGES = 6

_SECONDS_BETWEEN_DRAFTS = 0.08
_ASKS_FOR_A_HINT = re.compile(r"\b(?:hints?|clues?|stuck)\b", re.IGNORECASE)
_exchange_ids = count(1)


class Exchange(Record, frozen=True):
    """A turn in the chat pane. A `guarded` one was written without the report."""

    id: int
    topic: Topic
    turn: Turn
    guarded: bool
    pending: bool = False


class Conversation(Record, frozen=True):
    """Only the last exchange can be pending. `draft` is its reply so far."""

    exchanges: tuple[Exchange, ...] = ()
    draft: str = ""

    def awaits(self, exchange: Exchange) -> bool:
        return exchange.pending and self.exchanges[-1:] == (exchange,)

    def with_new(self, exchange: Exchange) -> "Conversation":
        return Conversation((*self.stopped().exchanges, exchange)[-KEPT_EXCHANGES:])

    def with_draft(self, exchange: Exchange, draft: str) -> "Conversation":
        return replace(self, draft=draft) if self.awaits(exchange) else self

    def with_reply(self, exchange: Exchange, turn: Turn) -> "Conversation":
        if not self.awaits(exchange):
            return self
        return Conversation((*self.exchanges[:-1], replace(exchange, turn=turn, pending=False)))

    def stopped(self) -> "Conversation":
        if not self.exchanges:
            return self
        last, has_numbers = self.exchanges[-1], any(map(str.isdigit, self.draft))
        problem = "Stopped before its numbers were checked." if has_numbers else "Stopped."
        return self.with_reply(last, replace(last.turn, text=self.draft, problem=problem))

    def history_for(self, request: TutorRequest) -> tuple[tuple[str, str], ...]:
        return tuple(
            (each.turn.message, each.turn.text)
            for each in self.exchanges
            if each.turn.source == "model" and each.turn.text
            # Any other reply may hold the very finding that is being kept back.
            if not request.is_guarded or (each.guarded and each.topic == request.topic)
        )[-REMEMBERED_EXCHANGES:]


class Tutor:
    def __init__(
        self,
        lesson: Store[LessonState],
        model: LanguageModel | None,
        lanes: Lanes,
        on_change: Callable[[], None],
    ) -> None:
        self._lesson, self._model, self._lanes = lesson, model, lanes
        self._formula = lesson.state.built.formula
        self._store = Store(Conversation(), on_change)

    @property
    def conversation(self) -> Conversation:
        return self._store.state

    def follow(self) -> None:
        """Start afresh if the lesson is now about another formula."""
        earlier, self._formula = self._formula, self._lesson.state.built.formula
        if self._formula != earlier:
            self.clear()

    def ask(
        self,
        message: object,
        topic: Topic = Topic(),  # noqa: B008
        *,
        values: Mapping[str, float] | None = None,
        chart: ChartState | None = None,
        on_page: str = "",
        in_background: bool = False,
    ) -> Turn:
        """The reply, which is still empty if it comes `in_background`.

        The page passes its own `values` and `chart`, which run ahead of the lesson's state, and
        the id of the question that is `on_page`.
        """
        state, model = self._lesson.update(LessonState.refreshed), self._model
        text, waiting = _checked(message), state.quiz.open_question(on_page)
        # Behind the curtain a model has nothing else to talk about.
        wants_hint = _ASKS_FOR_A_HINT.search(text) or (model and state.quiz.curtain_down)
        if topic.kind == "free" and waiting and wants_hint:
            topic = Topic("question", waiting.id)
        if topic.kind == "question":
            state = self._lesson.update(LessonState.with_questions_explained)
        request = _request(state, text, topic, values, chart, on_page)
        if request.quiz and request.wants_hint:
            self._lesson.update(lambda now: now.with_quiz(now.quiz.with_hinted([topic.name])))
        request = dataclasses.replace(request, history=self.conversation.history_for(request))
        turn = Turn(request.message, source="model") if model else request.answer_from_analysis()
        exchange = Exchange(next(_exchange_ids), topic, turn, request.is_guarded, bool(model))
        self._store.update(lambda now: now.with_new(exchange))
        if model:
            launch = self._lanes.start if in_background else self._lanes.run
            launch("tutor", "", lambda job: self._answer(model, request, exchange, job))
        found = (each.turn for each in self.conversation.exchanges if each.id == exchange.id)
        return next(found, replace(turn, problem="Stopped."))

    def stop(self) -> None:
        self._store.update(Conversation.stopped)
        self._lanes.cancel("tutor")

    def clear(self) -> None:
        self._store.update(lambda _: Conversation())
        self._lanes.cancel("tutor")

    def _answer(
        self, model: LanguageModel, request: TutorRequest, exchange: Exchange, job: Job
    ) -> None:
        shown_at = 0.0

        def show(text: str) -> None:
            nonlocal shown_at
            is_due = time.monotonic() - shown_at >= _SECONDS_BETWEEN_DRAFTS
            if is_due and text != self.conversation.draft:
                shown_at = time.monotonic()
                self._store.update(lambda now: now.with_draft(exchange, text))

        try:
            turn = request.answer_from(model, job.cancelled, show)
            job.stop_if_cancelled()
            self._store.update(lambda now: now.with_reply(exchange, turn))
        finally:
            # An interrupted cell must not leave the pane waiting.
            self._store.update(lambda now: now.stopped() if now.awaits(exchange) else now)


def _checked(message: object) -> str:
    if not isinstance(message, str) or not message.strip():
        raise InputError('Ask in words, as in ask("Why does it peak?").')
    if len(message) > MAX_MESSAGE:
        raise InputError(f"A message may have at most {MAX_MESSAGE:,} characters.")
    return "\n".join(map(printable, message.strip().splitlines()))


def _request(
    state: LessonState,
    message: str,
    topic: Topic,
    values: Mapping[str, float] | None,
    chart: ChartState | None,
    on_page: str,
) -> TutorRequest:
    quiz = state.quiz
    question = quiz.question(topic.name) if topic.kind == "question" else None
    waiting = quiz.open_question(question.id if question else on_page)
    # The steps of the lesson's own problem are on the page, so there is no key to keep.
    if waiting and waiting.kind.startswith("worked-") and not (question or quiz.curtain_down):
        waiting = None
    return TutorRequest(
        message,
        topic,
        state.built.request.context,
        _page(state, {**state.values, **(values or {})}, chart),
        QuizMoment(question, quiz.disclosed_attempt(question)) if question else None,
        quiz.curtain_down,
        waiting,
    )


def _page(state: LessonState, values: Mapping[str, float], chart: ChartState | None) -> PageState:
    view = state.view
    if view and not (chart and (chart.edition, chart.view) == (state.edition, view.id)):
        chart = ChartState.at_first(state.arrangement.framed(view), state.edition)
        layers = state.figure.layers if state.figure else ()
        on = (each.switch.id for each in layers if each.switch and each.switch.on)
        chart = replace(chart, shown=state.arrangement.shown((*chart.shown, *on)))
    # The panel's own findings, if they will do: "Try longer" may have added to them.
    report = state.reports[state.swept]
    if not report.values.items() <= values.items():
        report = state.analyse(state.swept, values)
    is_own_variable = state.swept == state.built.formula.variable
    tools = state.tools.described(Target.of(state.opening, report)) if is_own_variable else ()
    curves = retell(state.built, report).curves if state.built.curves and is_own_variable else None
    tools += tuple(_physics_lines(state, report)) if is_own_variable else ()
    lesson, solution = state.built.lesson, state.built.solution
    chart = chart if view else None
    return PageState(lesson, report, view, chart, state.pinned, tools, curves, solution)


def _physics_lines(state: LessonState, report: Report) -> Iterator[str]:
    if view := state.view and state.arrangement.framed(state.view):
        axes = (("horizontal", view.x_scale), ("vertical", view.y_scale))
        yield from (f"The {name} axis is logarithmic." for name, kind in axes if kind == "log")
    if data := state.built.request.physics.data:
        yield f"Data: {len(data.xs)} measured points are drawn over the curve."
    if state.fit and state.fit.values == report.values:
        yield f"Least-squares fit: {'; '.join(str(state.fit).splitlines())}"
