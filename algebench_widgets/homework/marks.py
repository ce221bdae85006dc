"""Mark a student's answers, which are all text."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from algebench_widgets.errors import InputError
from algebench_widgets.figure.text import plain_prose
from algebench_widgets.homework.worksheet import LETTERS, Worksheet, key_prose
from algebench_widgets.quiz import Mark, Question, mark_typed

# The page hands in "(B)", which no option's own text is taken for.
_BRACKETED = re.compile(r"\(([A-D])\)")
_LETTER = re.compile(r"\(?([A-Da-d])[).]?")


def mark_worksheet(sheet: Worksheet, answers: object) -> list[dict[str, Any]]:
    """One record for each item."""
    count = len(sheet.variants)
    is_list = isinstance(answers, Iterable) and not isinstance(answers, str | bytes | Mapping)
    texts = ["" if each is None else str(each).strip() for each in answers] if is_list else []  # type: ignore[attr-defined]
    if len(texts) != count:
        raise InputError(
            f'Give a list of {count} answer{"s" * (count > 1)}, one for each item, with "" for '
            "one that was left out."
        )
    records = []
    for number, (variant, text) in enumerate(zip(sheet.variants, texts, strict=True), 1):
        question, worth = variant.question, sheet.points[number - 1]
        mark, option = _mark(question, text)
        records.append(
            {
                "student": sheet.student,
                "question": number,
                "answer": text if option is None else _as_chosen(question, option),
                "verdict": mark.verdict,
                "points": worth if mark.verdict == "correct" else 0.0,
                "out_of": worth,
                "feedback": plain_prose(mark.feedback),
                "key": plain_prose(key_prose(question)),
                "checked": question.checked,
                "prompt": plain_prose(question.prompt),
                "values": dict(variant.values),
            }
        )
    return records


def _as_chosen(question: Question, option: int) -> str:
    text = "" if question.graphs else f": {plain_prose(question.options[option])}"
    return LETTERS[option] + text


def _mark(question: Question, text: str) -> tuple[Mark, int | None]:
    if not text:
        return Mark("unreadable", "No answer was given."), None
    if question.way != "choice":
        return mark_typed(question, text), None
    option = _option_meant(question, text)
    if option is None:
        last = LETTERS[len(question.options) - 1]
        return Mark("unreadable", f"Give an option's letter, from A to {last}."), None
    feedback = question.feedback[option] if question.feedback else ""
    return Mark("correct" if option == question.answer else "incorrect", feedback), option


def _option_meant(question: Question, text: str) -> int | None:
    if not _BRACKETED.fullmatch(text):
        for column in (question.options, map(plain_prose, question.options), question.fillers):
            spellings = list(map(_bare, column))
            if _bare(text) in spellings:
                return spellings.index(_bare(text))
        words = [option.casefold() for option in question.options]
        if words.count(text.casefold()) == 1:
            return words.index(text.casefold())
    letter = _LETTER.fullmatch(text)
    option = LETTERS.index(letter[1].upper()) if letter else len(LETTERS)
    return option if option < len(question.options) else None


def _bare(text: str) -> str:
    return re.sub(r"[\s$]", "", text).replace("−", "-")
