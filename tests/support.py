"""Reaching the plain objects behind a widget."""

from msgspec.structs import replace


def set_questions(widget, questions):
    widget._owner.update(lambda s: s.with_quiz(replace(s.quiz, questions=tuple(questions))))


def live_widgets():
    from ipywidgets.widgets import widget

    # ipywidgets 7 keeps them on the class.
    return set(
        (widget._instances if hasattr(widget, "_instances") else widget.Widget.widgets).values()
    )
