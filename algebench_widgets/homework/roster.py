"""A class list, from a list or from a CSV file as platforms and spreadsheets save it."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import charset_normalizer

from algebench_widgets.errors import InputError, UnknownNameError
from algebench_widgets.figure.text import printable
from algebench_widgets.files import PathLike, read_bytes
from algebench_widgets.homework.students import read_student, student_key

MAX_STUDENTS = 5_000
MAX_ROSTER_BYTES = 5_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_HEADER_WITHIN = 20
# Headings, in lower case and without spaces or punctuation.
_IDS = re.compile(
    r"(student|sisuser|sislogin|user|login|orgdefined|net)?(id|idnumber)|student(no|number)"
    r"|username|login|matrikelnummer|matrikelnr|matricule|matrícula|numéroétudiant"
)
_EMAILS = re.compile(r"(student)?email(address|adresse)?")
_NAMES = re.compile(r"(student|full)?names?|students?|nom|nombre|nome")
_GIVEN = re.compile(r"(first|given|fore)name|vorname|prénom")
_FAMILY = re.compile(r"(last|family|sur)name|nachname|apellidos?")
# Rows that Canvas puts among its students.
_NOT_STUDENTS = {"pointspossible", "studenttest", "teststudent"}

Rows = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Student:
    """The id fixes the variant. The name is only printed."""

    id: str
    name: str = ""

    @property
    def label(self) -> str:
        return printable(f"{self.name} ({self.id})" if self.name else self.id)


# A CSV file, or a list of names or ids.
Roster = PathLike | Iterable[str | int | Student]


def read_roster(
    path: PathLike, column: str | None = None, *, encoding: str | None = None
) -> list[Student]:
    """The students in a CSV file, for `to_html`, `to_pdf` and `grade`.

    `column` is the heading of what students type as their id. It is needed only where the file
    has several that could be. `encoding` is needed only beyond Unicode and Western Europe.
    """
    data = read_bytes(path, MAX_ROSTER_BYTES)
    tried = [encoding] if encoding else _ENCODINGS
    text = charset_normalizer.from_bytes(data, cp_isolation=tried, threshold=1).best()
    try:
        if text is None or data.startswith(b"PK\x03\x04"):
            raise InputError("It is not text. Save it as CSV, or name its encoding=.")
        header, rows = _table(str(text), column)
        ids, names = _columns(header, column) if header else ([0], [])
        return _distinct(_students(rows, ids, names))
    except (InputError, csv.Error) as error:
        raise InputError(f"{path}: {error}") from None


def students_of(students: object) -> list[Student]:
    """From a file's path, or a list of names or ids."""
    if isinstance(students, os.PathLike | str):
        return read_roster(students)
    if not isinstance(students, Iterable) or isinstance(students, Mapping | bytes):
        raise InputError(f"students must be a list or a CSV file, not {students!r:.40}.")
    if hasattr(students, "columns"):
        raise InputError('Give one column of the table, as students=table["ID"].')
    return _distinct(s if isinstance(s, Student) else Student(read_student(s)) for s in students)


def _distinct(students: Iterable[Student]) -> list[Student]:
    found: dict[str, Student] = {}
    for student in students:
        if (key := student_key(student.id)) in found:
            raise InputError(
                f"{found[key].id!r} and {student.id!r} count as one student. Give each an id of "
                "their own."
            )
        found[key] = student
        if len(found) > MAX_STUDENTS:
            raise InputError(f"A class may have at most {MAX_STUDENTS:,} students.")
    if not found:
        raise InputError("There are no students in it.")
    return list(found.values())


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _table(text: str, column: str | None) -> tuple[list[str], Rows]:
    """The header and the rows below it. The header is the row with the most known headings."""
    patterns = (_IDS, _EMAILS, _NAMES, _GIVEN, _FAMILY)

    def merit(cells: Sequence[str]) -> int:
        headings = list(map(_bare, cells))
        known = sum(any(each.fullmatch(heading) for each in patterns) for heading in headings)
        return known + len(patterns) * (column is not None and _bare(column) in headings)

    # A semicolon comes first, so that "Doe, Jane" stays whole in a file of one column.
    tables = [_rows(text, delimiter) for delimiter in ";\t,"]
    candidates = [(rows, n) for rows in tables for n in range(min(len(rows), _HEADER_WITHIN))]
    if not candidates:
        return [], []
    rows, n = max(candidates, key=lambda each: merit(each[0][each[1]][1]))
    if merit(rows[n][1]):
        return rows[n][1], rows[n + 1 :]
    widest = max(tables, key=lambda rows: sum(sum(map(bool, cells)) for _, cells in rows))
    if column or any(any(cells[1:]) for _, cells in widest):
        raise InputError(
            f"No heading in it is {column!r}."
            if column
            else "It has several columns, and none headed ID or Name. Name the one to use, as "
            'read_roster(path, column="…").'
        )
    return [], widest


def _rows(text: str, delimiter: str) -> Rows:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows = ((reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader)
    return [(line, cells) for line, cells in rows if any(cells)]


def _columns(header: Sequence[str], column: str | None) -> tuple[list[int], list[int]]:
    """The positions that make up the id, and those that make up the name."""

    def headed(pattern: re.Pattern[str]) -> list[int]:
        return [n for n, heading in enumerate(header) if pattern.fullmatch(_bare(heading))]

    given, family, whole = headed(_GIVEN)[:1], headed(_FAMILY)[:1], headed(_NAMES)[:1]
    names = given + family if given and family else given + whole + family
    if column is not None:
        ids = [n for n, heading in enumerate(header) if _bare(heading) == _bare(column)][:1]
        if not ids:
            raise UnknownNameError.among("column", column, header)
        return ids, [] if ids == names else names
    ids = headed(_IDS) or headed(_EMAILS)
    if len(ids) > 1:
        raise InputError(
            f"Students could be known by {' or '.join(repr(header[n]) for n in ids)}. Say which, "
            f"as read_roster(path, column={header[ids[0]]!r})."
        )
    return (ids, names) if ids else (names, [])


def _students(rows: Rows, ids: Sequence[int], names: Sequence[int]) -> Iterable[Student]:
    for line, cells in rows:
        known_as, name = (
            " ".join(cells[n] for n in part if n < len(cells)).strip() for part in (ids, names)
        )
        if _bare(name or known_as) in _NOT_STUDENTS or not _bare(known_as + name):
            continue
        if not known_as:
            raise InputError(f"On line {line}, {name!r} has no id. Add one, or name a column=.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", known_as):
            raise InputError(
                f"On line {line}, a spreadsheet has rounded the id to {known_as}. Format the "
                "column as text, and save it again."
            )
        yield Student(read_student(re.sub(r"^(\d+)[.,]0+$", r"\1", known_as)), name)
