"""The quiz in a cell of its own."""

import textwrap
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.figure import svg
from algebench_widgets.figure.text import plain_maths, plain_prose
from algebench_widgets.lesson.quiz_plan import with_plan
from algebench_widgets.lesson.state import LessonState
from algebench_widgets.llm.model import find_model
from algebench_widgets.open_lesson import OpenLesson
from algebench_widgets.quiz.source import OwnQuestion
from algebench_widgets.widgets.function.widget import FunctionAnalysis
from algebench_widgets.widgets.quiz.traits import LessonPage, QuizPayload


class Quiz(LessonPage):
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
        kinds: What to ask about: a topic such as "limits", a kind of question, or a list of them.
        n: How many questions the first round has, with your own. By default four.
    """

    _kind = traitlets.Unicode("quiz").tag(sync=True)
    _analysis: FunctionAnalysis | None = None
    _owns_analysis = False

    def __init__(
        self,
        source: Any,
        variable: str | None = None,
        *,
        values: Mapping[str, float] | None = None,
        window: tuple[float, float] | None = None,
        model: Any = None,
        seed: int | str | None = None,
        questions: Sequence[OwnQuestion] | None = None,
        feedback: str | None = None,
        kinds: str | Sequence[str] | None = None,
        n: int | None = None,
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        settings = {"variable": variable, "values": values, "window": window, "seed": seed}
        if isinstance(source, FunctionAnalysis):
            for name, value in {**settings, "model": model}.items():
                if value is not None:
                    raise InputError(f"Give {name}= to the FunctionAnalysis: Quiz(fa) follows it.")
            source.feedback = source.feedback if feedback is None else feedback
            source._owner.update(lambda now: with_plan(now.with_own_questions(questions), kinds, n))
            self._analysis = source
            super().__init__(source._owner, **keywords)
            self._warn_if_fewer(n)
            return
        chosen_model = find_model(model)
        state = LessonState.of(
            source,
            variable,
            values=values,
            window=window,
            seed=seed,
            questions=questions,
            mode="predict",
            feedback="immediate" if feedback is None else feedback,
        )
        super().__init__(OpenLesson(with_plan(state, kinds, n), chosen_model), **keywords)
        self._warn_if_fewer(n)
        self._owner.author.propose()

    @property
    def analysis(self) -> FunctionAnalysis:
        """The lesson that this quiz is in step with."""
        if self._analysis is None:
            self._analysis, self._owns_analysis = FunctionAnalysis(self._owner), True
        return self._analysis

    def close(self) -> None:
        """Remove the quiz from the notebook. A FunctionAnalysis that was passed in stays."""
        if self._owns_analysis:
            self.analysis.close()
        super().close()

    def _warn_if_fewer(self, n: int | None) -> None:
        if n and (found := len(self._owner.state.quiz.questions)) < n:
            message = f"Found only {found} of the {n} questions. Add a topic, or lower n."
            warnings.warn(message, stacklevel=3)

    def _summary(self) -> str:
        """The formula and the first question. A later one could give the first away."""
        state = self._owner.state
        lines = [f"Quiz on {plain_maths(QuizPayload.of(state.opening, ()).heading)}"]
        for question in state.quiz.questions[:1]:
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
