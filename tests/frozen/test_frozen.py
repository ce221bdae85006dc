"""Recorded reports, lessons, questions and pictures, which a refactoring must leave as they are.

After a deliberate change, record them again with `make freeze`, and read the diff.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

import pytest

from algebench_widgets import FunctionAnalysis

RECORDS = Path(__file__).parent
LESSONS = {
    "planck": ("x^3/(e^x-1)", {}),
    "throw": ("h(t) = v_0 t - g t^2/2", {"values": {"v_0": 20, "g": 9.8}, "context": "A ball"}),
    "cubic": ("x^3 - 3x", {}),
    "hole-and-pole": ("(x^2-1)/(x^2-3x+2)", {}),
    "slant": ("(x^2+1)/(x-1)", {}),
    "x-ln-x": ("x ln(x)", {}),
    "sinc": ("sin(x)/x", {}),
    "tangent": ("tan(x)", {}),
    "damped": ("A e^(-b t) cos(w t)", {"values": {"A": 2, "b": 0.3, "w": 4}}),
    "logistic": (r"\frac{L}{1+e^{-k(x-x_0)}}", {}),
    "semicircle": ("sqrt(4-x^2)", {}),
    "cusp": ("x^(2/3) (x-5)", {"window": (-2, 6)}),
    "piecewise": ("x^2 if x < 1 else 3 - x", {}),
    "restricted": ("x^2, 0<=x<=2", {}),
    "floor": ("floor(x)", {}),
    "nowhere-real": ("sqrt(-1-x^2)", {}),
}
QUESTION_KEYS = ("kind", "prompt", "options", "answer", "explanation", "hint", "checked")


@cache
def lesson(name):
    expression, settings = LESSONS[name]
    # A budget that no busy machine runs out of.
    return FunctionAnalysis(expression, seed=1, timeout=60, **settings)


def lines(data, place=""):
    """One line for each value, with floats rounded so that every platform agrees."""
    if isinstance(data, dict):
        for key, value in data.items():
            if key != "program":
                yield from lines(value, f"{place}.{key}")
    elif isinstance(data, list) and any(isinstance(item, dict) for item in data):
        for index, item in enumerate(data):
            yield from lines(item, f"{place}[{index}]")
    elif data not in (None, "", []):
        text = json.dumps(data, ensure_ascii=False)
        rounded = re.sub(r"\d+\.\d{10,}", lambda long: f"{float(long[0]):.9g}", text)
        yield f"{place[1:]} = {rounded}"


def report_lines(fa):
    return [*str(fa.report).splitlines(), *lines(fa.report.to_dict())]


def lesson_lines(fa):
    return lines(fa.lesson.to_dict() | {"questions": None})


def question_lines(fa):
    questions = fa.lesson.to_dict()["questions"]
    return lines({"q": [{key: each[key] for key in QUESTION_KEYS} for each in questions]})


def picture_lines(fa):
    return fa._repr_mimebundle_()[0]["image/svg+xml"].replace("><", ">\n<").splitlines()


ASPECTS = {
    "reports/{}.txt": report_lines,
    "lessons/{}.txt": lesson_lines,
    "questions/{}.txt": question_lines,
    "pictures/{}.svg": picture_lines,
}


@pytest.mark.parametrize("aspect", ASPECTS)
@pytest.mark.parametrize("name", LESSONS)
def test_output_is_as_recorded(name, aspect):
    record = RECORDS / aspect.format(name)
    text = "\n".join(ASPECTS[aspect](lesson(name))) + "\n"
    if os.environ.get("FREEZE"):
        record.parent.mkdir(exist_ok=True)
        record.write_text(text, encoding="utf-8")
    assert text == record.read_text(encoding="utf-8")
