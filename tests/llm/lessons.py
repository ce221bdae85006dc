"""What the tests of a model's lesson and of the tutor have in common."""

import time

from algebench_widgets import FunctionAnalysis
from algebench_widgets.quiz import Attempt
from tests.llm.replies import BALL

PATIENCE = 60


def ball(**keywords):
    return FunctionAnalysis(BALL, **{"model": "scripted", "timeout": 30, "seed": 1, **keywords})


def settled(fa):
    assert fa.wait(PATIENCE)
    return fa


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def trail(fa, level):
    return " ".join(note.message for note in fa.lesson.construction.notes if note.level == level)


def answer(fa, question, verdict="correct", choice="my pick"):
    attempt = Attempt(question.id, choice, verdict, "2026-01-01T00:00:00Z")
    fa._owner.update(lambda state: state.with_quiz(state.quiz.with_attempts([attempt])))
