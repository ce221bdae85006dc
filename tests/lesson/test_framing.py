import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebench_widgets.lesson.framing import rounded_out
from tests.lesson.support import THROW, THROW_VALUES, lesson


@pytest.mark.parametrize(
    ("expression", "landmarks"),
    [
        ("x^3/(e^x-1)", [0, 2.8214, 4.6232]),
        ("x^3/(x^2-4)", [-math.sqrt(12), 0, math.sqrt(12)]),
        ("x^2 - 2.001x + 1.001", [1, 1.001]),
        ("e^(-10000(x-3)^2)", [2.9929, 3.0071]),
        ("x^2 e^(-2x/5.29e-11)", [0, 5.29e-11, 9.03e-11]),
        ("x^3 - 3x + 1000000", [-100.01, 1]),
    ],
)
def test_the_main_view_spreads_the_features_out(expression, landmarks):
    lo, hi = lesson(expression).views[0].x_range
    assert lo < landmarks[0] < landmarks[-1] < hi
    assert landmarks[-1] - landmarks[0] >= (hi - lo) / 5


@pytest.mark.parametrize(
    ("expression", "lowest", "highest"),
    [("x^3/(e^x-1)", 0, 1.42), ("x + 1/x", -2, 2), ("x e^(-x)", 0, 0.368)],
)
def test_neither_a_pole_nor_a_tail_flattens_the_rest(expression, lowest, highest):
    lo, hi = lesson(expression).views[0].y_range
    assert lo < lowest < highest < hi
    assert highest - lowest > (hi - lo) / 5


@pytest.mark.parametrize("tau", [1e-9, 1, 5730])
def test_a_curve_with_no_feature_is_framed_by_its_own_scale(tau):
    lo, hi = lesson("e^(-t/tau)", values={"tau": tau}).views[0].x_range
    assert -2 * tau < lo <= 0
    assert 3 * tau < hi < 8 * tau


def test_a_periodic_curve_is_seen_to_repeat():
    lo, hi = lesson("sin(120 pi t)").views[0].x_range
    assert 2 <= 60 * (hi - lo) <= 4


def test_a_slowly_damped_wave_gets_a_view_of_its_envelope():
    swings, envelope = lesson("e^(-t/20) cos(3t)").views
    assert (swings.id, envelope.id) == ("v1-t", "v2-t")
    assert swings.x_range[1] < 12
    assert envelope.x_range[1] > 40
    assert len(swings.companions) == 2


def test_features_that_run_together_get_a_close_up():
    whole, close = lesson("(x-1)(x-2)(x-1000)").views
    assert whole.x_range[1] > 1000
    assert -5 < close.x_range[0] < 1 < 2 < close.x_range[1] < 5


@pytest.mark.parametrize("expression", ["x^2 - 1", "sin(x)", "e^x", "1/x"])
def test_a_plain_curve_gets_no_rescaled_copy(expression):
    assert len(lesson(expression).views) == 1


@pytest.mark.parametrize(
    "context",
    ["projectile motion", {"domain": "physics"}, "A ball is thrown upwards", "Height over time"],
)
def test_time_starts_at_zero_in_a_physical_context(context):
    assert lesson(THROW, values=THROW_VALUES, context=context).views[0].x_range[0] == 0


def test_other_contexts_and_variables_may_be_negative():
    assert lesson(THROW, values=THROW_VALUES, context={"domain": "algebra"}).views[0].x_range[0] < 0
    assert (
        lesson(THROW, values=THROW_VALUES, context="Parabolas, one more time").views[0].x_range[0]
        < 0
    )
    assert lesson("x^2 - 1", context="physics").views[0].x_range[0] < -1


@settings(max_examples=200, deadline=None)
@given(st.floats(-1e3, 1e3), st.floats(1e-3, 1e3), st.integers(-34, 30))
def test_rounding_only_moves_the_ends_out_a_little(start, width, decade):
    lo, hi = start * 10.0**decade, (start + width) * 10.0**decade
    below, above = rounded_out(lo, hi)
    assert -1e-6 <= (lo - below) / (hi - lo) <= 0.041
    assert -1e-6 <= (above - hi) / (hi - lo) <= 0.041


def test_a_tangent_is_framed_as_in_a_textbook():
    (view,) = lesson("tan(x)").views
    assert 3 < view.y_range[1] < 8
    assert abs(math.tan(view.x_range[1])) < 1


def test_a_branch_beyond_a_pole_is_not_lost():
    (view,) = lesson("e^(1/x)").views
    assert math.exp(1 / view.x_range[1]) < 0.8 * view.y_range[1]


@pytest.mark.parametrize(
    "expression", ["t - 1e308", "1e300 t^2 - 1e300", "1e-300 t", "e^(e^(e^t))", "sqrt(-t^2)"]
)
@pytest.mark.filterwarnings("error")
def test_extreme_formulas_still_get_finite_ranges(expression):
    for view in lesson(expression).views:
        assert all(0 < hi - lo < math.inf for lo, hi in (view.x_range, view.y_range))


def test_a_nudge_of_a_slider_keeps_the_features_on_the_chart():
    (view,) = lesson("x^2 - a", values={"a": 1}).views
    assert -2 < view.y_range[0] < -1.35
    (view,) = lesson(THROW, values=THROW_VALUES).views
    assert view.x_range[1] > 2 * 26 / 9.8
    assert 26**2 / (2 * 9.8) < view.y_range[1] < 45


def test_a_loop_that_another_branch_dwarfs_gets_a_close_up():
    gas = {"T": 280, "a": 0.364, "b": 4.27e-5}
    views = lesson("P(V) = 8.314 T/(V - b) - a/V^2", values=gas, context="physics").views
    (lo, hi), (low, high) = views[1].x_range, views[1].y_range
    assert gas["b"] < lo < 9.5e-5 < 1.86e-4 < hi
    assert low < 4.17e6 < 5.73e6 < high < low + 1e7


def test_the_last_piece_of_a_tariff_has_room():
    tariff = "Piecewise((5, x <= 100), (x/20, x <= 300), (x/10, True))"
    assert lesson(tariff).views[0].x_range[1] >= 380


def test_swings_that_merge_into_a_band_get_a_close_up():
    views = lesson("sin(60x) + sin(61x)").views
    assert 3 < views[1].x_range[1] * 60 / (2 * math.pi) < 8


def test_a_physical_curve_is_seen_from_its_start():
    view = lesson("3 e^(-t/2) cos(4t) + 5/(1 + t^2)", context="physics").views[0]
    assert view.y_range[1] > 8


@pytest.mark.parametrize(
    ("expression", "window", "lowest", "highest"),
    [
        ("-x^2 + 3x - 2", (1, 3), -2, 0.25),
        ("x^3 - 3x", (-2, 4), -2, 52),
        ("e^x", (0, 10), 1, 22026),
    ],
)
def test_a_given_window_shows_the_extremes_at_its_ends(expression, window, lowest, highest):
    proposed = lesson(expression, proposal={"views": [{"x_range": window}]})
    for made in (lesson(expression, window=window), proposed):
        lo, hi = made.views[0].y_range
        assert lo < lowest < highest < hi


def test_an_end_that_would_flatten_the_peak_is_still_cropped():
    assert lesson("x e^(-x)", window=(-5, 10)).views[0].y_range[0] > -20
