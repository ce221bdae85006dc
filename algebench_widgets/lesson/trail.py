"""The construction trail: what each check found, and what it did about it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

from algebench_widgets.records import Record

Stage = Literal[
    "proposal",
    "values",
    "view-symbols",
    "view-ranges",
    "companions",
    "annotations",
    "glossary",
    "ranking",
    "prose",
    "questions",
]
Level = Literal["ok", "changed", "dropped", "warning"]


class Note(Record, frozen=True):
    """One finding of one check. `detail` holds its raw numbers."""

    stage: Stage
    level: Level
    view: str | None
    message: str
    detail: dict[str, Any] = {}  # noqa: RUF012


class Construction(Record, frozen=True):
    summary: str
    notes: tuple[Note, ...]


def summarise(notes: Iterable[Note], views: int) -> Construction:
    """The trail under a one-line summary, which always counts the warnings."""
    kept = tuple(notes)
    levels = Counter(note.level for note in kept)
    counts = [
        _counted(levels["warning"], "warning"),
        _counted(levels["changed"], "change"),
        _counted(levels["dropped"], "item") + " dropped" if levels["dropped"] else "",
    ]
    found = ", ".join(filter(None, counts)) or "every check passed"
    return Construction(f"{_counted(views, 'view') or 'No view'}: {found}.", kept)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count > 1)}" if count else ""
