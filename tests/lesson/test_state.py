"""The steps that an open lesson takes, with no widget."""

import pytest

from algebench_widgets import InputError
from algebench_widgets.lesson.arrangement import Arrangement
from algebench_widgets.lesson.state import MOST_UNDONE, LessonState, longer_timeout
from algebench_widgets.saved.lesson import load_lesson, save_lesson

PROJECTILE = "h(t) = v_0 t - g t^2/2"
ZOOMED = Arrangement((1, 3), (15, 25), {"first-derivative": True}, {"g": (1, 25)})


@pytest.fixture(scope="module")
def throw():
    return LessonState.of(PROJECTILE, values={"g": 10, "v_0": 20}, seed=1, timeout=30)


def peak(state):
    return state.caught_up().built.report.features.extrema.points[0].location.approx


def test_a_part_is_analysed_at_the_same_values_and_the_way_back_loses_nothing(throw):
    whole = throw.with_values({"g": 4}).with_pins([1.5])
    whole = whole.with_quiz(whole.quiz.with_more(whole.question_source, 4, ()))
    part = whole.derivative(1)
    assert part.built.report.features.zeros.points[0].location.approx == pytest.approx(5)
    back = part.back()
    assert (back.built.request.expression, back.whole) == (PROJECTILE, None)
    assert (back.values, back.pinned, back.quiz) == ({"g": 4, "v_0": 20}, (1.5,), whole.quiz)


def test_a_derivative_is_named_as_one_and_has_no_value_at_a_corner():
    slope = LessonState.of("h(x) = x^2 if x < 1 else 3 - x", timeout=30).derivative(1)
    report = slope.built.report
    assert report.formula.function_name == "h_prime"
    (jump,) = report.features.singularities.points
    assert (jump.kind, jump.location.approx, jump.value) == ("jump", 1, None)
    assert slope.derivative(1).built.formula.function_name == "h_prime_prime"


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


def arranged(state):
    state = state.with_values({"g": 4}).with_pins([1.5])
    return state.with_arranged({state.view_id: ZOOMED}, state.edition)


def as_left(state):
    return state.built.request.expression, state.values, state.pinned, state.arrangement


def test_a_file_saved_inside_a_part_holds_the_whole_as_it_was_arranged(throw, tmp_path):
    whole = arranged(throw)
    part = whole.part("g t^2/2").part("t^2")
    assert part.arrangement == Arrangement()
    loaded = load_lesson(save_lesson(tmp_path / "part.json", part))
    assert as_left(loaded) == as_left(part)
    assert as_left(loaded.back().back()) == as_left(whole)
    assert loaded.back().back().quiz.to_dict() == whole.quiz.to_dict()


def test_the_still_figure_is_zoomed_and_switched_as_the_page_is(throw):
    figure = arranged(throw).refreshed().figure
    assert (figure.x.range, figure.y.range) == ((1, 3), (15, 25))
    drawn = {layer.id for layer, _ in figure.drawn()}
    assert {"curve", "first-derivative"} <= drawn
    assert "second-derivative" not in drawn


def test_a_zoom_that_was_meant_for_the_formula_before_is_dropped(throw):
    edited = throw.edited("g t")
    assert edited.with_arranged({edited.view_id: ZOOMED}, throw.edition).arranged == {}


def test_undo_brings_back_all_that_an_edit_dropped():
    state = LessonState.of(PROJECTILE, values={"v_0": 20}, title="Throw", timeout=30)
    state = arranged(state)
    typo = state.edited("h(t) = v0t - q t^2/2")
    assert (typo.pinned, "g" in typo.values) == ((), False)
    undone = typo.along("q").undone().undone()
    assert (as_left(undone), undone.lesson) == (as_left(state), state.lesson)
    with pytest.raises(InputError, match="no edit to undo"):
        undone.undone()


def test_only_the_last_edits_are_kept(throw):
    state = throw
    for step in range(MOST_UNDONE + 2):
        state = state.edited("t" + " " * (step % 2) + "+ 1")
    assert len(state.earlier) == MOST_UNDONE


GLOSSARY = {"h": "height (m)"}


@pytest.mark.parametrize("given", [{"glossary": GLOSSARY}, {"proposal": {"glossary": GLOSSARY}}])
def test_the_vertical_axis_keeps_its_gloss_while_it_shows_that_quantity(given):
    state = LessonState.of(PROJECTILE, timeout=30, **given)
    for kept in (state.edited("h(t) = 2 t").edited("h(t) = 3 t"), state.along("g")):
        assert kept.view.y_label == "$h$, height (m)"
    assert "height" not in state.edited("v(t) = 2 t").view.y_label


def test_a_part_does_not_take_the_gloss_of_the_wholes_height():
    state = LessonState.of("x^3", glossary={"y": "volume", "x": "side"}, timeout=30).part("3 x^2")
    assert (state.view.x_label, state.view.y_label) == ("$x$, side", "$y$")
