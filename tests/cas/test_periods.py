"""Fundamental periods, families that lie close together, and ranges that repeat."""

import math

import pytest

from algebench_widgets.cas import report_on
from algebench_widgets.formula import read_formula


@pytest.mark.parametrize(
    ("formula", "period"),
    [
        ("frac(17 frac(x))", "1/17"),
        ("frac(53 frac(x/3))", "3/53"),
        ("cos(23 acos(cos(x)))", "2*pi/23"),
        ("sin(210x) cos(x) + cos(210x) sin(x)", "2*pi/211"),
        ("sin(x) + sin(1000000x)", "2*pi"),
        ("sin(x) + sin(2x) - sin(x + 2pi)", "pi"),
        ("cos(abs(x))", "2*pi"),
        ("sec(|x|)", "2*pi"),
        ("|sin(|x|)|", "pi"),
        ("cos(a |x - pi/a|)", "2*pi/a"),
        ("sin(x) if x < 0 else -sin(x + pi)", "2*pi"),
        ("sin(|x|)", None),
        ("tan(|x|)", None),
        ("cos(|x| - 1)", None),
        ("cos(x) + floor((|x| - x)/1000)", None),
    ],
)
def test_the_fundamental_period(formula, period):
    report = report_on(read_formula(formula), {}, wanted=["periodicity"], timeout=300)
    found = report.features.periodicity
    assert (found.status, found.period and found.period.text) == ("resolved", period)


def test_a_parameter_of_zero_can_leave_a_period(analyze):
    period = analyze("sin(x + k x^2)", values={"k": 0}).features.periodicity.period
    assert period.approx == pytest.approx(2 * math.pi)


@pytest.mark.parametrize(
    ("formula", "feature", "families"),
    [
        ("sin(x) sin(x - 1e-9)", "zeros", {"n*pi", "1e-9 + n*pi"}),
        ("sin(x) cos(x - 1e-10)", "zeros", {"n*pi", "pi/2 + 1e-10 + n*pi"}),
        ("1/(sin(x) sin(x - 1e-12))", "singularities", {"n*pi", "1e-12 + n*pi"}),
    ],
)
def test_families_are_joined_only_if_exactly_in_step(analyze, formula, feature, families):
    found = getattr(analyze(formula).features, feature)
    assert {family.text for family in found.families} == families


def test_heights_that_are_one_float_are_not_said_to_be_the_same(analyze):
    families = analyze("frac(x) + 1 + 1e-30 x").features.singularities.families
    assert [family.same_value for family in families] == [False]


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("floor(x)", r"\mathbb{Z}"),
        ("3 - ceil(x/2)", r"\mathbb{Z}"),
        ("a floor(x/b)", r"\left\{n a : n \in \mathbb{Z}\right\}"),
        ("x + floor(x)", r"\bigcup_{n \in \mathbb{Z}} \left[2 n,\ 1 + 2 n\right)"),
        ("x + frac(x)", r"\mathbb{R}"),
        ("floor(x) - x/2", r"\mathbb{R}"),
        ("floor(x)^2", None),
    ],
)
def test_ranges_that_climb_by_steps(analyze, formula, latex):
    assert analyze(formula).features.range.latex == latex


def test_a_stepped_range_lists_all_of_what_it_says_that_it_searched(analyze):
    found = analyze("floor(x)").features.range
    lo, hi = map(int, found.searched)
    assert [(each.lo, each.hi) for each in found.intervals] == [(n, n) for n in range(lo, hi + 1)]
