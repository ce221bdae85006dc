"""Reaching the plain objects behind a widget."""

from msgspec.structs import replace


def set_questions(widget, questions):
    widget._owner.update(lambda s: s.with_quiz(replace(s.quiz, questions=tuple(questions))))
