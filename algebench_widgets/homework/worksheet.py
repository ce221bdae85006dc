"""What one student is set."""

import math
import re
from typing import Any

from algebench_widgets.figure.text import plain_prose
from algebench_widgets.homework.students import read_student, variant_index
from algebench_widgets.notation.decimals import decimal_latex
from algebench_widgets.quiz import Question
from algebench_widgets.records import Record
from algebench_widgets.saved.homework import Assignment, Variant

LETTERS = "ABCD"


class Worksheet(Record, frozen=True):
    """One student's variant of each item, with the keys."""

    student: str
    variants: tuple[Variant, ...]
    points: tuple[float, ...]

    @classmethod
    def of(cls, assignment: Assignment, student: object) -> "Worksheet":
        name, banks = read_student(student), assignment.banks
        variants = (
            bank.variants[variant_index(assignment.seed, name, item, len(bank.variants))]
            for item, bank in enumerate(banks)
        )
        return cls(name, tuple(variants), tuple(bank.points for bank in banks))

    @property
    def questions(self) -> tuple[Question, ...]:
        return tuple(variant.question for variant in self.variants)

    def to_dict(self) -> dict[str, Any]:
        """The questions as in a lesson, each with its `points` and the `values` drawn."""
        questions = [
            each.question.to_dict()
            | {"values": each.question.values | each.values, "points": worth}
            for each, worth in zip(self.variants, self.points, strict=True)
        ]
        return {"student": self.student, "questions": questions}

    def __repr__(self) -> str:
        lines = [self.student]
        for number, question in enumerate(self.questions, 1):
            options = zip(LETTERS, () if question.graphs else question.options, strict=False)
            lines += [f"{number}. {question.prompt}", *(f"   {a}. {text}" for a, text in options)]
            lines.append(f"   Key: {key_prose(question)}")
        return "\n".join(map(plain_prose, lines))


def key_prose(question: Question, *, with_decimal: bool = True) -> str:
    """The right answer, as text with $...$ maths."""
    key, box = question.answer, question.box
    if isinstance(key, int):
        return LETTERS[key] + ("" if question.graphs else f": {question.options[key]}")
    latex = key.latex or _decimal(key.approx, 6).removeprefix("= ")
    if box and box.test == "equation":
        return f"${box.symbols[box.heights[0]]} = {latex}$"
    if box and box.test == "antiderivative" and not latex.endswith("+ C"):
        return f"${latex} + C$"
    if (
        with_decimal
        and question.way == "number"
        and key.latex
        and not re.fullmatch(r"-?[\d.]+", latex)
    ):
        latex += f" {_decimal(key.approx, 4)}"
    return rf"${latex}\,{box.unit.latex}$" if box and box.unit else f"${latex}$"


def _decimal(value: float, figures: int) -> str:
    is_exact = math.isclose(float(f"{value:.{figures}g}"), value, rel_tol=1e-13)
    return ("= " if is_exact else r"\approx ") + decimal_latex(value, figures)
