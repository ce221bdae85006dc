"""The saved file of a Homework: every variant, so that nothing is drawn or worked out again."""

from typing import Annotated, Literal

from msgspec import Meta

from algebench_widgets.files import SavedFormat
from algebench_widgets.formula import Drawable
from algebench_widgets.quiz import Question
from algebench_widgets.quiz.question import Dot
from algebench_widgets.records import Record

DropCause = Literal["degenerate", "undecided", "repeat"]


class Variant(Record, frozen=True):
    """An item at one draw of its numbers."""

    values: dict[str, int | float]
    question: Question
    # For a typed answer, the question as a choice, for a platform that cannot mark it.
    as_choice: Question | None = None
    # The function that it is about, for its pictures.
    curve: Drawable | None = None
    variable: str = "x"
    # For each option that is a graph, its holes and the ends of its pieces.
    graph_dots: tuple[tuple[Dot, ...], ...] = ()
    # If there is one, paper has this and empty axes, where a screen offers a choice of graphs.
    sketch_prompt: str = ""


class Dropped(Record, frozen=True):
    """How many draws failed for one cause, and what was wrong with the first."""

    cause: DropCause
    count: int
    example: str


class Bank(Record, frozen=True):
    """An item's variants."""

    variants: Annotated[tuple[Variant, ...], Meta(min_length=1)]
    points: float = 1
    dropped: tuple[Dropped, ...] = ()
    # Its numbers allow more variants than were asked for.
    has_more: bool = False

    def __post_init__(self) -> None:
        for variant in self.variants:
            question, key = variant.question, variant.question.answer
            is_keyed = 0 <= key < len(question.options) if isinstance(key, int) else question.box
            if not is_keyed or len(variant.graph_dots) != len(question.graphs):
                raise ValueError("a variant's key does not fit its question")

    @property
    def tally(self) -> str:
        count = len(self.variants)
        dropped = ", ".join(f"{each.count} {each.cause}" for each in self.dropped)
        return f"{count} variant{'s' * (count != 1)}" + f" (dropped: {dropped})" * bool(dropped)


class Assignment(Record, frozen=True):
    title: str
    seed: str
    # Names what students are shown, so that a hand-in is never marked against other questions.
    fingerprint: str
    banks: Annotated[tuple[Bank, ...], Meta(min_length=1)]


HOMEWORK_FORMAT = SavedFormat("algebench-homework", Assignment)
