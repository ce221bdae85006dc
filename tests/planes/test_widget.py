import json
import math
from pathlib import Path

import numpy as np
import pytest

from algebench_widgets import CurveAnalysis, FunctionAnalysis, InputError

FIXTURE = Path(__file__).parents[1] / "fixtures" / "curve-v1.json"
EACH_KIND = ["x^2/a^2 + y^2 = 4", "(3 cos t, 2 sin t)", "r = 2 cos θ", "y' = y (1 - y)"]


def test_the_point_its_tangent_and_related_rates():
    ladder = CurveAnalysis("x^2 + y^2 = 100", at=(6, 8), rate=4, timeout=60)
    card = ladder._card
    assert r"$\frac{dy}{dx} = -\frac{3}{4}$" in card.card.lines
    assert card.rate_card.lines == (r"$\frac{dy}{dt} = -3$",)
    assert card.rate_steps.result.endswith("= -3")


def test_the_point_stays_on_the_curve_when_a_slider_moves():
    circle = CurveAnalysis("x^2 + y^2 = a^2", values={"a": 5}, timeout=60)
    heard = []
    circle.observe(lambda change: heard.append(change.new), "at")
    circle.values = {"a": 4}
    assert circle.report.features.shape.sizes[0].approx == 4
    assert math.hypot(*circle.at) == pytest.approx(4)
    assert heard == [circle.at]


def test_a_bad_edit_loses_nothing_and_a_good_one_can_be_undone():
    ca = CurveAnalysis("x^2 + y^2 = 25", at=(4, 3), timeout=60)
    with pytest.raises(InputError, match="inequality"):
        ca.expression = "x^2 + y^2 < 25"
    ca.expression = "y' = y"
    assert ca.at is None
    ca.undo()
    assert (ca.expression, ca.at) == ("x^2 + y^2 = 25", (4, 3))


@pytest.mark.parametrize(
    ("curve", "arguments", "cause"),
    [
        ("x^2 + y^2 = 25", {"at": (1, 1)}, "not a point of the curve"),
        ("x^2 + y^2 = 25", {"at": 3}, "must be a point"),
        ("x^2 + y^2 = 25", {"step": 0.5}, "for a slope field"),
        ("x^2 + y^2 = 25", {"values": {"a": 1}}, "Unknown parameter"),
        ("x^2 + y^2 = 25", {"window": (3, 1)}, "window"),
        ("x^2 + y^2 = 25", {"rates": 2}, "rate"),
        ("r = 2", {"at": "north"}, "must be a number"),
        ("y' = y", {"step": 0}, "must not be 0"),
        ("y' = y", {"starts": (0, 1)}, "must be a point"),
        ("y' = y", {"starts": [(0, n) for n in range(9)]}, "At most 8"),
    ],
)
def test_bad_arguments_are_named(curve, arguments, cause):
    with pytest.raises(InputError, match=cause):
        CurveAnalysis(curve, **arguments)


@pytest.mark.parametrize("curve", EACH_KIND)
def test_each_kind_is_saved_drawn_and_quizzed(curve, tmp_path):
    ca = CurveAnalysis(curve, seed=1, timeout=60)
    assert ca.more_questions(3)
    assert len({question.prompt for question in ca.questions}) == len(ca.questions) >= 5
    again = CurveAnalysis.load(ca.save(tmp_path / "curve.json"))
    assert (again.questions, again.at, again.starts) == (ca.questions, ca.at, ca.starts)
    assert again._picture() == ca._picture()
    assert max(np.isfinite(trace.x).sum() for trace in ca.to_figure().data) > 100


def test_the_keys_of_a_circles_questions():
    ca = CurveAnalysis("x^2 + y^2 = 25", seed=2, timeout=60)
    ca.more_questions(40)
    slopes = [question for question in ca.questions if question.kind == "curve-slope"]
    assert len(slopes) >= 5
    for question in slopes:
        x, y = map(float, question.claim["at"].split(";"))
        key = question.answer
        text = question.fillers[key] if isinstance(key, int) else key.text
        top, _, bottom = text.partition("/")
        assert float(top) / float(bottom or 1) == pytest.approx(-x / y)


def test_predict_mode_gives_nothing_away_in_the_still_picture():
    ca = CurveAnalysis("x^2 + y^2 = 25", mode="predict", timeout=60)
    assert "circle" not in ca._summary() + ca._picture()["image/svg+xml"]
    ca.mode = "explore"
    assert "A circle of radius 5" in ca._picture()["image/svg+xml"]


def test_the_first_saved_version_opens():
    ca = CurveAnalysis.load(FIXTURE)
    assert (ca.values, ca.at, ca.rate) == ({"a": 5}, (4, 3), 2)
    assert [answer["verdict"] for answer in ca.answers] == ["skipped"]


def test_a_damaged_file_is_refused(tmp_path):
    data = json.loads(FIXTURE.read_text(encoding="utf-8"))
    data["content"]["request"]["source"] = "x^2 + y^2 <"
    (path := tmp_path / "curve.json").write_text(json.dumps(data), encoding="utf-8")
    with pytest.raises(InputError, match="damaged"):
        CurveAnalysis.load(path)


@pytest.mark.parametrize(
    "text", ["dy/dx of x^2 + y^2 = 25 at (3, 4)", "dr/dt of V = r^3 when r = 2 and dV/dt = 1"]
)
def test_a_lesson_on_a_function_says_where_an_implicit_derivative_belongs(text):
    with pytest.raises(InputError, match=r"work_out.*CurveAnalysis"):
        FunctionAnalysis(text)


def test_a_lesson_on_two_coordinates_offers_to_draw_their_curve():
    fa = FunctionAnalysis("x = t^2, y = t^3", timeout=30)
    assert fa.get_state("_content")["_content"]["could_be_curve"]


def summary_of(curve, **keywords):
    return CurveAnalysis(curve, timeout=60, **keywords)._summary()


@pytest.mark.parametrize(
    ("curve", "said"),
    [
        ("floor(x) = floor(y)", "x-intercepts: Along y = 0 for x ∈ [0, 1)."),
        ("x y = 0 {x > 1}", "x-intercepts: Along y = 0 for x ∈ (1, ∞)."),
        ("y (y - x^2) = 0", "x-intercepts: All along y = 0."),
    ],
)
def test_intercepts_along_an_axis_say_how_far_they_reach(curve, said):
    assert said in summary_of(curve)


def test_an_equation_that_holds_over_a_region_says_so():
    assert "whole region" in summary_of("abs(x) + abs(y) = abs(x + y)")
    assert "whole region" not in summary_of("y e^(-x^4) = 0", window=((-9, 9), (-6, 6)))


def test_a_flight_is_asked_about_at_whole_times_and_not_at_angles():
    flight = CurveAnalysis("(9t cos(a), 9t sin(a) - t^2) for t in [0, 4]", timeout=60)
    prompts = [question.prompt for question in flight.questions]
    assert any("$t = " in prompt for prompt in prompts)
    assert not any(r"\pi" in prompt for prompt in prompts)


def test_the_point_is_not_called_p_where_p_is_a_pressure():
    gas = CurveAnalysis("P V = 100", at=(4, 25), timeout=60)
    assert gas._card.card.lines[0].startswith("The point is")
