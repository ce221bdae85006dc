"""Grade a pile of hand-ins: the marks, the gradebook and the commonest wrong answers."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from algebench_widgets.errors import InputError, OtherFormatError
from algebench_widgets.figure.text import printable
from algebench_widgets.files import (
    PathLike,
    warn_if_misnamed,
    write_atomically,
)
from algebench_widgets.homework.bank import Progress
from algebench_widgets.homework.hand_ins import collect
from algebench_widgets.homework.marks import mark_worksheet
from algebench_widgets.homework.roster import Student
from algebench_widgets.homework.students import student_key
from algebench_widgets.homework.worksheet import Worksheet
from algebench_widgets.saved.hand_ins import HAND_IN_FORMAT, HandIn
from algebench_widgets.saved.homework import Assignment

_COMMONEST = 3
_LISTED = 10

Row = dict[str, Any]


@dataclass(frozen=True, repr=False)
class Grades:
    """Each list holds dicts, ready for pandas.DataFrame."""

    # One for each student and question.
    records: list[Row]
    # One for each student.
    gradebook: list[Row]
    # Each question's commonest wrong answers.
    mistakes: list[Row]
    # The files that were not graded: damaged, duplicate or foreign.
    rejected: list[Row]

    def __iter__(self) -> Iterator[Row]:
        return iter(self.records)

    def to_csv(self, path: PathLike) -> Path:
        """Write the gradebook. No student's text can become a formula in a spreadsheet."""
        text = io.StringIO()
        writer = csv.writer(text)
        writer.writerow(self.gradebook[0] if self.gradebook else ["student"])
        writer.writerows(map(_cell, row.values()) for row in self.gradebook)
        # Without the byte-order mark, Excel misreads accents.
        written = write_atomically(path, text.getvalue().encode("utf-8-sig"))
        warn_if_misnamed(written, ".csv", "Name it .csv.", 2)
        return written

    def __repr__(self) -> str:
        graded = [row for row in self.gradebook if row["total"] is not None]
        lines = [f"{len(graded)} graded."]
        if graded:
            mean = sum(row["total"] for row in graded) / len(graded)
            lines[0] += f" The mean is {mean:.3g} of {graded[0]['out_of']:g}."
        for status in ("missing", "not on the roster"):
            if ids := [row["student"] for row in self.gradebook if row["status"] == status]:
                more = f" and {len(ids) - _LISTED} more" * (len(ids) > _LISTED)
                lines.append(f"{status.capitalize()}: {', '.join(ids[:_LISTED])}{more}")
        unread = [row for row in self.records if row["verdict"] == "unreadable" and row["answer"]]
        if unread:
            examples = ", ".join(
                f"{row['answer']!r:.40} ({row['student']}, q{row['question']})"
                for row in unread[:_COMMONEST]
            )
            more = f" and {len(unread) - _COMMONEST} more in .records" * (len(unread) > _COMMONEST)
            lines.append(f"Unreadable, so given no points: {examples}{more}")
        return printable("\n".join([*lines, *rejected_lines(self.rejected)]))


def rejected_lines(rejected: Sequence[Row]) -> Iterator[str]:
    for each in rejected[:_LISTED]:
        yield f"{each['fault'].capitalize()}: {each['file']}. {each['reason']}"
    if len(rejected) > _LISTED:
        yield f"{len(rejected) - _LISTED} more are in .rejected."


def grade(
    assignment: Assignment, sources: object, roster: Sequence[Student] | None, progress: Progress
) -> Grades:
    def check(hand_in: HandIn) -> None:
        if hand_in.fingerprint != assignment.fingerprint:
            advice = " Grade it with the saved homework that its page was made from."
            raise OtherFormatError(
                f"It answers other questions, titled {hand_in.title!r:.80}."
                + advice * (hand_in.title == assignment.title)
            )
        if len(hand_in.answers) != len(assignment.banks):
            raise InputError("It does not hold one answer for each question.")

    pile = collect(sources, HAND_IN_FORMAT, check)
    listed = {student_key(student.id): student for student in roster or ()}
    out_of = sum(bank.points for bank in assignment.banks)
    has_names = any(student.name for student in listed.values())

    def row(student: Student, status: str, points: Sequence[float | None], **rest: object) -> Row:
        return {
            "student": student.id,
            **({"name": student.name} if has_names else {}),
            **{f"q{number}": each for number, each in enumerate(points, 1)},
            "total": None,
            "out_of": out_of,
            "status": status,
            "hand_ins": pile.counts[student_key(student.id)],
            "time": None,
            "file": None,
            **rest,
        }

    blank = [None] * len(assignment.banks)
    rows = {key: row(student, "missing", blank) for key, student in listed.items()}
    records: list[Row] = []
    for done, (file, hand_in) in enumerate(pile.accepted):
        progress("Marking", done / len(pile.accepted))
        key = student_key(hand_in.student)
        student = listed.get(key, Student(" ".join(hand_in.student.split())))
        marks = mark_worksheet(Worksheet.of(assignment, student.id), hand_in.answers)
        records += marks
        points = [each["points"] for each in marks]
        status = "not on the roster" if listed and key not in listed else "graded"
        time = hand_in.time.isoformat(timespec="seconds")
        rows[key] = row(student, status, points, total=sum(points), time=time, file=file)
    return Grades(records, list(rows.values()), _mistakes(records), pile.rejected)


def _mistakes(records: Sequence[Row]) -> list[Row]:
    """Students have different numbers, so a known slip is counted as one whatever it came to."""
    groups: dict[int, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        if record["verdict"] == "incorrect":
            slip = re.sub(r"[−-]?\d[\d./]*", "#", record["feedback"])
            answer = re.sub(r"^[A-D]: |[\s*]", "", record["answer"])
            groups[record["question"]][slip or f"{record['prompt']} {answer}"].append(record)
    return [
        {"question": question, "count": len(alike)}
        | {name: alike[0][name] for name in ("answer", "key", "feedback")}
        for question in sorted(groups)
        for alike in sorted(groups[question].values(), key=len, reverse=True)[:_COMMONEST]
    ]


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return f"{value:.12g}" if isinstance(value, float) else value
    # A spreadsheet that splits at semicolons would start a cell after one.
    return re.sub(r'(^|[;\t\r\n])(?=[\s"]*[=+@＝＋＠－-])', r"\1'", printable(value))
