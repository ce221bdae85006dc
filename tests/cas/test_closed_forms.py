"""Closed forms: their spelling, and that they follow the parameters."""

import math

import pytest

from algebench_widgets.formula import evaluate, parse_expression, to_program


@pytest.mark.parametrize(
    ("formula", "feature", "expected"),
    [
        ("x^3/(e^x - 1)", "extrema", ["3 + lambertw(-3*exp(-3))"]),
        ("v_0 t - g t^2/2", "zeros", ["0", "2*v_0/g"]),
        ("x^2 - x - 1", "zeros", ["(1 - sqrt(5))/2", "(1 + sqrt(5))/2"]),
        ("x^3 - 3x + 1", "zeros", ["-2*sin(7*pi/18)", "2*sin(pi/18)", "2*cos(2*pi/9)"]),
        ("(1 + x/100)^100 - 2", "zeros", ["-100 - 100*2^0.01", "-100 + 100*2^0.01"]),
        ("e^(2x) - 5e^x + 6", "zeros", ["ln(2)", "ln(3)"]),
        ("2^x - x^2", "zeros", ["-2*lambertw(ln(2)/2)/ln(2)", "2", "4"]),
        ("x/(1 + e^(-x))", "extrema", ["-1 - lambertw(exp(-1))"]),
        ("sqrt(x^2 + 4) + sqrt((x - 6)^2 + 1)", "extrema", ["4"]),
        ("x^n e^(-x)", "extrema", ["n"]),
        ("e^(-(x - mu)^2/(2sigma^2))", "inflections", ["mu - sigma", "mu + sigma"]),
        ("(x - 1e-34)(x - 1e30)", "zeros", ["1e-34", "1e30"]),
        ("x^5 - x - 1", "zeros", [None]),
    ],
)
def test_locations(analyze, formula, feature, expected):
    points = getattr(analyze(formula).features, feature).points
    assert [point.location.text for point in points] == expected
    assert [point.certainty == "exact" for point in points] == [bool(text) for text in expected]


def test_a_number_carries_its_form_three_ways(analyze):
    peak = analyze("v_0 t - g t^2/2", values={"v_0": 20, "g": 9.8}).features.extrema.points[0]
    assert (peak.location.latex, peak.value.text) == (r"\frac{v_{0}}{g}", "v_0^2/(2*g)")
    assert peak.value.program == to_program(parse_expression(peak.value.text))
    assert peak.value.approx == pytest.approx(400 / 19.6, rel=1e-15)
    assert peak.assumed == {"g": 9.8}


def test_a_form_too_long_to_read_is_a_number(analyze):
    peak = analyze("x^3/(e^x - 1)").features.extrema.points[0]
    assert (peak.value.latex, peak.value.approx) == (None, pytest.approx(1.42143547274774))


def test_a_root_that_is_whole_only_at_these_values_gets_no_form(analyze):
    zeros = analyze("x^3 + p x + q", values={"p": -7, "q": 6}).features.zeros
    assert [(p.location.text, p.location.approx) for p in zeros.points] == [
        (None, -3),
        (None, 1),
        (None, 2),
    ]


def test_a_coefficient_that_happens_to_be_zero_stays_in_the_form(analyze):
    zeros = analyze("a x^2 + b x + c", values={"a": 1, "b": 0, "c": -4}).features.zeros
    elsewhere = {"a": 1, "b": -1, "c": -6}
    moved = [float(evaluate(parse_expression(p.location.text), elsewhere)) for p in zeros.points]
    assert moved == [-2, 3]


def test_a_near_miss_is_not_called_exact(analyze):
    # The first bump pulls the second peak left of 30 by about e^-900.
    peak = analyze("e^(-x^2) + e^(-(x - 30)^2)/2").features.extrema.points[-1]
    assert (peak.location.approx, peak.location.text, peak.certainty) == (30, None, "certified")


def test_a_double_root_with_no_form_is_only_numeric(analyze):
    (zero,) = analyze("(cos(x) - x)^2").features.zeros.points
    assert (zero.certainty, zero.location.approx) == ("numeric", pytest.approx(0.7390851332))


@pytest.mark.parametrize(
    ("formula", "feature", "expected"),
    [
        ("sin(x)", "zeros", ["n*pi"]),
        ("tan(x) - x", "singularities", ["pi/2 + n*pi"]),
        ("floor(x)", "singularities", ["n"]),
        ("2sin(x) - 1", "zeros", ["pi/6 + 2*n*pi", "5*pi/6 + 2*n*pi"]),
        ("sin(x)/x", "zeros", ["n*pi, n ≠ 0"]),
        ("sqrt(x) sin(x)", "zeros", ["n*pi, n ≥ 0"]),
        ("sin(n x)", "zeros", ["k*pi/n"]),
        ("e^(-b t) cos(omega t)", "zeros", ["pi/(2*omega) + n*pi/omega"]),
    ],
)
def test_families(analyze, formula, feature, expected):
    found = getattr(analyze(formula).features, feature)
    assert found.status == "resolved"
    assert sorted(family.text for family in found.families) == sorted(expected)


@pytest.mark.parametrize(
    ("formula", "text", "value"),
    [
        ("sin(x)^2", "pi", math.pi),
        ("|sin(x)| + |cos(x)|", "pi/2", math.pi / 2),
        ("sin(x/3) + cos(x/4)", "24*pi", 24 * math.pi),
        ("tan(x) cos(x)", "2*pi", 2 * math.pi),
        ("cos(x) cos(6x) - sin(x) sin(6x)", "2*pi/7", 2 * math.pi / 7),
        ("mod(x, 2) + mod(x, 3)", "6", 6),
        ("A sin(2pi f t)", "1/f", 1),
    ],
)
def test_fundamental_periods(analyze, formula, text, value):
    period = analyze(formula).features.periodicity.period
    assert (period.text, period.approx) == (text, pytest.approx(value))


@pytest.mark.parametrize(
    ("formula", "height"),
    [("e^(1000 - x)/(1 + e^(1000 - x))", 1), ("ln(1 + e^(1000 - x))", 1000)],
)
def test_a_form_that_no_float_can_follow_is_a_number(analyze, formula, height):
    report = analyze(formula)
    assert report.features.y_intercept.value.text is None
    assert f"y ≈ {height}" in str(report)
