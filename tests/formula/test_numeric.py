import math

import mpmath
import numpy as np
import pytest

from algebench_widgets.formula import FormulaError, evaluate, parse_expression, substitute

pytestmark = pytest.mark.filterwarnings("error")


def value(text, **values):
    return evaluate(parse_expression(text), values)


@pytest.mark.parametrize(
    ("text", "x"),
    [
        ("(x^2-1)/(x-1)", 1),
        ("1/(1+1/x)", 0),
        ("e^(-1/x^2)", 0),
        ("e^(ln x)", -1),
        ("e^(ln x)", 0),
        ("x^x", -1),
        ("x^x", 0),
        ("x^-1", 0),
        ("x^(1/2)", -4),
        ("x^pi", -2),
        ("sqrt(x)^0", -1),
        ("max(ln x, 1)", -1),
        ("log(2, x)", 1),
        ("gamma(x)", -2),
        ("x mod 0", 1),
        ("x {x > 0}", 0),
    ],
)
def test_is_undefined_as_typed(text, x):
    assert math.isnan(value(text, x=x))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("x^(1/3)", -2), ("x^(2/3)", 4), ("x^(-1/3)", -0.5), ("x^(1/n)", -2), ("x^n", -512)],
)
def test_fixed_exponents_take_negative_bases(text, expected):
    assert value(text, x=[-8.0], n=3) == pytest.approx([expected])


def test_the_result_has_the_shape_of_the_input():
    assert value("2", x=np.zeros(3)).tolist() == [2, 2, 2]
    assert value("x + a", x=1, a=2).shape == ()


def test_overflow_is_infinite_and_not_undefined():
    assert value("1/(e^x - 1)", x=1000) == 0


def test_a_missing_value_is_named():
    with pytest.raises(FormulaError, match="no value for a"):
        value("a x", x=1)


def test_substitution_is_simultaneous():
    tree = substitute(parse_expression("x - a"), {"x": parse_expression("a"), "a": -0.1})
    assert evaluate(tree, {"a": 2}) == 2.1


@pytest.mark.parametrize(
    ("text", "reference", "points"),
    [
        ("lambertw(x)", mpmath.lambertw, [-0.3678, -0.2, -1e-12, 1e-9, 1, 50, 1e300]),
        ("LambertW(x, -1)", lambda x: mpmath.lambertw(x, -1), [-0.3678, -0.19, -0.18, -1e-300]),
        ("digamma(x)", mpmath.digamma, [-40.3, -0.5, 1e-6, 1, 7.7, 1e9]),
        ("polygamma(1, x)", lambda x: mpmath.psi(1, x), [-40.3, -0.5, 1e-6, 1, 7.7, 1e9]),
        ("polygamma(4, x)", lambda x: mpmath.psi(4, x), [-4.3, 1e-6, 1, 7.7, 1e9]),
    ],
)
def test_special_functions_match_mpmath(text, reference, points):
    expected = [float(mpmath.re(reference(x))) for x in points]
    assert value(text, x=points) == pytest.approx(expected, rel=1e-12, abs=0)
