"""The quiz in a cell of its own."""

import textwrap
from collections.abc import Mapping
from typing import Any

import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.figure import svg
from algebench_widgets.figure.text import plain_maths, plain_prose
from algebench_widgets.quiz import Question
from algebench_widgets.widgets.function.widget import FunctionAnalysis
from algebench_widgets.widgets.quiz.host import TeacherQuestions
from algebench_widgets.widgets.tutor.traits import TUTOR_TRAITS, TutorGuest

_SHARED_TRAITS = ("mode", "feedback", "_quiz", "_attempts", "_revealed", *TUTOR_TRAITS)


class Quiz(TutorGuest):
    """Questions about a function, on empty axes that each answer fills in.

    >>> quiz = Quiz("x^3 - 3x", seed=1)  # doctest: +SKIP
    >>> quiz.answers  # doctest: +SKIP
    []

    `Quiz(fa)` shares the questions and answers of a FunctionAnalysis, and lifts its curtain
    when the first round ends. Keys travel to the browser, so this is for self-assessment.

    Args:
        source: A FunctionAnalysis, or a formula.
        variable, values, window, model: As for FunctionAnalysis. Only with a formula.
        seed: A number or a name that makes the questions repeatable. Only with a formula.
        questions: Your own, as dicts of prompt, options, answer and, optionally, a claim.
        feedback: "immediate", or "end" to withhold verdicts until the round is answered.
    """

    _kind = traitlets.Unicode("quiz").tag(sync=True)
    _analysis: FunctionAnalysis

    def __init__(
        self,
        source: Any,
        variable: str | None = None,
        *,
        values: Mapping[str, float] | None = None,
        window: tuple[float, float] | None = None,
        model: Any = None,
        seed: int | str | None = None,
        questions: TeacherQuestions | None = None,
        feedback: str | None = None,
        **keywords: Any,
    ) -> None:
        self._links: list[traitlets.link] = []
        self._owns_analysis = False
        self._refuse_unknown(keywords)
        settings: dict[str, Any] = {
            "variable": variable,
            "values": values,
            "window": window,
            "model": model,
            "seed": seed,
        }
        if isinstance(source, FunctionAnalysis):
            for name, value in settings.items():
                if value is not None:
                    raise InputError(f"Give {name}= to the FunctionAnalysis: Quiz(fa) follows it.")
            source.feedback = source.feedback if feedback is None else feedback
            source._add_own_questions(questions)
            self._analysis = source
        else:
            feedback = "immediate" if feedback is None else feedback
            self._analysis = FunctionAnalysis(
                source, mode="predict", questions=questions, feedback=feedback, **settings
            )
            self._owns_analysis = True
        super().__init__(**keywords)
        self._links = [traitlets.link((self._analysis, n), (self, n)) for n in _SHARED_TRAITS]

    @property
    def analysis(self) -> FunctionAnalysis:
        """The lesson that this quiz is in step with."""
        return self._analysis

    def more_questions(self, n: int = 4) -> tuple[Question, ...]:
        """Add up to `n` questions that have not been asked, and return them."""
        return self._analysis.more_questions(n)

    def close(self) -> None:
        """Remove the quiz from the notebook. A FunctionAnalysis that was passed in stays."""
        while self._links:
            self._links.pop().unlink()
        if self._owns_analysis:
            self._analysis.close()
        super().close()

    def _summary(self) -> str:
        """The formula and the first question. A later one could give the first away."""
        lines = [f"Quiz on {plain_maths(self._quiz.heading) if self._quiz else 'nothing'}"]
        for question in self._questions[:1]:
            lines.append(plain_prose(question.prompt))
            options = () if question.graphs else question.options
            lines += [
                f"{letter}. {plain_prose(o)}" for letter, o in zip("ABCD", options, strict=False)
            ]
        return "\n".join(lines)

    def _picture(self) -> dict[str, str]:
        title, *paragraphs = self._summary().splitlines()
        lines = [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 76)]
        body = svg.text(20, 34, textwrap.shorten(title, 64), anchor="start", color=svg.INK, size=17)
        for row, line in enumerate(lines):
            body += svg.text(20, 68 + 24 * row, line, anchor="start", color=svg.INK, size=14)
        return {"image/svg+xml": svg.document(640, 62 + 24 * len(lines), title, body)}

    def _exported_traits(self) -> dict[str, Any]:
        return super()._exported_traits() | self._analysis._quiz_export()
