"""Reports on plane curves. benchmarks/curves.py holds all the named ones to the same oracle."""

import math
from random import Random

import pytest

from algebench_widgets import CurveAnalysis, InputError
from tests.planes.named_curves import typed
from tests.planes.oracle import faults_in, implicit_faults, random_conic


def report_on(text, **keywords):
    return CurveAnalysis(text, timeout=60, **keywords).report.to_dict()


@pytest.mark.parametrize(
    "name",
    ["folium of Descartes", "small oval", "egg crate", "cycloid", "looped limaçon", "Allee effect"],
)
def test_a_named_curve_agrees_with_the_oracle(name):
    assert faults_in(name, report_on(typed(name))) == []


def test_the_oracle_notices_the_report_of_another_curve():
    assert faults_in("circle", report_on("x^2 + y^2 = 24"))
    assert faults_in("ellipse", report_on("(3 cos t, sin t)"))


@pytest.mark.parametrize("seed", range(8))
def test_a_random_conic_is_named_and_has_its_tangents(seed):
    text, name = random_conic(Random(seed))
    report = report_on(f"{text} = 0")
    assert (report["shape"]["name"], implicit_faults(text, report)) == (name, [])


def test_a_polynomial_is_exact_and_any_other_equation_is_complete_only_in_the_window():
    folium = report_on("x^3 + y^3 = 6xy")
    assert folium["horizontal_tangents"]["status"] == "resolved"
    assert folium["horizontal_tangents"]["points"][0][0]["text"] == "2*cbrt(2)"
    assert folium["singular_points"]["details"][0]["kind"] == "crossing"
    assert report_on("sin x + cos y = 1/2")["horizontal_tangents"]["status"] == "windowed"


def test_no_symmetry_is_seen_where_rounding_swamps_the_equation():
    assert report_on("x^2 y + e^(1000 x) = 1e300")["symmetry"]["holds"] == []
    assert len(report_on("x^(2/3) + y^(2/3) = 4")["symmetry"]["holds"]) == 4


def test_a_curve_that_retraces_itself_counts_once():
    report = report_on("r = 2 cos θ for θ in [0, 4pi]")
    assert (report["length"]["text"], report["area"]["text"]) == ("2*pi", "pi")


def test_an_area_that_the_eye_and_the_integral_would_count_differently_is_unknown():
    assert "area" not in report_on("(cos 3t, sin 2t)")
    assert report_on("(cos t, sin 2t)")["area"]["text"] == "8/3"


@pytest.mark.parametrize("text", ["x^2 + y^2 = 25 {y > 0}", "x^2 + y^2 - 25 = 0 {y > 0}"])
def test_a_restriction_keeps_a_polynomial_exact(text):
    found = report_on(text)["horizontal_tangents"]
    assert (found["status"], [y["approx"] for _, y in found["points"]]) == ("resolved", [5])


def test_what_does_not_exist_is_none_and_what_is_unknown_is_left_out():
    arc = report_on("(t, t^2) for t in [0, 1]")
    assert arc["area"] is None
    assert arc["length"]["approx"] == pytest.approx(math.sqrt(5) / 2 + math.asinh(2) / 4)
    hurried = CurveAnalysis("r = 7 + cos 9θ + sin 4θ", timeout=1e-4).report.to_dict()
    assert "length" not in hurried
    assert hurried["horizontal_tangents"]["status"] == "unresolved"


@pytest.mark.parametrize(
    ("curve", "point", "slope"),
    [
        ("x^2 + y^2 = 25", (3, 4), "-3/4"),
        ("x^2 + y^2 = 25", (5, 0), None),
        ("x^2 + y^2 = 4", (1, math.sqrt(3)), "-sqrt(3)/3"),
        ("x^2 + y^2 = 4", ("sqrt(2)", "-sqrt(2)"), "1"),
        ("x^3 + y^3 = 6xy", (0, 0), None),
        ("(x - y)^2 = 0", (1, 1), "1"),
        ("abs(x) + abs(y) = 1", (0, 1), None),
        ("x^(2/3) + y^(2/3) = 4", ("-3 sqrt(3)", 1), "sqrt(3)/3"),
        ("x = t^2, y = t^3", (4, -8), "-3"),
        ("x = t^2, y = t^3", (0, 0), None),
        ("x = t^2, y = t^3 - 3t", (3, 0), None),
        ("(t^3, 2 t^3)", (0, 0), "2"),
        ("r = 1 + cos θ", (0, 1), "1"),
        ("y' = x - y", (1, 0.5), "1/2"),
        ("y' = x/y", (1, 0), None),
    ],
)
def test_slope_at(curve, point, slope):
    found = CurveAnalysis(curve, timeout=60).slope_at(*point)
    assert (found and found["text"]) == slope


@pytest.mark.parametrize("curve", ["x^2 + y^2 = 25", "(5 cos t, 5 sin t)"])
def test_a_point_may_be_given_to_four_figures_but_not_off_the_curve(curve):
    circle = CurveAnalysis(curve, timeout=60)
    assert circle.slope_at(1.234, 4.845)["approx"] == pytest.approx(-0.2547, abs=1e-3)
    with pytest.raises(InputError, match="not a point of the curve"):
        circle.slope_at(3, 4.1)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("x^2 + y^2 < 4", "inequality"),
        ("y >= x^2", "inequality"),
        ("z = x^2 + y^2", "surface"),
        ("x^2 + y^2 + z^2 = 1", "surface"),
        ("(cos t, sin t, t)", "space curve"),
        ("y'' = -y", "higher order"),
        ("x' = y, y' = -x", "system"),
        ("sin x", "FunctionAnalysis"),
        ("(1, 2)", "single point"),
        ("(x + y)^2 = x^2 + 2xy + y^2", "always equal"),
        ("(t, t^2) for t in [2, 1]", "lower number to a higher"),
        ("(t, t^2) for t in [0, 1e200]", "must lie within"),
        ("r = 0", "single point"),
        ("", "empty"),
        (None, "as text"),
    ],
)
def test_what_is_no_plane_curve_is_refused_by_name(text, named):
    with pytest.raises(InputError, match=named):
        CurveAnalysis(text)
