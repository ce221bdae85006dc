"""FunctionAnalysis on a limit, a derivative or an integral."""

import json
import math

import numpy as np
import pytest
import sympy

from algebench_widgets import FunctionAnalysis, InputError, Quiz
from algebench_widgets.figure.layers.base import Sheet


def drawn(fa, id):
    """The shapes of the still picture's layers with this id."""
    _, figure = fa._chart()
    sheet = Sheet(figure.x, figure.y, figure.values, figure.layers)
    return [shape for layer in figure.layers if layer.id == id for shape in layer.shapes(sheet)]


def shaded(fa, id):
    areas = (s.xs @ np.roll(s.ys, 1) - s.ys @ np.roll(s.xs, 1) for s in drawn(fa, id))
    return sum(abs(each) / 2 for each in areas)


def test_a_problem_opens_on_its_function():
    fa = FunctionAnalysis("d/dx x^2 sin x")
    x = sympy.Symbol("x", real=True)
    assert str(fa.report.expr) == str(x**2 * sympy.sin(x))
    assert fa.solution.to_dict()["steps"][0]["rule"] == "product"
    assert fa.expression == "d/dx x^2 sin x"
    assert fa.get_state()["_content"]["latex"].startswith(r"\frac{d}{dx}")
    assert drawn(fa, "first-derivative")
    assert FunctionAnalysis("x^2").solution is None


@pytest.mark.parametrize(
    ("problem", "point", "sides", "limit"),
    [
        ("lim x->0 sin(x)/x", 0, {-1, 1}, 1),
        ("lim x->40 (x^2 - 1600)/(x - 40)", 40, {-1, 1}, 80),
        ("lim x->0- |x|/x", 0, {-1}, -1),
        ("lim x->-oo 3 + e^x", 0, {-1}, 3),
    ],
)
def test_a_limit_is_approached_from_its_own_sides(problem, point, sides, limit):
    fa = FunctionAnalysis(problem)
    dots, view = drawn(fa, "problem.approach"), fa.lesson.views[0]
    assert {np.sign(dot.x - point) for dot in dots} == sides
    assert all(view.x_range[0] < dot.x < view.x_range[1] for dot in dots)
    assert [line.at for line in drawn(fa, "problem.limit")] == [limit]
    assert view.y_range[0] < limit < view.y_range[1]
    assert fa.lesson.unsupported_numbers == ()


def test_no_level_is_drawn_where_there_is_no_limit():
    assert drawn(FunctionAnalysis("lim x->0 |x|/x"), "problem.limit") == []


@pytest.mark.parametrize(
    ("problem", "positive", "negative"),
    [
        ("int_0^2 (x^2 - 1) dx", 4 / 3, 2 / 3),
        ("int_2^0 (x^2 - 1) dx", 2 / 3, 4 / 3),
        ("int_0^2 3 dx", 6, 0),
        ("int_100^101 x dx", 100.5, 0),
        ("int_0^oo e^(-x) dx", 1, 0),
    ],
)
def test_the_shading_adds_up_to_the_integral(problem, positive, negative):
    fa = FunctionAnalysis(problem)
    assert shaded(fa, "problem.positive") == pytest.approx(positive, rel=0.05)
    assert shaded(fa, "problem.negative") == pytest.approx(negative, rel=0.05)
    assert fa.lesson.outcome == "plotted"


def test_the_family_is_drawn_only_where_the_integrand_is():
    fa = FunctionAnalysis("int 1/(x ln(x)) dx", window=(-3, 6))
    members = drawn(fa, "problem.family")
    assert len(members) > 3
    assert all(each.xs[np.isfinite(each.ys)].min() >= 0 for each in members)


def test_a_bound_gets_a_slider_and_the_solution_follows_it():
    fa = FunctionAnalysis("int_0^b x^2 dx", values={"b": 3})
    assert fa.solution.answer.approx == pytest.approx(9)
    fa.values = {"b": 1.5}
    assert fa.solution.answer.approx == pytest.approx(1.125)
    assert shaded(fa, "problem.positive") == pytest.approx(1.125, rel=0.01)
    assert len(fa.more_questions(12)) == 12


def test_a_value_that_breaks_an_assumption_gets_its_own_solution():
    fa = FunctionAnalysis("int x^n dx")
    assert fa.solution.to_dict()["assumptions"] == ["n != -1"]
    fa.values = {"n": -1}
    assert r"\ln" in fa.solution.answer.latex


def test_the_variable_may_be_a_bound():
    fa = FunctionAnalysis("d/dx int_0^x x^2 dx", values={"x": 2})
    assert (fa.report.variable, str(fa.solution.expr)) == ("t", "x**2")
    assert shaded(fa, "problem.positive") == pytest.approx(8 / 3, rel=0.01)


def test_an_edit_goes_between_formulas_and_problems_and_is_undone():
    fa = FunctionAnalysis("x^2")
    fa.expression = "int_0^1 x^2 dx"
    assert fa.lesson.questions[0].kind == "worked-integral"
    fa.expression = "d/dx x^2"
    assert fa.lesson.questions[0].kind == "worked-derivative"
    with pytest.raises(InputError):
        fa.expression = "lim x-> x^2"
    fa.expression = "x^2"
    assert fa.solution is None
    fa.undo()
    assert fa.solution.answer.latex == "2 x"


def test_sympy_problems_and_quizzes():
    x = sympy.Symbol("x")
    fa = FunctionAnalysis(sympy.Integral(sympy.sin(x), (x, 0, sympy.pi)))
    assert math.isclose(fa.solution.answer.approx, 2)
    assert Quiz("lim x->2 (x^2-4)/(x-2)").analysis.lesson.questions[0].kind == "worked-limit"


def test_a_problem_names_its_own_variable():
    with pytest.raises(InputError, match="The problem is in x"):
        FunctionAnalysis("d/dx a x^2", "a")


def test_a_saved_problem_opens_whole(tmp_path):
    fa = FunctionAnalysis("int_a^b x e^x dx", values={"a": 0, "b": 1})
    path = fa.save(tmp_path / "parts.json")
    loaded = FunctionAnalysis.load(path)
    assert loaded.solution.to_dict() == fa.solution.to_dict()
    assert loaded.get_state()["_content"] == fa.get_state()["_content"]
    saved = json.loads(path.read_text(encoding="utf-8"))
    saved["content"]["built"]["request"]["problem"] = "int_a^b x dx"
    path.write_text(json.dumps(saved), encoding="utf-8")
    with pytest.raises(InputError, match="not that of its problem"):
        FunctionAnalysis.load(path)


def test_predict_mode_keeps_the_answer_out_of_the_cell():
    fa = FunctionAnalysis("int_0^2 x^2 dx", mode="predict")
    assert "8" not in fa._summary()
    assert "8/3" in FunctionAnalysis("int_0^2 x^2 dx")._summary()
