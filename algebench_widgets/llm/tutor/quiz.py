"""What the tutor may know of a quiz question: the key only once the learner has seen it."""

from dataclasses import dataclass

from algebench_widgets.notation.decimals import decimal, decimal_latex
from algebench_widgets.quiz import Attempt, Question

_NO_HINT = "What does each part of the formula do on its own? Try a few simple values."
_VERDICTS = {"correct": "Correct.", "incorrect": "Not quite.", "skipped": "Skipped."}


@dataclass(frozen=True)
class QuizMoment:
    """`attempt` is None until its verdict has been shown."""

    question: Question
    attempt: Attempt | None

    def briefing(self) -> dict[str, str]:
        question, attempt = self.question, self.attempt
        lines = [question.prompt]
        if question.values:
            values = (f"{name} = {decimal(value, 8)}" for name, value in question.values.items())
            lines.append(f"It is set at {', '.join(values)}.")
        # The options of a question on small graphs are their formulas, which give the key away.
        if attempt or not question.graphs:
            lines += [f"{a}. {option}" for a, option in zip("ABCD", question.options, strict=False)]
        if attempt is None:
            return {"question": "\n".join(lines)}
        checked = "checked by the algebra system" if question.checked else "not checked"
        outcome = [
            f"The learner's answer: {attempt.choice or 'none'}",
            f"Verdict: {attempt.verdict}",
            f"Key ({checked}): {self._key}",
            attempt.feedback,
            question.explanation,
            question.solution.as_prose() if question.solution else "",
        ]
        return {"question": "\n".join(lines), "outcome": "\n".join(filter(None, outcome))}

    def explanation(self) -> str:
        question, attempt = self.question, self.attempt
        if attempt is None:
            return question.hint or _NO_HINT
        missed = attempt.verdict != "correct" and question.way != "sketch"
        lines = [
            f"{_VERDICTS[attempt.verdict]} {attempt.feedback}".strip(),
            f"Answer: {self._key}" * missed,
            question.explanation,
        ]
        return "\n".join(filter(None, lines))

    @property
    def _key(self) -> str:
        key = self.question.answer
        if isinstance(key, int):
            return self.question.options[key]
        return f"${key.latex or decimal_latex(key.approx)}$"
