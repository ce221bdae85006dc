"""Mark a typed answer. js/quiz/typedMarking.ts does the same on the page."""

import math
from collections.abc import Collection
from typing import Literal

import numpy as np

from algebench_widgets.cas.number import Number, parsed
from algebench_widgets.errors import InputError
from algebench_widgets.formula import Node, symbols_of
from algebench_widgets.notation.units import Measure
from algebench_widgets.quiz.answer_tests import Points, agrees_to_three_figures, compare, value_of
from algebench_widgets.quiz.answers import read_quantity
from algebench_widgets.quiz.checker import nudge
from algebench_widgets.quiz.question import AnswerBox, Question
from algebench_widgets.records import Record

# A wrong number within this share of the key is told that it is close.
_CLOSE = 0.02


class Mark(Record, frozen=True):
    """An "unreadable" answer is not marked, and spends no attempt. `feedback` then says why."""

    verdict: Literal["correct", "incorrect", "unreadable"]
    feedback: str = ""


def mark_typed(question: Question, text: str) -> Mark:
    key, box = question.answer, question.box
    if isinstance(key, int) or box is None:
        raise InputError("This question is not answered by typing.")
    try:
        answer, unit = read_quantity(text, box)
    except InputError as error:
        return Mark("unreadable", str(error))
    if box.test == "number":
        return _mark_number(value_of(answer, question.values), unit, key, question)
    return _mark_formula(answer, parsed(key.spelling), box, question)


def _mark_number(value: float, unit: Measure | None, key: Number, question: Question) -> Mark:
    """Three figures are counted in the unit that was typed."""
    own = question.box and question.box.unit

    def typed(amount: float) -> float:
        return own.into(unit, amount) if own and unit and own != unit else amount

    if not math.isfinite(value):
        return Mark("unreadable", "That is not a real number.")
    true = typed(key.approx)
    miss, tolerance = abs(value - true), typed(question.tolerance) - typed(0)
    if agrees_to_three_figures(value, true) or miss <= tolerance:
        return Mark("correct")
    for distractor in question.slips:
        if agrees_to_three_figures(value, typed(distractor.key.approx)):
            return Mark("incorrect", distractor.feedback)
    is_close = miss < _CLOSE * abs(true)
    return Mark("incorrect", "That is close, but not to three figures." if is_close else "")


def _mark_formula(answer: Node, key: Node, box: AnswerBox, question: Question) -> Mark:
    points = _points(question, box, question.fixed)
    match = compare(answer, key, points, key_is_rounded=not question.checked)
    known = [(compare(answer, parsed(d.key.spelling), points), d.feedback) for d in question.slips]
    if match == "exact" or (match and all(how != "exact" for how, _ in known)):
        return Mark("correct")
    free = question.values.keys() - set(question.fixed)
    if (kept := [name for name in symbols_of(key) if name in free]) and (
        free.isdisjoint(symbols_of(answer))
        and compare(answer, key, _points(question, box, question.values))
    ):
        return Mark("unreadable", f"Give the answer in terms of {' and '.join(sorted(kept))}.")
    known.sort(key=lambda each: each[0] != "exact")
    return Mark("incorrect", next((feedback for how, feedback in known if how), ""))


def _points(question: Question, box: AnswerBox, fixed: Collection[str]) -> Points:
    """A parameter that is not fixed differs a little at each probe, so no coincidence lasts."""
    xs = np.array(question.probes)
    values = {name: np.zeros(xs.size) for name in box.symbols}
    for row, (name, value) in enumerate(sorted(question.values.items()), 1):
        nudges = (nudge(value, row * column) for column in range(1, xs.size + 1))
        values[name] = np.full(xs.size, value) if name in fixed else np.array([*nudges])
    return Points(box, values | {box.variable: xs})
