import pytest

from algebench_widgets.formula import parse_expression
from algebench_widgets.lesson.checks.flatness import widened
from algebench_widgets.lesson.curve import Curve
from tests.lesson.support import ENTRY, ENTRY_VALUES, THROW, THROW_VALUES, lesson, notes


def swept(expression, x_range, variable=None, **view):
    return lesson(expression, variable, proposal={"views": [{"x_range": x_range, **view}]})


def widen(expression, window):
    return widened(Curve(parse_expression(expression), "x", {}), window, has_pole=False)


def test_a_flat_sweep_is_widened_to_show_nine_tenths_of_the_span():
    made = swept(ENTRY, [-5, 20], "h", values=ENTRY_VALUES)
    assert made.views[0].x_range == (-5120, 20480)
    (note,) = notes(made, "view-ranges", "changed")
    assert (note.view, note.detail["doublings"], note.detail["x_range"]) == ("v1-h", 10, [-5, 20])
    assert "1 change" in made.construction.summary


def test_an_edge_at_zero_stays_there():
    assert widen("e^(-x/1000)", (0, 1)) == ((0, 4096), 12)


def test_a_window_clear_of_zero_keeps_its_sign_and_what_it_showed():
    (lo, hi), _ = widen("e^(-x/1000)", (1, 2))
    assert 0 < lo < 1 < 2000 < hi


@pytest.mark.parametrize("expression", ["1000 + x", "1000 + x^2", "1000 + e^x"])
def test_an_unbounded_curve_stops_widening_once_it_moves(expression):
    (_, hi), _ = widen(expression, (0, 1))
    assert 4 <= hi <= 128


def test_a_ripple_that_is_all_there_is_stays_as_it_was():
    assert widen("1000 + sin(x)", (0, 7)) == ((0, 7), 0)


def test_a_curve_that_never_moves_is_not_widened():
    assert widen("x/x", (1, 2)) is None


@pytest.mark.parametrize(
    ("x_range", "fault"), [([-2, 1000], "crushed"), ([10, 20], "off the chart")]
)
def test_crushed_or_missed_features_are_framed_again(x_range, fault):
    made = swept("x^3 - 3x", x_range)
    lo, hi = made.views[0].x_range
    assert -5 < lo < -1.74 < 1.74 < hi < 5
    assert fault in notes(made, "view-ranges", "changed")[0].message


def test_a_rise_crushed_against_the_edge_is_framed_again():
    assert swept("1 - e^(-1000 t)", [0, 10]).views[0].x_range[1] < 0.01


def test_a_far_view_stands_when_another_frames_the_features():
    made = lesson("x^3 - 3x", proposal={"views": [{"x_range": [-3, 3]}, {"x_range": [-99, 99]}]})
    assert [view.x_range for view in made.views] == [(-3, 3), (-99, 99)]
    assert made.construction.summary == "2 views: every check passed."


def test_a_range_outside_the_domain_is_framed_again():
    assert swept("sqrt(x)", [-9, -1]).views[0].x_range[1] > 0


def test_each_view_is_repaired_at_its_own_values():
    views = [{"x_range": [0, 5], "values": {"tau": tau}} for tau in (1, 1e4)]
    near, far = lesson("e^(-t/tau)", proposal={"views": views}).views
    assert near.x_range == (0, 5)
    assert far.x_range == (0, 40960)


def test_a_view_may_sweep_another_variable():
    view = {"x_var": "g", "x_range": [0, 30], "values": {"t": 2}}
    (made,) = lesson(THROW, values=THROW_VALUES, proposal={"views": [view]}).views
    assert (made.id, made.values) == ("v1-g", {"v_0": 20, "t": 2})
    assert made.first_derivative.variables == ("t",)


@pytest.mark.parametrize(
    ("expression", "options"),
    [
        (ENTRY, {"variable": "h", "values": ENTRY_VALUES, "window": (-5, 20)}),
        ("x^3 - 3x", {"window": (10, 20)}),
    ],
)
def test_the_callers_window_gets_a_warning_and_is_left_alone(expression, options):
    made = lesson(expression, **options)
    assert [view.x_range for view in made.views] == [options["window"]]
    assert notes(made, "view-ranges", "warning")
    assert "warning" in made.construction.summary


@pytest.mark.parametrize("y_range", [[500, 600], [-1e4, 1e4]])
def test_a_vertical_range_that_misses_or_flattens_the_curve_is_fitted_again(y_range):
    lo, hi = swept("sin(x)", [0, 7], y_range=y_range).views[0].y_range
    assert -1.5 < lo < -1 < 1 < hi < 1.5


@pytest.mark.parametrize("x_range", [[3, -3], [1, 1], [0, float("inf")], [float("nan"), 1]])
def test_a_malformed_range_is_mended_and_noted(x_range):
    made = swept("x^3 - 3x", x_range)
    assert made.views[0].x_range[0] < -1.74 < 1.74 < made.views[0].x_range[1]
    assert notes(made, "view-ranges", "changed")
