"""One message to the tutor: its prompt, its fallback, and the checks on a model's reply."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from threading import Event

from msgspec.structs import replace

from algebench_widgets.formula import to_text
from algebench_widgets.lesson import Context
from algebench_widgets.lesson.checks.prose import NumberCheck
from algebench_widgets.lesson.findings import Findings
from algebench_widgets.llm import instructions
from algebench_widgets.llm.giveaway import GAP, Key, censor, sentences
from algebench_widgets.llm.model import LanguageModel
from algebench_widgets.llm.prompt import ModelError, Prompt
from algebench_widgets.llm.tutor.explanations import explain
from algebench_widgets.llm.tutor.page import PageState
from algebench_widgets.llm.tutor.quiz import QuizMoment
from algebench_widgets.llm.tutor.turn import Topic, Turn
from algebench_widgets.quiz import Question
from algebench_widgets.wording.worked import WorkedSolution

_LONGEST_STEPS = 6_000
_HIDDEN = "The analysis stays hidden until the graph is shown."
_CUT_SHORT = "The reply was cut short."
_CENSORED = "A part is left out, since it may give away the answer to the open question."
_MARKDOWN = re.compile(r"\*\*(?=[^\W\d]|\$)([^*\n]+)(?<=\S)\*\*(?!\w)|^#{1,4} ", re.MULTILINE)


@dataclass(frozen=True)
class TutorRequest:
    message: str
    topic: Topic
    context: Context
    page: PageState
    quiz: QuizMoment | None = None
    curtain_down: bool = False
    # The question whose key the learner has not seen, whatever the message is about.
    open_question: Question | None = None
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
            if steps := self._steps_asked_for or self._steps_beside:
                inputs["checked_steps"] = steps.as_prose()[:_LONGEST_STEPS]
        if self.quiz or self.is_guarded:
            # A quiz is about the lesson's own variable, whichever one the open view sweeps.
            head = f"{report.formula.function_name}({self.page.lesson.variable})"
            inputs["formula"] = f"{head} = {to_text(report.formula.as_typed)}"
        inputs |= self.quiz.briefing() if self.quiz else {}
        if self.open_question and not self.wants_hint:
            inputs["open_question"] = self.open_question.prompt
        inputs["message"] = self.message
        return Prompt(self._instructions, inputs, self.history)

    def answer_from_analysis(self, problem: str = "") -> Turn:
        if self.quiz:
            text = self.quiz.explanation()
        elif self.curtain_down:
            text = _HIDDEN
        elif self._steps_asked_for:
            text = self._steps_asked_for.as_prose()
        else:
            text = explain(self.topic, self.message, self.page)
        return Turn(self.message, text, "analysis", problem, prompt=str(self.prompt()))

    def answer_from(
        self, model: LanguageModel, cancelled: Event, on_text: Callable[[str], None]
    ) -> Turn:
        """The model's reply, or the analysis's if it fails. No draft holds the open key."""
        prompt, key = self.prompt(), self._key
        censored = censor(key) if key else None

        def show(draft: str) -> None:
            # The rest of a sentence could turn its start into the key.
            whole = "".join(sentences(_plain(draft))[:-1])
            on_text(censored(whole) if censored else _plain(draft))

        try:
            reply = model.complete(prompt, cancelled, None if self.wants_hint else show)
        except ModelError as error:
            return self.answer_from_analysis(f"The model did not answer. {error}")
        text, problems = _plain(reply.text), [_CUT_SHORT] * reply.cut_short
        if key and censored and (key.is_in(text) or censored(text) != text.strip()):
            text = censored(text)
            if self.wants_hint or text == GAP or key.is_in(text):
                return self._hint_instead()
            problems.append(_CENSORED)
        turn = Turn(self.message, text, "model", " ".join(problems), prompt=str(prompt))
        # Which numbers pass would itself be a spoiler.
        return turn if self.is_guarded else replace(turn, unchecked=self._unchecked(turn, prompt))

    @cached_property
    def _steps_asked_for(self) -> WorkedSolution | None:
        from algebench_widgets.llm.tutor.steps import steps_asked_for

        return steps_asked_for(self.message, self.topic, self.page)

    @cached_property
    def _steps_beside(self) -> WorkedSolution | None:
        from algebench_widgets.llm.tutor.steps import steps_beside

        return steps_beside(self.topic, self.page)

    @property
    def _key(self) -> Key | None:
        if self.open_question is None:
            return None
        return Key.of(self.open_question, self.page.report.values, self.page.lesson.variable)

    def _hint_instead(self) -> Turn:
        assert self.open_question
        problem = "The model said too much about the open question, so here is a hint."
        hint = QuizMoment(self.open_question, None).explanation()
        return Turn(self.message, hint, "analysis", problem, prompt=str(self.prompt()))

    @property
    def _instructions(self) -> str:
        if self.wants_hint:
            return instructions.HINT
        parts = [instructions.REVIEW if self.quiz else instructions.EXPLAIN]
        parts += [instructions.KEEP_THE_CURTAIN] * self.curtain_down
        return "\n".join(parts + [instructions.KEEP_THE_KEY] * bool(self.open_question))

    def _unchecked(self, turn: Turn, prompt: Prompt) -> tuple[str, ...]:
        check = NumberCheck([Findings(self.page.report)], self.page.lesson.views)
        shown = {*check.unsupported(prompt.inputs["page"])}
        for name in ("outcome", "checked_steps"):
            shown.update(check.unsupported(prompt.inputs.get(name, "")))
        return tuple(number for number in check.unsupported(turn.text) if number not in shown)


def _plain(text: str) -> str:
    """Without the Markdown that models add however they are told not to."""
    return _MARKDOWN.sub(lambda match: match[1] or "", text)
