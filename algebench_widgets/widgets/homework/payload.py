"""What the pages in js/homework read."""

from collections.abc import Sequence

from algebench_widgets.homework.pictures import Outline, option_figures, posed_figure
from algebench_widgets.homework.roster import Student
from algebench_widgets.homework.students import roster_mark
from algebench_widgets.homework.worksheet import key_prose
from algebench_widgets.quiz import Question
from algebench_widgets.quiz.question import AnswerBox
from algebench_widgets.records import Record
from algebench_widgets.saved.homework import Assignment, Bank, Dropped, Variant


class Shown(Record, frozen=True):
    """What a student sees of a variant. Only `question` tells anything of the key."""

    prompt: str
    # An option that is a graph has no text.
    options: tuple[str, ...]
    graphs: tuple[Outline, ...]
    picture: Outline | None
    box: AnswerBox | None
    question: Question | None

    @classmethod
    def of(cls, variant: Variant, *, with_key: bool) -> "Shown":
        question = variant.question
        graphs = tuple(map(Outline.of, option_figures(variant, question)))
        posed = posed_figure(variant, question)
        return cls(
            question.prompt,
            ("",) * len(graphs) or question.options,
            graphs,
            Outline.of(posed) if posed else None,
            question.box,
            question if with_key else None,
        )


class ShownItem(Record, frozen=True):
    points: float
    variants: tuple[Shown, ...]


class StudentPayload(Record, frozen=True):
    title: str
    seed: str
    fingerprint: str
    practice: bool
    items: tuple[ShownItem, ...]
    # Empty if any id will do.
    roster: tuple[int, ...]

    @classmethod
    def of(
        cls, assignment: Assignment, students: Sequence[Student], *, practice: bool
    ) -> "StudentPayload":
        items = tuple(
            ShownItem(bank.points, tuple(Shown.of(v, with_key=practice) for v in bank.variants))
            for bank in assignment.banks
        )
        seed = assignment.seed
        roster = tuple(sorted(roster_mark(seed, student.id) for student in students))
        return cls(assignment.title, seed, assignment.fingerprint, practice, items, roster)


class PreviewedVariant(Record, frozen=True):
    index: int
    values: dict[str, int | float]
    shown: Shown
    key: str

    @classmethod
    def of(cls, bank: Bank, index: int) -> "PreviewedVariant":
        variant = bank.variants[index]
        shown = Shown.of(variant, with_key=True)
        return cls(index, variant.values, shown, key_prose(variant.question))


class PreviewedItem(Record, frozen=True):
    """The other variants come on request, so that a saved notebook stays small."""

    points: float
    count: int
    dropped: tuple[Dropped, ...]
    first: PreviewedVariant


class Preview(Record, frozen=True):
    title: str
    items: tuple[PreviewedItem, ...]

    @classmethod
    def of(cls, assignment: Assignment) -> "Preview":
        items = (
            PreviewedItem(b.points, len(b.variants), b.dropped, PreviewedVariant.of(b, 0))
            for b in assignment.banks
        )
        return cls(assignment.title, tuple(items))
