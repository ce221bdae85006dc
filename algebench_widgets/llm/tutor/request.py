"""One message to the tutor: its prompt, its fallback, and the checks on a model's reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event

from msgspec.structs import replace

from algebench_widgets.formula import to_text
from algebench_widgets.lesson import Context
from algebench_widgets.lesson.checks.prose import NumberCheck
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.llm import instructions
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.prompt import ModelError, Prompt
from algebench_widgets.llm.tutor.explanations import explain
from algebench_widgets.llm.tutor.page import PageState
from algebench_widgets.llm.tutor.quiz import QuizMoment
from algebench_widgets.llm.tutor.turn import Topic, Turn

_HIDDEN = "The analysis stays hidden until the graph is shown."
_MARKDOWN = re.compile(r"\*\*(?=[^\W\d]|\$)([^*\n]+)(?<=\S)\*\*(?!\w)|^#{1,4} ", re.MULTILINE)


@dataclass(frozen=True)
class TutorRequest:
    message: str
    topic: Topic
    context: Context
    page: PageState
    quiz: QuizMoment | None = None
    curtain_down: bool = False
    history: tuple[tuple[str, str], ...] = ()

    @property
    def wants_hint(self) -> bool:
        return self.quiz.attempt is None if self.quiz else self.curtain_down

    @property
    def is_guarded(self) -> bool:
        """Whether the lesson and the report must be kept from the model."""
        return self.wants_hint or self.curtain_down

    def prompt(self) -> Prompt:
        report = self.page.report
        inputs = {"context": str(self.context)}
        if not self.is_guarded:
            inputs |= self.page.briefing()
        if self.quiz or self.is_guarded:
            # A quiz is about the lesson's own variable, whichever one the open view sweeps.
            head = f"{report.formula.function_name}({self.page.lesson.variable})"
            inputs["formula"] = f"{head} = {to_text(report.formula.tree)}"
        inputs |= self.quiz.briefing() if self.quiz else {}
        inputs["message"] = self.message
        return Prompt(self._instructions, inputs, self.history)

    def answer_from_analysis(self, problem: str = "") -> Turn:
        if self.quiz:
            text = self.quiz.explanation()
        else:
            text = _HIDDEN if self.curtain_down else explain(self.topic, self.message, self.page)
        return Turn(self.message, text, "analysis", problem, prompt=str(self.prompt()))

    def answer_from(
        self, model: LanguageModel, cancelled: Event, on_text: Callable[[str], None]
    ) -> Turn:
        """The model's reply, or the analysis's if it fails. A hint is read before it is shown."""
        prompt = self.prompt()
        show = None if self.wants_hint else lambda text: on_text(_plain(text))
        try:
            reply = model.complete(prompt, cancelled, show)
        except ModelError as error:
            return self.answer_from_analysis(f"The model did not answer. {error}")
        if self.quiz and self.wants_hint and self.quiz.is_given_away_by(reply.text):
            return self.answer_from_analysis("The model's hint said too much, so here is another.")
        problem = "The reply was cut short." * reply.cut_short
        turn = Turn(self.message, _plain(reply.text), "model", problem, prompt=str(prompt))
        # Which numbers pass would itself be a spoiler.
        return turn if self.is_guarded else replace(turn, unchecked=self._unchecked(turn, prompt))

    @property
    def _instructions(self) -> str:
        if self.wants_hint:
            return instructions.HINT
        if self.quiz is None:
            return instructions.EXPLAIN
        return instructions.REVIEW + f"\n{instructions.KEEP_THE_CURTAIN}" * self.curtain_down

    def _unchecked(self, turn: Turn, prompt: Prompt) -> tuple[str, ...]:
        check = NumberCheck([Findings(self.page.report)], self.page.lesson.views)
        shown = {*check.unsupported(prompt.inputs["page"])}
        shown.update(check.unsupported(prompt.inputs.get("outcome", "")))
        return tuple(number for number in check.unsupported(turn.text) if number not in shown)


def _plain(text: str) -> str:
    """Without the Markdown that models add however they are told not to."""
    return _MARKDOWN.sub(lambda match: match[1] or "", text)
