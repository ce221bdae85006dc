"""A message to the tutor, and its reply."""

from typing import Literal

from algebench_widgets.records import Record


class Topic(Record, frozen=True):
    """What an ask button stands beside."""

    kind: Literal["free", "story", "view", "slider", "feature", "crossings", "pin", "question"] = (
        "free"
    )
    # The parameter, the feature, or the question's id.
    name: str = ""
    # The feature's row, or the pin's position.
    at: float = 0
    # Which of several curves it is about.
    curve: int = 0


class Turn(Record, frozen=True):
    """What `ask` returns. Printing it gives the reply.

    Attributes:
        message: What was asked.
        text: The reply, with maths between dollar signs.
        source: "model", or "analysis" when there is no model or it failed.
        problem: Why the model's reply is missing or incomplete, if it is.
        unchecked: Numbers in a model's reply that the analysis does not bear out.
        prompt: What was sent to the model, or would have been.
    """

    message: str
    text: str = ""
    source: Literal["model", "analysis"] = "analysis"
    problem: str = ""
    unchecked: tuple[str, ...] = ()
    prompt: str = ""

    def __str__(self) -> str:
        unchecked = f"Not checked by the analysis: {', '.join(self.unchecked)}."
        return "\n".join(filter(None, [self.problem, self.text, unchecked * bool(self.unchecked)]))

    def __repr__(self) -> str:
        return str(self)
