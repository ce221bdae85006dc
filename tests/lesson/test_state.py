"""The steps that an open lesson takes, with no widget."""

import pytest

from algebench_widgets import InputError
from algebench_widgets.lesson.state import LessonState, longer_timeout

PROJECTILE = "h(t) = v_0 t - g t^2/2"


@pytest.fixture(scope="module")
def throw():
    return LessonState.of(PROJECTILE, values={"g": 10, "v_0": 20}, seed=1, timeout=30)


def peak(state):
    return state.caught_up().built.report.features.extrema.points[0].location.approx


def test_a_part_is_analysed_at_the_same_values_and_the_way_back_loses_nothing(throw):
    whole = throw.with_values({"g": 4}).with_pins([1.5])
    whole = whole.with_quiz(whole.quiz.with_more(whole.question_source, 4, ()))
    part = whole.part(whole.view.first_derivative.text)
    assert part.built.report.features.zeros.points[0].location.approx == pytest.approx(5)
    back = part.back()
    assert (back.built.request.expression, back.whole) == (PROJECTILE, None)
    assert (back.values, back.pinned, back.quiz) == ({"g": 4, "v_0": 20}, (1.5,), whole.quiz)


def test_the_learner_has_begun_once_anything_is_moved(throw):
    moved = throw.with_values({"g": 1}).caught_up()
    assert peak(moved) == pytest.approx(20)
    assert (throw.begun, moved.begun) == (False, True)


def test_try_longer_recovers_from_a_failed_analysis():
    state = LessonState.of("x^3/(e^x-1) + 0.37", timeout=1e-4)
    assert longer_timeout(state.built.report) == 15
    state = state.tried_longer()
    assert state.lesson.outcome == "plotted"
    assert peak(state) == pytest.approx(2.821439)


def test_sweeping_another_symbol_keeps_what_the_teacher_gave():
    given = {"values": {"R": 8.314}, "title": "Rates", "glossary": {"T": "kelvin"}}
    state = LessonState.of("k = A e^(-E_a/(R T))", timeout=30, **given).along("T")
    assert (state.swept, state.lesson.title, state.values["R"]) == ("T", "Rates", 8.314)
    assert set(state.values) == {"A", "E_a", "R"}
    assert state.view.x_label == "$T$, kelvin"
    with pytest.raises(InputError, match="'z'"):
        state.along("z")
    assert state.edited("k = 2 A e^(-E_a/(R T))").swept == "T"
