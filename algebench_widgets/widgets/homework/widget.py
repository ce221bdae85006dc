"""Homework: a version for each student, handed in and graded."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Self

import traitlets

from algebench_widgets.errors import InputError
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.files import PathLike, write_atomically
from algebench_widgets.homework import moodle, qti
from algebench_widgets.homework.bank import set_homework
from algebench_widgets.homework.grades import Grades, grade
from algebench_widgets.homework.marks import mark_worksheet
from algebench_widgets.homework.roster import Roster, students_of
from algebench_widgets.homework.worksheet import Worksheet
from algebench_widgets.saved.homework import HOMEWORK_FORMAT, Assignment
from algebench_widgets.widgets.export import write_page
from algebench_widgets.widgets.homework.payload import Preview, PreviewedVariant, StudentPayload
from algebench_widgets.widgets.homework.progress import progress_bar
from algebench_widgets.widgets.packing import to_packed
from algebench_widgets.widgets.page import Page, page_request, to_json


class Homework(Page):
    r"""Questions whose numbers differ from student to student, each with a checked key.

    >>> hw = Homework([{"problem": r"\int_0^b x^2 dx", "vary": {"b": range(1, 9)}}])
    >>> hw.variant("s1024").questions[0].prompt  # doctest: +SKIP

    In a notebook it shows every variant with its key. docs/homework.md describes the items.

    Args:
        items: Each a problem as text, or a dict with "problem", with "function" and "ask", or with
            "prompt" and "answer". A dict may add "vary", "where" and "points".
        title: Heads the page and the sheets.
        seed: Another seed draws other variants, and deals them differently.
        variants: The most to make of each item.
        at_least: An item that varies is refused if fewer pass the checks.
        timeout: The budget for one variant's mathematics, in seconds.
    """

    _kind = traitlets.Unicode("homework").tag(sync=True)
    _preview = traitlets.Any().tag(sync=True, to_json=to_json)

    def __init__(
        self,
        items: Sequence[str | Mapping[str, Any]],
        *,
        title: str = "Homework",
        seed: int | str = 0,
        variants: int = 100,
        at_least: int = 2,
        timeout: float | None = None,
        **keywords: Any,
    ) -> None:
        self._refuse_unknown(keywords)
        if isinstance(items, Assignment):
            self._assignment: Assignment = items
        else:
            with progress_bar() as progress:
                self._assignment = set_homework(
                    items,
                    title=title,
                    seed=seed,
                    variants=variants,
                    at_least=at_least,
                    timeout=timeout,
                    progress=progress,
                )
        super().__init__(_preview=Preview.of(self._assignment), **keywords)

    @property
    def items(self) -> list[dict[str, Any]]:
        """For each item: its points, its number of variants, and the draws that were dropped."""
        return [
            {
                "question": number,
                "points": bank.points,
                "variants": len(bank.variants),
                "dropped": {each.cause: each.count for each in bank.dropped},
                "reasons": [each.example for each in bank.dropped],
                "checked": bank.variants[0].question.checked,
            }
            for number, bank in enumerate(self._assignment.banks, 1)
        ]

    def variant(self, student: str | int) -> Worksheet:
        """A student's questions, with their keys. Case and spacing in the id do not matter."""
        return Worksheet.of(self._assignment, student)

    def mark(self, student: str | int, answers: Iterable[object]) -> list[dict[str, Any]]:
        """Mark one text for each item. An option is given by its letter or its text."""
        return mark_worksheet(self.variant(student), answers)

    def to_html(
        self, path: PathLike, practice: bool = False, *, students: Roster | None = None
    ) -> Path:
        """Write one page for the whole class. It holds no keys, and needs no server.

        With `practice`, it holds them all, marks at once and shows the steps. With `students`,
        it warns of an id that is not among them.
        """
        roster = [] if students is None else students_of(students)
        payload = StudentPayload.of(self._assignment, roster, practice=_flag("practice", practice))
        traits = {"_kind": "student", "_homework": to_packed(payload)}
        return write_page(path, plain_prose(payload.title), traits)

    def to_moodle(self, path: PathLike, variants: int = 50) -> Path:
        """Write Moodle XML: a category for each item, of up to `variants` questions.

        Moodle cannot mark a formula, so such an item goes as a choice, with a warning.
        """
        with progress_bar() as progress:
            return write_atomically(path, moodle.to_moodle(self._assignment, variants, progress))

    def to_qti(self, path: PathLike, variants: int = 50) -> Path:
        """Write a QTI 1.2 zip for Canvas: a quiz with a group for each item, as in `to_moodle`."""
        with progress_bar() as progress:
            return write_atomically(path, qti.to_qti(self._assignment, variants, progress))

    def to_pdf(
        self,
        path: PathLike,
        students: Roster,
        key: bool = False,
        *,
        paper: str = "a4",
        two_sided: bool = False,
    ) -> Path:
        """Write a sheet for each student or, with `key`, their keys and the worked solutions.

        `students` is a list or a CSV file, and `paper` is "a4" or "letter". With `two_sided`,
        each student's sheet starts on a new leaf. It needs the `paper` extra.
        """
        from algebench_widgets.homework.sheets import to_pdf

        roster = students_of(students)
        key, two_sided = _flag("key", key), _flag("two_sided", two_sided)
        with progress_bar() as progress:
            pdf = to_pdf(
                self._assignment, roster, progress, key=key, paper=paper, two_sided=two_sided
            )
        return write_atomically(path, pdf)

    def grade(self, files: PathLike | Iterable[PathLike], students: Roster | None = None) -> Grades:
        """Mark what was handed in: a file, a folder, a zip or a pasted code, or a list of them.

        Each student's latest counts. With `students`, the gradebook also lists who is missing.
        """
        roster = None if students is None else students_of(students)
        with progress_bar() as progress:
            return grade(self._assignment, files, roster, progress)

    def save(self, path: PathLike) -> Path:
        """Write every variant and its key, so that any later release grades the same questions."""
        return HOMEWORK_FORMAT.save(path, self._assignment)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Open what `save` wrote. Nothing is drawn or worked out again."""
        return cls(HOMEWORK_FORMAT.load(path))  # type: ignore[arg-type]

    @page_request
    def _previewed(self, item: int, index: int) -> PreviewedVariant:
        return PreviewedVariant.of(self._assignment.banks[item], index)

    def _summary(self) -> str:
        lines = [
            f"{number}. {bank.variants[0].question.prompt} [{bank.tally}]"
            for number, bank in enumerate(self._assignment.banks, 1)
        ]
        return "\n".join(map(plain_prose, [self._assignment.title, *lines]))


def _flag(name: str, value: object) -> bool:
    """Keys must not go out because a roster, or "no", was passed in the wrong place."""
    if value is not True and value is not False:
        raise InputError(f"{name} must be True or False, not {value!r:.40}.")
    return value is True
