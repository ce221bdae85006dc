"""What a GraphEvidence holds, and the slow work that changes it. It knows nothing of the page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from PIL import Image

from algebench_widgets.errors import InputError, MissingExtraError
from algebench_widgets.graphs import answers, read_picture
from algebench_widgets.graphs.answers.answer import Answer, Step
from algebench_widgets.graphs.corrections.kinds import Correction, CorrectionError
from algebench_widgets.graphs.image import straightened
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.study import Study
from algebench_widgets.jobs import Job, Lanes
from algebench_widgets.llm.model import LanguageModel, ModelError
from algebench_widgets.llm.vision import PICTURE_QUESTION, ask_for_reading, solve

Mode = Literal["auto", "on", "off"]

MEASURING, WITNESS, ASKING = LANES = ("measuring", "witness", "asking")
MOST_ANSWERS = 30
MOST_REPLACED = 5  # pictures that Undo can bring back
LONGEST_REFERENCE = 20_000
NO_PICTURE = "There is no picture yet. Paste one into the widget, or call read(image)."

_STALE = "The evidence has changed since the model wrote this. Ask again."


class GraphState:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.lanes = Lanes(on_change)
        self.changed = on_change
        self.study: Study | None = None
        self.client: LanguageModel | None = None
        self.mode: Mode = "auto"
        self.answers: tuple[Answer, ...] = ()
        self.is_pinned = False
        self.reference_text = ""
        self.problem: str | None = None  # of the last measurement in the background
        self.model_problem: str | None = None
        self._replaced: list[tuple[Study, tuple[Answer, ...]]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._replaced or (self.study and self.study.actions))

    def require_study(self) -> Study:
        self.lanes.wait(MEASURING)
        if self.study is None:
            raise InputError(NO_PICTURE)
        return self.study

    def measure(self, image: Image.Image, *, in_background: bool = False) -> None:
        """The picture in hand stays until the new one has been measured."""

        def work(job: Job) -> None:
            def progress(stage: str, done: float) -> None:
                with self.lanes.locked():
                    job.stop_if_cancelled()
                    job.status, job.progress = stage[:1].upper() + stage[1:], done
                    self.changed()

            reading = read_picture(image, progress)
            warp = reading.straightening
            shown = straightened(image, warp, reading.size) if warp else image
            study = Study(Picture.of(shown), reading)
            with self.lanes.locked():
                job.stop_if_cancelled()
                if self.study:
                    self._replaced = [*self._replaced, (self.study, self.answers)][-MOST_REPLACED:]
                self._switch_to(study, ())

        def reported(job: Job) -> None:
            try:
                work(job)
            except Exception as error:  # a thread has nobody to raise it to
                job.stop_if_cancelled()
                is_plain = isinstance(error, InputError | MissingExtraError)
                self.problem = (
                    str(error) if is_plain else f"The picture could not be read: {error!r}"
                )

        self.problem = None
        if in_background:
            self.lanes.start(MEASURING, "Measuring the picture", reported)
        else:
            self.lanes.run(MEASURING, "Measuring the picture", work)

    def correct(self, *action: Correction) -> None:
        self.require_study()
        with self.lanes.locked():
            assert self.study
            self.problem = None
            self._revise(self.study.after(*action))

    def undo(self) -> None:
        """Take back the last correction, or if there is none, the last change of picture."""
        with self.lanes.locked():
            self.problem = None
            if self.study and self.study.actions:
                self._revise(replace(self.study, actions=self.study.actions[:-1]))
            elif self._replaced:
                self._switch_to(*self._replaced.pop())
                self.changed()
            else:
                raise CorrectionError("There is no correction to undo.")

    def pin(self, is_pinned: bool, text: str) -> None:
        if not isinstance(text, str) or len(text) > LONGEST_REFERENCE:
            raise InputError(f"A reference must be text of up to {LONGEST_REFERENCE:,} characters.")
        self.is_pinned, self.reference_text = is_pinned, text.encode(errors="replace").decode()
        self.changed()

    def use(self, client: LanguageModel | None, mode: Mode) -> None:
        """Switch model or mode. Calls in flight are dropped; a reading already made is kept."""
        with self.lanes.locked():
            self.client, self.mode, self.model_problem = client, mode, None
            self.lanes.cancel(WITNESS, ASKING)
            self.consult()

    def consult(self, *, again: bool = False) -> None:
        """Ask the model to read the picture, unless one already has."""
        client, study, ask_if_graph = self.client, self.study, self.mode == "auto"
        if client is None or study is None or self.mode == "off":
            return
        said = study.testimony
        if said and not again and (ask_if_graph or said.claims.is_graph):
            return

        def work(job: Job) -> None:
            try:
                calibration = study.corrected.calibration
                testimony = ask_for_reading(
                    client, study.picture, calibration, job.cancelled, ask_if_graph=ask_if_graph
                )
            except ModelError as error:
                with self.lanes.locked():
                    job.stop_if_cancelled()
                    self.model_problem = (
                        f"No reading from {client.settings.name}. {error} The measurements stand."
                    )
                return
            with self.lanes.locked():
                job.stop_if_cancelled()
                assert self.study
                self._revise(replace(self.study, testimony=testimony))

        self.model_problem = None
        self.lanes.start(WITNESS, f"{client.settings.name} is reading the picture", work)

    def ask(
        self, question: str, picture: Picture | None = None, *, in_background: bool = False
    ) -> Answer | None:
        """The answer, or None if it was cancelled or is still on its way."""
        self.lanes.wait(MEASURING)
        with self.lanes.locked():
            client = self.client
            measured = _needs_a_model(question) if picture else self._measured_answer(question)
            if client is None or measured.outcome != "unsupported":
                self._keep(measured)
                return measured
        given: list[Answer] = []

        def work(job: Job) -> None:
            while not self.lanes.wait(WITNESS, timeout=0.1):
                job.stop_if_cancelled()
            study = self.study
            try:
                answer = solve(
                    client,
                    job.cancelled,
                    question,
                    study=study,
                    with_evidence=self.mode != "off",
                    reference_text=self.reference_text,
                    question_picture=picture,
                )
            except ModelError as error:
                answer = measured.with_warnings(f"No answer from {client.settings.name}. {error}")
            with self.lanes.locked():
                job.stop_if_cancelled()
                if answer.model and study and self._differs_from(study):
                    answer = answer.with_warnings(_STALE)
                self._keep(answer)
                given.append(answer)

        launch = self.lanes.start if in_background else self.lanes.run
        launch(ASKING, f"{client.settings.name} is answering", work)
        return given[0] if given else None

    def _switch_to(self, study: Study, given: tuple[Answer, ...]) -> None:
        self.study, self.answers, self.model_problem = study, given, None
        self.lanes.cancel(WITNESS, ASKING)
        self.consult()

    def _measured_answer(self, question: str) -> Answer:
        study = self.study
        is_measurable = study is not None and study.evidence.is_graph
        if self.client and not is_measurable and (study or self.reference_text):
            return _needs_a_model(question)
        return study.answer(question) if study else answers.answer(None, question)

    def _keep(self, answer: Answer) -> None:
        others = (each for each in self.answers if each.question != answer.question)
        self.answers = (*others, answer)[-MOST_ANSWERS:]
        self.changed()

    def _differs_from(self, study: Study) -> bool:
        return self.study is None or self.study.evidence != study.evidence

    def _revise(self, study: Study) -> None:
        """Measured answers follow the evidence. A model's cannot, so they are marked as stale."""
        has_changed = self._differs_from(study)

        def revised(answer: Answer) -> Answer:
            if answer.model:
                return answer.with_warnings(_STALE) if has_changed else answer
            return answer if answer.outcome == "unsupported" else study.answer(answer.question)

        self.study, self.answers = study, tuple(map(revised, self.answers))
        self.changed()


def _needs_a_model(question: str) -> Answer:
    step = Step("Only a vision model can answer this.")
    return Answer(question or PICTURE_QUESTION, (step,), answers.UNSUPPORTED, "unsupported")
