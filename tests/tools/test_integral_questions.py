"""The keys of the questions on integrals, against sums worked here in NumPy."""

import numpy as np
import pytest

from algebench_widgets import FunctionAnalysis
from algebench_widgets.cas.number import parsed
from algebench_widgets.formula import evaluate
from algebench_widgets.quiz import generate_questions
from algebench_widgets.quiz.kinds.tools import kinds_of
from tests.quiz.support import report_of

FUNCTIONS = {"2 - x^2": lambda x: 2 - x**2, "sin x": np.sin, "1/x^2": lambda x: x**-2.0}


def size(text):
    return float(evaluate(parsed(text.rpartition("=")[2]), {}))


def true_answer(question, f):
    settings = dict(question.claim.settings)
    a, b = (size(settings.get(p) or settings[q]) for p, q in (("lo", "start"), ("hi", "at")))
    if question.kind == "area-theorem":
        return "unbounded" if a <= 0 <= b else "applies"
    xs = np.linspace(a, b, 20_001)
    ys, integral = f(xs), np.trapezoid(f(xs), xs)
    match question.kind.split("-"):
        case "riemann", asked:
            edges, rule = np.linspace(a, b, int(settings["n"]) + 1), settings["rule"]
            left, right, middle = f(edges[:-1]), f(edges[1:]), f((edges[:-1] + edges[1:]) / 2)
            by_rule = {"left": left, "right": right, "midpoint": middle}
            total = by_rule.get(rule, (left + right) / 2).mean() * (b - a)
            order = 1 if rule in ("left", "right") else 2
            steps = np.diff(ys[::100], order)
            assert asked == "sum" or abs(np.sign(steps).sum()) == steps.size
            shapes = ("DECREASING", "INCREASING", "CONCAVE_DOWN", "CONCAVE_UP")
            side = "too large" if total > integral else "too small"
            why = shapes[2 * (order - 1) + (steps[0] > 0)]
            return {"sum": total, "estimate": side, "why": why}[asked]
        case "area", asked:
            sign = "zero" if abs(integral) < 1e-7 else "positive" if integral > 0 else "negative"
            total = np.trapezoid(abs(ys), xs)
            return {"sign": sign, "total": total, "average": integral / (b - a)}[asked]
        case "accumulation", asked:
            return f(b) if asked == "slope" else "positive" if f(b) > 0 else "negative"
        case "length", asked:
            return "shorter" if asked == "estimate" else np.hypot(np.diff(xs), np.diff(ys)).sum()
    k, is_upright = size(settings["axis"]), settings["axis"].startswith("x")
    if question.kind == "solid-slice":
        return "shells" if is_upright else "washers" if k else "disks"
    areas = 2 * abs(xs - k) * abs(ys) if is_upright else abs((ys - k) ** 2 - k**2)
    return np.pi * np.trapezoid(areas, xs)


def agrees(filler, true):
    return filler == true if isinstance(true, str) else np.isclose(size(filler), true, 1e-3, 1e-6)


@pytest.mark.parametrize("tool", ["riemann", "area", "accumulation", "length", "solid"])
def test_every_kind_is_set_and_just_its_key_is_true(tool):
    seen = set()
    for text, f in FUNCTIONS.items():
        for question in generate_questions(report_of(text), x_range=(-4, 4), kinds=tool, count=5):
            true = true_answer(question, f)
            fillers = question.fillers or (question.answer.spelling,)
            marks = [n for n, filler in enumerate(fillers) if agrees(filler, true)]
            assert marks == [question.answer if question.options else 0], question.prompt
            seen.add(question.kind)
    assert seen == {kind.name for kind in kinds_of(tool)}


def test_predict_mode_opens_on_the_teachers_own_sum():
    tools = {"riemann": {"on": (1, 3), "n": 8, "rule": "right"}}
    questions = FunctionAnalysis("1/x", tools=tools, mode="predict").lesson.to_dict()["questions"]
    asked = next(each for each in questions if each["kind"].startswith("riemann"))
    assert r"right sum for $\displaystyle \int_{1}^{3}" in asked["prompt"]
    assert asked["options"][asked["answer"]] == "Too small"


def key_of(question):
    return question.options[question.answer] if question.options else question.answer.text


def test_with_two_curves_the_questions_are_about_the_region_between_them(tmp_path):
    fa = FunctionAnalysis(
        ["8 - x^2", "x^2 - a x + 4"],
        values={"a": 2},
        tools=["area", "solid"],
        mode="predict",
        seed=1,
        timeout=60,
    )
    keys = {q.kind: key_of(q) for q in fa.lesson.questions}
    assert keys["solid-slice"] == "A washer"
    assert keys["area-sign"] == "Positive"
    assert keys["area-total"] in ("$9$", "9")
    for question in fa.lesson.questions:
        assert "g(x) = x^{2} - 2 x + 4" in question.prompt
        assert "axis" not in question.prompt
        assert question.reveal.companion.label == "g"
    loaded = FunctionAnalysis.load(fa.save(tmp_path / "lesson.json"))
    assert loaded.lesson.questions == fa.lesson.questions
