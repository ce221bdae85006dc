"""A model's work on an open lesson: its own version of it, and more questions."""

from collections.abc import Callable, Sequence
from typing import Literal

from msgspec.structs import replace

from algebench_widgets.errors import InputError
from algebench_widgets.jobs import Job, Lanes
from algebench_widgets.lesson import BuiltLesson, Note
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.lesson.trail import Stage
from algebench_widgets.llm.model import LanguageModel, ModelError
from algebench_widgets.llm.proposer import RejectedError, more_questions, propose
from algebench_widgets.quiz import ROUND_SIZE, Question, Subject
from algebench_widgets.records import Record
from algebench_widgets.store import Store

Outcome = Literal["", "adopted", "offered", "abstained", "failed", "cancelled", "noted"]


class ModelStatus(Record, frozen=True):
    """The line above the lesson. With no `name` there is no model."""

    name: str = ""
    working: Literal["", "proposal", "questions"] = ""
    # What came of the last piece of work.
    outcome: Outcome = ""
    message: str = ""
    # The model's own words, which predict mode must not show.
    quote: str = ""


class Author:
    def __init__(
        self,
        lesson: Store[LessonState],
        model: LanguageModel | None,
        lanes: Lanes,
        on_change: Callable[[], None],
    ) -> None:
        self._lesson, self._model, self._lanes, self._on_change = lesson, model, lanes, on_change
        self._edition = lesson.state.edition
        self._status = ModelStatus(outcome=_authorship(lesson.state))
        # A checked lesson that came after the learner had begun.
        self._offer: BuiltLesson | None = None

    @property
    def status(self) -> ModelStatus:
        working = next((lane for lane in ("questions", "proposal") if lane in self._lanes.jobs), "")
        return replace(self._status, name=self._model.name if self._model else "", working=working)

    def follow(self) -> None:
        """Start again if another lesson has been opened."""
        state = self._lesson.state
        if state.edition != self._edition:
            self._edition, self._offer = state.edition, None
            self._status = ModelStatus(outcome=_authorship(state))
            self._lanes.cancel("proposal", "questions")
            self.propose()

    def propose(self) -> None:
        """Ask in the background. A teacher's proposal stands, as do a model's and a problem's."""
        model, state = self._model, self._lesson.state
        built = state.built
        # A model would be told of the first curve only, and would write as if that were all.
        is_open = built.proposal.source == "rules" and not (built.solution or built.curves)
        if model and is_open and built.lesson.outcome != "nothing_to_plot":
            self._status = ModelStatus()
            self._lanes.start("proposal", "", lambda job: self._consult(model, state, job))

    def cancel(self) -> None:
        if "proposal" in self._lanes.jobs:
            self._status = ModelStatus(outcome="cancelled")
        self._lanes.cancel("proposal", "questions")

    def accept(self) -> None:
        if offer := self._offer:
            self._lesson.update(lambda state: state.showing(offer))

    def dismiss(self) -> None:
        self._offer = None
        self._report("")

    def write_questions(self, count: int) -> Sequence[Question]:
        """Checked questions at the starting values, or none. It waits for the model."""
        model, state, questions = self._model, self._lesson.state, list[Question]()
        built = state.built
        if model is None or built.lesson.outcome != "plotted" or state.quiz.kinds:
            return ()

        def write(job: Job) -> None:
            report = state.analyse(built.formula.variable, state.opening.lesson.values)
            asked, source = state.quiz.questions, state.question_source
            subject = Subject.of(report, source.x_range, source.within)
            wanted, context = min(count, ROUND_SIZE), built.request.context
            try:
                new, notes = more_questions(model, subject, context, asked, wanted, job.cancelled)
                problem = "None of its questions passed the checks." * (not new)
            except ModelError as error:
                new, problem, notes = [], str(error), _failure("questions", error)
            self._commit(job, state, lambda now: now.with_notes(*notes))
            questions.extend(new)
            # An offer that is still open matters more than a round from the rules.
            if problem and not self._offer:
                self._report("noted", f"The rules wrote this round. {problem}")
            elif self._status.outcome == "noted":
                self._report("")

        self._lanes.run("questions", "", write)
        return questions

    def _consult(self, model: LanguageModel, state: LessonState, job: Job) -> None:
        try:
            suggestion, checked = propose(model, state.built, job.cancelled)
        except (ModelError, InputError) as error:
            notes = _failure("proposal", error)
            self._commit(job, state, lambda now: now.with_notes(*notes))
            self._report("failed", str(error))
            return
        if reason := suggestion.proposal.abstention[:300]:
            note = Note("proposal", "warning", None, f"The model abstained. {reason}")
            self._commit(job, state, lambda now: now.with_notes(note))
            self._report("abstained", quote=reason)
            return
        cut_short = "The reply was cut short, so it is only a part." * suggestion.reply.cut_short
        after = self._commit(job, state, lambda now: now if now.begun else now.showing(checked))
        if after.edition == state.edition:
            self._offer = checked
            self._report("offered", cut_short)
        elif after.edition == self._edition:  # an observer may have moved on already
            self._report("adopted", cut_short)

    def _commit(
        self, job: Job, began_at: LessonState, change: Callable[[LessonState], LessonState]
    ) -> LessonState:
        """End a job with a change to the lesson that it was begun for, or not at all."""

        def if_still_wanted(now: LessonState) -> LessonState:
            if now.edition != began_at.edition:
                job.cancelled.set()
            job.stop_if_cancelled()
            return change(now)

        return self._lesson.update(if_still_wanted)

    def _report(self, outcome: Outcome, message: str = "", quote: str = "") -> None:
        self._status = ModelStatus(outcome=outcome, message=message, quote=quote)
        self._on_change()


def _authorship(state: LessonState) -> Outcome:
    return "adopted" if state.built.proposal.source == "model" else ""


def _failure(stage: Stage, error: Exception) -> list[Note]:
    reasons = error.notes if isinstance(error, RejectedError) else []
    return [Note(stage, "warning", None, f"The model's {stage} failed. {error}"), *reasons]
