"""Limits, Taylor coefficients, leading terms and solutions, each asked for alone."""

from functools import partial
from typing import get_args

import mpmath
import pytest

from algebench_widgets import cas
from algebench_widgets.cas.queries.leading_term import LeadingTermQuery
from algebench_widgets.cas.queries.limit import LimitQuery
from algebench_widgets.cas.queries.solutions import SolutionsQuery
from algebench_widgets.cas.queries.taylor import TaylorQuery
from algebench_widgets.cas.unknown import Cause
from algebench_widgets.formula import parse_expression, read_formula
from algebench_widgets.wording import why_unknown

ask = partial(cas.ask, timeout=30)


def formula(text):
    return read_formula(text, "x" if "x" in text else None)


def told(limit):
    return limit.value.text if limit.value else limit.kind


@pytest.mark.parametrize(
    ("text", "at", "left", "right", "both"),
    [
        ("sin(a x)/x", "0", "a", "a", "a"),
        ("(x^2 - a^2)/(x - a)", "a", "2*a", "2*a", "2*a"),
        ("|x|/x", "0", "-1", "1", "none"),
        ("floor(x)", "1000000", "999999", "1000000", "none"),
        ("tan(x)", "pi/2", "+inf", "-inf", "none"),
        ("1/x^2", "0", "+inf", "+inf", "+inf"),
        ("x ln(x)", "0", "outside_domain", "0", "0"),
        ("ln(x)", "-1", "outside_domain", "outside_domain", "outside_domain"),
        ("sin(1/x)", "0", "none", "none", "none"),
        ("x sin(1/x)", "0", "0", "0", "0"),
        ("(1 + a/x)^x", "+inf", "exp(a)", "outside_domain", "exp(a)"),
        ("sin(x)", "-inf", "outside_domain", "none", "none"),
    ],
)
def test_limits(text, at, left, right, both):
    place = at if at.endswith("inf") else parse_expression(at)
    found = ask(LimitQuery(formula(text), {"a": 3}, place))
    assert (told(found.left), told(found.right), told(found.both)) == (left, right, both)


def test_sides_that_are_one_float_may_still_differ():
    found = ask(LimitQuery(formula("1 + 1e-30 sign(x)"), {}, parse_expression("0")))
    assert (found.left.value.approx, found.right.value.approx, found.both.kind) == (1, 1, "none")


def test_a_place_that_is_no_number_is_unknown():
    assert ask(LimitQuery(formula("x"), {}, parse_expression("ln(0)"))).cause == "no_such_point"


@pytest.mark.parametrize(
    ("text", "at", "degree", "coefficients"),
    [
        ("tan(x)", "0", 5, ["0", "1", "0", "1/3", "0", "2/15"]),
        ("e^(a x)", "0", 2, ["1", "a", "a^2/2"]),
        ("sqrt(x)", "4", 2, ["2", "1/4", "-1/64"]),
        ("x^3", "a", 4, ["a^3", "3*a^2", "3*a", "1", "0"]),
        ("sin(x)/x", "0", 2, []),
        ("sin(x)/x if x != 0 else 1", "0", 2, ["1", "0", "-1/6"]),
        ("|x|", "0", 2, ["0"]),
        ("x |x|", "0", 3, ["0", "0"]),
        ("cbrt(x)", "0", 1, ["0"]),
        ("floor(x)", "1", 1, ["1"]),
        ("x^2 if x < 1 else 2x", "1", 1, ["2"]),
        ("x^2 sin(1/x) if x != 0 else 0", "0", 2, ["0", "0"]),
        ("x^(3/2)", "0", 2, ["0", "0"]),
        ("sqrt(-x^2)", "0", 1, ["0"]),
    ],
)
def test_coefficients_stop_where_the_derivatives_do(text, at, degree, coefficients):
    found = ask(TaylorQuery(formula(text), {"a": 3}, parse_expression(at), degree))
    assert [each.text for each in found.coefficients] == coefficients
    assert found.one_sided == (text == "x^(3/2)")


@pytest.mark.parametrize(
    ("text", "function"),
    [
        ("e^(sin(x))", lambda x: mpmath.exp(mpmath.sin(x))),
        ("atan(x)/(1 + x^2)^3", lambda x: mpmath.atan(x) / (1 + x**2) ** 3),
        ("(x - 1/2)^5 ln(x)", lambda x: (x - 0.5) ** 5 * mpmath.log(x)),
        ("asin(x) + erf(x) + x^x", lambda x: mpmath.asin(x) + mpmath.erf(x) + x**x),
        ("lambertw(x) gamma(x)", lambda x: mpmath.lambertw(x) * mpmath.gamma(x)),
    ],
)
def test_coefficients_agree_with_mpmath(text, function):
    found = ask(TaylorQuery(formula(text), {}, parse_expression("1/2"), 8))
    with mpmath.workdps(40):
        expected = [float(each) for each in mpmath.taylor(function, 0.5, 8)]
    assert [each.approx for each in found.coefficients] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "monomial"),
    [
        ("x^3/(e^x - 1)", ("1", "2")),
        ("V (1 - e^(-x/a))", ("V/a", "1")),
        ("sin(x) - x", ("-1/6", "3")),
        ("sqrt(x + x^2)", ("1", "1/2")),
        ("cos(x)", ("1", "0")),
        ("x ln(x)", None),
        ("e^(-1/x)", None),
        ("sqrt(-x)", None),
    ],
)
def test_leading_terms(text, monomial):
    found = ask(LeadingTermQuery(formula(text), {"a": 3}))
    assert (found and (found.coefficient.text, found.power.text)) == monomial


@pytest.mark.parametrize(
    ("f", "g", "points"),
    [
        ("x^2", "a x", [("0", "0"), ("a", "a^2")]),
        ("(x^2 - 1)/(x - 1)", "2", []),
        ("sqrt(x)", "x - 2", [("4", "2")]),
        ("x + sin(x)", "x", [("0", "0"), ("pi", "pi")]),
        ("sin(x)", "cos(x)", [("pi/4", "sqrt(2)/2"), ("5*pi/4", "-sqrt(2)/2")]),
    ],
)
def test_solutions_and_their_heights(f, g, points):
    found = ask(SolutionsQuery(formula(f), parse_expression(g), {"a": 3}))
    assert found.status == "resolved"
    inside = [each for each in found.points if -1 < each.location.approx < 5]
    assert [(each.location.text, each.value.text) for each in inside] == points
    assert not any(family.same_value for family in found.families)


def test_curves_that_coincide_on_a_stretch():
    (stretch,) = ask(SolutionsQuery(formula("|x|"), parse_expression("x"), {})).stretches
    assert (stretch.lo, stretch.lo_closed, stretch.hi) == (0, True, None)


def test_a_report_on_some_features_leaves_the_rest_unresolved():
    features = cas.report_on(formula("x^2 - a"), {}, wanted=("zeros",), timeout=30).features
    assert (len(features.zeros.points), features.extrema.status) == (2, "unresolved")


def test_every_cause_has_a_sentence_of_its_own():
    causes = get_args(Cause)
    assert len({why_unknown(cas.Unknown(cause, 0.0, "Error")) for cause in causes}) == len(causes)
