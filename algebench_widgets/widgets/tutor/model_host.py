"""The part of FunctionAnalysis that asks a model for a lesson, and for more questions."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from numbers import Real
from typing import Any

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.lesson import BuiltLesson, Note
from algebench_widgets.lesson.trail import Stage, summarise
from algebench_widgets.llm.model import LanguageModel, ModelError, find_model
from algebench_widgets.llm.proposer import RejectedError, more_questions, propose
from algebench_widgets.quiz import Question
from algebench_widgets.quiz.rounds import ROUND_SIZE
from algebench_widgets.saved.lesson import SavedLesson
from algebench_widgets.widgets.function.state import FunctionState
from algebench_widgets.widgets.jobs import Job, Lanes
from algebench_widgets.widgets.page import page_request
from algebench_widgets.widgets.tutor.traits import Action, ModelStatus, TutorTraits

LANES = ("proposal", "round", "questions", "tutor")


class ModelHost(FunctionState, TutorTraits):
    _model: LanguageModel | None = None
    # A checked lesson that came after the learner had begun.
    _offer: BuiltLesson | None = None

    def setup_instance(self, *args: Any, **kwargs: Any) -> None:
        super().setup_instance(*args, **kwargs)
        self._lanes = Lanes(self._show_work, self._lesson_lock)

    def _configure_model(self, model: object) -> None:
        self._model = find_model(model)
        self._model_status = ModelStatus(self._model.name if self._model else "")

    def wait(self, timeout: float | None = None) -> bool:
        """Wait for a model's background work. False means that `timeout` seconds ran out first.

        >>> fa = FunctionAnalysis("v_0 t - g t^2/2", model="openai/gpt-5.2")  # doctest: +SKIP
        >>> fa.wait()  # doctest: +SKIP
        True

        An observer that the work itself has set off cannot wait for it, and returns at once.
        """
        if timeout is not None and not (isinstance(timeout, Real) and 0 <= timeout <= math.inf):
            raise InputError(f"timeout must be a number of seconds, not {timeout!r}.")
        return self._lanes.wait(*LANES, timeout=timeout)

    def close(self) -> None:
        """Remove the widget from the notebook, and drop any call to a model."""
        self._lanes.cancel(*LANES)
        super().close()

    def set_state(self, sync_data: Any) -> None:
        # A move from the page must not land in the middle of taking up a proposal.
        with self._lesson_lock:
            super().set_state(sync_data)

    @property
    def _begun(self) -> bool:
        return self._touched or super()._begun

    def _show(self, saved: SavedLesson, wholes: tuple[SavedLesson, ...] | None = None) -> None:
        with self._lesson_lock, self.hold_sync():
            super()._show(saved, wholes)
            self._touched, self._offer = False, None
            self._lanes.cancel("proposal", "questions")
            self._report_outcome("adopted" if saved.built.proposal.source == "model" else "")
            # The constructor asks once its arguments have all passed, and load() never does.
            if self.comm is not None:
                self._request_proposal()

    def _request_proposal(self) -> None:
        """A teacher's proposal stands, and so does one that a model has made already."""
        model, built = self._model, self._built
        if model and built.proposal.source == "rules" and built.lesson.outcome != "nothing_to_plot":
            self._report_outcome("")
            self._lanes.start("proposal", "", lambda job: self._consult(model, built, job))

    def _consult(self, model: LanguageModel, built: BuiltLesson, job: Job) -> None:
        try:
            suggestion, checked = propose(model, built, job.cancelled)
        except (ModelError, InputError) as error:
            with self._lesson_lock:
                job.stop_if_cancelled()
                self._report_outcome("failed", str(error))
                self._add_to_trail(_failure("proposal", error))
            return
        cut_short = "The reply was cut short, so it is only a part." * suggestion.reply.cut_short
        with self._lesson_lock, self.hold_sync():
            job.stop_if_cancelled()
            if reason := suggestion.proposal.abstention[:300]:
                self._report_outcome("abstained", quote=reason)
                self._add_to_trail(
                    [Note("proposal", "warning", None, f"The model abstained. {reason}")]
                )
            elif self._begun:
                self._offer = checked
                self._report_outcome("offered", cut_short)
            else:
                self._adopt(checked)
                self._report_outcome("adopted", cut_short)

    def _question_source(self, count: int, asked: Sequence[Question]) -> Sequence[Question]:
        model, questions = self._model, list[Question]()
        if model is None or self._built.lesson.outcome != "plotted":
            return ()

        def write(job: Job) -> None:
            with self._lesson_lock:
                built, x_range = self._built, self._quiz_focus()[1]
                report = self._analyse(built.formula.variable, self._starting_values)
            wanted, context = min(count, ROUND_SIZE), built.request.context
            try:
                new, notes = more_questions(
                    model, report, context, asked, wanted, job.cancelled, x_range
                )
                problem = "None of its questions passed the checks." * (not new)
            except ModelError as error:
                new, problem = [], str(error)
                notes = _failure("questions", error)
            with self._lesson_lock:
                job.stop_if_cancelled()
                questions.extend(new)
                self._add_to_trail(notes)
                self._note_questions(problem)

        self._lanes.run("questions", "", write)
        return questions

    def _note_questions(self, problem: str) -> None:
        """An offer that is still open matters more than a round from the rules."""
        if problem and not self._offer:
            self._report_outcome("noted", f"The rules wrote this round. {problem}")
        elif self._model_status.outcome == "noted":
            self._report_outcome("")

    @page_request
    def _request_round(self) -> str | Future[str | None] | None:
        """With a model, the kernel stays free to hear a slider, or Cancel."""
        add_round = super()._request_round
        if self._model is None:
            return add_round()
        first: Future[Any] = Future()

        def work(_job: Job) -> None:
            try:
                first.set_result(add_round())
            except BaseException as error:
                first.set_exception(error)

        self._lanes.start("round", "", work)
        return first

    def _steer_proposal(self, action: Action) -> None:
        if action == "cancel":
            if "proposal" in self._lanes.jobs:
                self._report_outcome("cancelled")
            self._lanes.cancel("proposal", "questions")
        elif action == "accept" and self._offer:
            self._adopt(self._offer)
        elif action == "retry":
            self._request_proposal()
        elif action == "dismiss":
            self._offer = None
            self._report_outcome("")

    def _show_work(self) -> None:
        jobs = self._lanes.jobs
        working = "questions" if "questions" in jobs else "proposal" if "proposal" in jobs else ""
        self._model_status = replace(self._model_status, working=working)

    def _report_outcome(self, outcome: str, message: str = "", quote: str = "") -> None:
        status = self._model_status
        self._model_status = replace(status, outcome=outcome, message=message, quote=quote)

    def _add_to_trail(self, notes: Sequence[Note]) -> None:
        lesson = self._built.lesson
        if notes:
            trail = summarise([*lesson.construction.notes, *notes], len(lesson.views))
            self._built = replace(self._built, lesson=replace(lesson, construction=trail))
            self._publish()


def _failure(stage: Stage, error: Exception) -> list[Note]:
    reasons = error.notes if isinstance(error, RejectedError) else []
    return [Note(stage, "warning", None, f"The model's {stage} failed. {error}"), *reasons]
