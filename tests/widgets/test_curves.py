"""Several curves and families, from Python."""

import math
from pathlib import Path
from random import Random

import numpy as np
import pytest

from algebench_widgets import FunctionAnalysis, InputError, Quiz, analyze
from algebench_widgets.lesson.arrangement import Arrangement

PLANCK = "B(lambda) = 2 h c^2/(lambda^5 (exp(h c/(lambda k_B T)) - 1))"
SAVED = Path(__file__).parents[1] / "fixtures/lesson-v1-curves.json"


def lesson(expression, **options):
    return FunctionAnalysis(expression, timeout=30, seed=1, **options)


def places(found):
    return [point.location.approx for point in found.points]


def traces(fa):
    return {each.name: each for each in fa.to_figure().data if each.name}


def test_each_curve_has_the_report_that_it_would_have_alone():
    fa = lesson(["x^2 - 4", "a/x"], values={"a": 3})
    first, second = fa.reports
    assert fa.report is first
    assert first.features == analyze("x^2 - 4", timeout=30).features
    assert (first.variables, second.values) == (("x",), {"a": 3})
    assert fa.expression == ["x^2 - 4", "a/x"]


def test_crossings_are_exact_and_follow_the_shared_sliders():
    (endless,) = lesson(["sin x", "cos x"]).intersections
    assert (endless.status, endless.families[0].text) == ("resolved", "pi/4 + n*pi")
    fa = lesson(["x^2", "a x"], values={"a": 2})
    assert [p.location.text for p in fa.intersections[0].points] == ["0", "a"]
    fa.values = {"a": -3}
    assert [(p.location.approx, p.value.approx) for p in fa.intersections[0].points] == [
        (-3, 9),
        (0, 0),
    ]


def test_crossings_of_random_polynomials_are_the_roots_that_were_planted():
    chance = Random(4)
    for _ in range(4):
        roots = [chance.randint(-4, 4) for _ in range(3)]
        base = f"{chance.randint(1, 3)} x^2 + {chance.randint(1, 5)}"
        gap = "".join(f"(x - ({root}))" for root in roots)
        fa = lesson([base, f"f(x) + {gap}"])
        assert places(fa.intersections[0]) == sorted(set(roots))
        lo, hi = fa.lesson.views[0].x_range
        assert lo < min(roots) <= max(roots) < hi


@pytest.mark.parametrize(
    ("pair", "relation", "title"),
    [
        (["sin(x)^2 + cos(x)^2", "1"], "same", "One function"),
        (["sqrt(x^2)", "abs(x)"], "same", "One function"),
        (["(x^2-1)/(x-1)", "x + 1"], "other_domain", "differ only in their domains"),
        (["ln(x^2)", "2 ln x"], "other_domain", "differ only in their domains"),
        (["abs(x)", "x"], "other", "run together"),
        (["x", "x if x != 0 else 1"], "other", "run together"),
        (["x", "x + 1e-12"], "other", "never meet"),
        (["(x^2-1)/(x-1)", "2"], "other", "never meet"),
        (["2", "e^x"], "other", "meet once"),
    ],
)
def test_two_curves_are_the_same_function_only_if_that_is_proved(pair, relation, title):
    fa = lesson(pair)
    assert fa.intersections[0].relation == relation
    assert title in fa.lesson.title
    assert (fa.lesson.outcome, fa.lesson.unsupported_numbers) == ("plotted", ())


def test_a_named_derivative_has_no_value_at_a_corner():
    domain = lesson(["x^2 if x < 1 else 2 - x", "f'(x)"]).reports[1].features.domain
    assert [(each.lo, each.hi) for each in domain.intervals] == [(None, 1), (1, None)]


def test_the_sliders_of_a_transformation_run_both_ways():
    fa = lesson(["k x^2", "a f(x - c)"], values={"c": 20})
    assert fa.get_state("_physics")["_physics"]["tracks"] == {
        "a": {"lo": -5, "hi": 5, "step": None}
    }


def test_an_added_curve_leaves_the_axis_its_gloss():
    fa = lesson("h(t) = 20 t - 5 t^2", glossary={"h": "height (m)"})
    fa._add_curve("10")
    assert fa.lesson.views[0].y_label == "$y$, height (m)"


def test_a_fit_moves_only_the_first_curves_sliders():
    xs = np.arange(6.0)
    fa = lesson(["a x + b", "c x^2"], values={"c": 7}, data=(xs, 2 * xs + 1))
    fa.fit()
    assert fa.values == pytest.approx({"a": 2, "b": 1, "c": 7})


def test_the_area_tool_takes_the_second_curve_with_its_sliders():
    fa = lesson(["x^2", "a x"], values={"a": 3}, tools={"area": {"on": (0, 3)}})
    assert fa.results["area"]["area"]["approx"] == pytest.approx(4.5)


def test_curves_are_added_removed_and_undone_under_their_names():
    fa = lesson("a x^2", values={"a": 3})
    fa._add_curve("x + 1")
    fa._add_curve("f(x - 1)")
    with pytest.raises(InputError, match="h uses f"):
        fa._remove_curve(0)
    fa._remove_curve(1)
    assert [each.formula.function_name for each in fa.reports] == ["f", "h"]
    assert fa.values == {"a": 3}
    fa.undo()
    assert fa.expression == ["a x^2", "x + 1", "f(x - 1)"]
    with pytest.raises(InputError):
        fa._add_curve("x +")
    assert len(fa.reports) == 3


def test_the_figure_has_every_curve_its_holes_and_the_crossings():
    fa = lesson(["x^2", "(x^2 - 4)/(x - 2) - 2"], window=(-3, 3))
    drawn = traces(fa)
    for name, true in (("f", np.square), ("g", np.asarray)):
        xs, ys = (np.array(each, dtype=float) for each in (drawn[name].x, drawn[name].y))
        np.testing.assert_allclose(ys[np.isfinite(ys)], true(xs[np.isfinite(ys)]), atol=1e-6)
    assert list(zip(drawn["Crossings"].x, drawn["Crossings"].y, strict=True)) == [(0, 0), (1, 1)]
    assert any(each.mode == "markers" and set(each.x) == {2} for each in fa.to_figure().data)
    assert "g(x)" in fa._picture()["image/svg+xml"]


def test_a_saved_lesson_keeps_its_curves_and_kept_ghosts(tmp_path):
    fa = lesson(["x^2", "a f(x - 1)"], values={"a": 2})
    kept = {"v1-x": Arrangement(kept=({"a": 2.0},))}
    fa._owner.update(lambda state: state.with_arranged(kept, state.edition))
    fa.values = {"a": 0.5}
    for loaded in map(FunctionAnalysis.load, (fa.save(tmp_path / "two.json"), SAVED)):
        assert places(loaded.intersections[0]) == pytest.approx([-1 - 2**0.5, 2**0.5 - 1])
        ghost = traces(loaded)["a = 2"]
        np.testing.assert_allclose(ghost.y, 2 * (np.array(ghost.x) - 1) ** 2, atol=1e-6)
        loaded.values = {"a": 1}
        assert places(loaded.intersections[0]) == [0.5]


def test_a_family_has_one_labelled_curve_for_each_value_in_its_units():
    constants = dict.fromkeys(("h", "c", "k_B"), "real")
    values = {"T": ["3000 K", "4000 K", "5800 K"], **constants}
    fa = lesson(PLANCK, values=values, units={"lambda": "nm"}, domain=(0, None))
    peaks = [report.features.extrema.points[0].location.approx for report in fa.reports]
    assert peaks == pytest.approx([2.897771955e6 / t for t in (3000, 4000, 5800)])
    assert [name.split()[2] for name in traces(fa)] == ["3000", "4000", "5800"]
    assert "499.6" in fa.lesson.story
    assert fa.lesson.views[0].y_range[1] > fa.reports[2].features.extrema.points[0].value.approx


def test_a_family_follows_the_other_sliders_and_can_be_changed_or_ended():
    fa = lesson("a x^2 - b", values={"a": np.array([1, 4]), "b": 1})
    fa.values = {"b": 4}
    assert [places(each.features.zeros) for each in fa.reports] == [[-2, 2], [-1, 1]]
    assert places(fa.intersections[0]) == [0]
    fa.values = {"a": range(1, 4)}
    assert [each.values for each in fa.reports] == [{"a": a, "b": 4} for a in (1, 2, 3)]
    fa.values = {"a": 9}
    assert [each.values["a"] for each in fa.reports] == [9]
    fa.undo()
    assert len(fa.reports) == 3


@pytest.mark.parametrize(
    ("expression", "values", "cause"),
    [
        ("a x", {"a": []}, "from 1 to 8"),
        ("a x", {"a": range(10**9)}, "from 1 to 8"),
        ("a x", {"a": [1, 1]}, "given twice"),
        ("a x", {"a": [1, math.nan]}, "finite"),
        ("a x", {"a": [[1, 2], [3, 4]]}, "finite real number"),
        ("a x + b", {"a": [1, 2], "b": [3, 4]}, "Only one parameter"),
        (["a x", "a/x"], {"a": range(5)}, "10 curves"),
        ("d/dx a x^2", {"a": [1, 2]}, "one value of a"),
    ],
)
def test_a_bad_family_is_refused_by_its_cause(expression, values, cause):
    with pytest.raises(InputError, match=cause):
        lesson(expression, values=values)


def test_curves_in_other_units_share_one_axis():
    fa = lesson(["v t", "d"], values={"v": "2 m/s", "d": "0.01 km"}, units={"t": "s"})
    assert places(fa.intersections[0]) == pytest.approx([5])
    with pytest.raises(InputError, match="units do not agree"):
        lesson(["v t", "m"], values={"v": "2 m/s", "m": "3 kg"}, units={"t": "s"})


def test_the_tutor_is_told_of_every_curve_but_not_behind_the_curtain():
    fa = lesson(["x^2", "x + 2"])
    turn = fa.ask("Where do they meet?")
    assert "$x = -1$" in turn.text
    assert "g(x) = x + 2" in turn.prompt
    assert "f meets g: x = -1, y = 1; x = 2, y = 4" in turn.prompt
    hidden = lesson(["x^2", "x + 2"], mode="predict")
    assert "meets" not in hidden.ask("Where do they meet?").prompt
    assert "meet" not in hidden._summary()


@pytest.mark.parametrize("pair", [["x^2", "x + 2"], ["x^3", "4x"], ["sin x", "cos x"]])
def test_a_crossing_question_has_a_true_key_and_false_distractors(pair):
    quiz = Quiz(lesson(pair), kinds="crossing-location")
    f, g = (analyze(each).expr for each in pair)

    def gap(text):
        return abs(float((f - g).subs({x: analyze(text).expr for x in f.free_symbols})))

    questions = quiz._owner.state.quiz.questions
    assert questions
    for question in questions:
        if not question.options:
            assert gap(question.answer.text) < 1e-12
        for index, filler in enumerate(question.fillers):
            assert (gap(filler) < 1e-12) == (index == question.answer)


def test_predict_mode_opens_with_the_crossings():
    for seed in range(3):
        fa = FunctionAnalysis(["x^2", "x + 2"], mode="predict", seed=seed, timeout=30)
        assert any(each.kind.startswith("crossing") for each in fa.lesson.questions)
    (count,) = lesson(["x^3", "4x"])._owner.state.question_source.generate(
        (), 1, 0, False, ["crossing-count"]
    )
    assert count.fillers[count.answer] == "3"
