"""One homework for all the tests, and hand-ins as its page writes them."""

import base64
import json
from functools import cache

from algebench_widgets import Homework
from algebench_widgets.homework.students import hash_of

ITEMS = [
    {"problem": "d/dx x^n sin(a x)", "vary": {"n": [2, 3], "a": [2, 3, 5]}},
    {"problem": r"\int_0^b a x^2 dx", "vary": {"a": range(2, 6), "b": [1, 2]}, "points": 2},
    {"function": "x^2 - 2a x", "vary": {"a": range(1, 6)}, "ask": "minimum location"},
    {"prompt": "What does the model ignore?", "options": ["Drag", "Gravity"], "answer": "Drag"},
    {"function": "x^3 - a x", "vary": {"a": [3, 12]}, "ask": "sketch"},
    {"prompt": "A car goes {v} m in 7 s. How fast?", "answer": "v/7", "vary": {"v": [30, 40, 50]}},
]


@cache
def homework():
    return Homework(ITEMS, title="Week 3", seed=1)


def right_answers(student, hw=None):
    """Worked out here from the numbers drawn. Only the graph's letter is taken from the key."""
    questions = (hw or homework()).variant(student).to_dict()["questions"]
    product, area, vertex, _, _, speed = (each["values"] for each in questions)
    return [
        "{n} x^({n}-1) sin({a}x) + {a} x^{n} cos({a}x)".format(**product),
        "{a}*{b}^3/3".format(**area),
        str(vertex["a"]),
        "(A)",
        f"({'ABCD'[questions[4]['answer']]})",
        f"{speed['v'] / 7:.3g}",
    ]


def hand_in(student, answers=None, time="2026-03-01T10:00:00Z", hw=None, **more):
    assignment = (hw or homework())._assignment
    content = {
        "title": assignment.title,
        "fingerprint": assignment.fingerprint,
        "student": student,
        "time": time,
        "answers": right_answers(student) if answers is None else answers,
    }
    return json.dumps({"format": "algebench-hand-in", "version": 1, "content": content | more})


def code_of(file):
    body = base64.b64encode(file.encode()).decode()
    return f"ALGEBENCH:{body}:{hash_of(body)}:"
