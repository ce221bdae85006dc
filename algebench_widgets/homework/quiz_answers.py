"""Read back what students hand in from an exported lesson or quiz."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import asdict

from algebench_widgets.figure.text import printable
from algebench_widgets.files import PathLike
from algebench_widgets.homework.grades import Row, rejected_lines
from algebench_widgets.homework.hand_ins import collect
from algebench_widgets.saved.hand_ins import ANSWERS_FORMAT


@dataclass(frozen=True, repr=False)
class Answers:
    """Each list holds dicts, ready for pandas.DataFrame."""

    records: list[Row]
    # The files that were not read: damaged, duplicate or foreign.
    rejected: list[Row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.records)

    def __repr__(self) -> str:
        students = {record["student"] for record in self.records}
        heading = f"Answers: {len(self.records)}. Students: {len(students)}."
        return printable("\n".join([heading, *rejected_lines(self.rejected)]))


def read_answers(files: PathLike | Iterable[PathLike]) -> Answers:
    """What students handed in from an exported lesson or quiz.

    `files` is a file, a folder, a zip or a pasted code, or a list of them. Each record is as in
    `fa.answers`, with its `student`, `quiz` and `file`. The verdicts are the page's own, and a
    student can alter them. For marks that count, use Homework.
    """
    pile = collect(files, ANSWERS_FORMAT)
    records = [
        {"student": hand_in.student, "quiz": hand_in.title, **asdict(answer), "file": file}
        for file, hand_in in pile.accepted
        for answer in hand_in.answers
    ]
    return Answers(records, pile.rejected)
