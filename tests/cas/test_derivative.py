"""A derivative's formula has a value just where the derivative exists."""

import math

import pytest

from algebench_widgets.cas import ask
from algebench_widgets.cas.queries.derivative import DerivativeQuery
from algebench_widgets.formula import evaluate, read_formula, symbols_of

NONE = math.nan


def derivative_of(text, order=1, **values):
    return ask(DerivativeQuery(read_formula(text), values, order), timeout=60)


@pytest.mark.parametrize(
    ("text", "order", "slopes"),
    [
        ("x^2 if x < 1 else 3 - x", 1, {0.5: 1, 1: NONE, 2: -1}),
        ("x^2 if x < 1 else 2x - 1", 1, {1: 2}),
        ("x^2 if x < 1 else 2x - 1", 2, {0: 2, 1: NONE}),
        ("floor(x)", 1, {0.5: 0, 1: NONE, -1000: NONE}),
        ("x^2 floor(x)", 1, {0: 0, 1: NONE, 1.5: 3}),
        ("1/floor(x)", 1, {0.5: NONE, 1.5: 0, 2: NONE}),
        ("x % 3", 1, {1: 1, 300: NONE}),
        ("sign(x)", 1, {0: NONE, 1: 0}),
        ("max(x, x^2)", 1, {0: NONE, 0.5: 1, 1: NONE}),
        ("(x - 1)/(x - 1)", 1, {0: 0, 1: NONE}),
        ("x |x|", 1, {0: 0, -1: 2}),
        ("x |x|", 2, {0: NONE, -1: -2}),
        ("|sin(x)|^3", 1, {0: 0}),
        ("x^2, 0 <= x <= 2", 1, {-1: NONE, 2: 4}),
    ],
)
def test_slopes_at_breaks(text, order, slopes):
    tree = derivative_of(text, order)
    found = {x: float(evaluate(tree, {"x": x}, "x")) for x in slopes}
    assert found == pytest.approx(slopes, nan_ok=True)


@pytest.mark.parametrize("a", [2, 3])
def test_a_parameter_that_decides_a_corner_is_not_left_to_a_slider(a):
    tree = derivative_of("x^2 if x < 1 else a (x - 1) + 1", a=a)
    assert symbols_of(tree) == ("x",)
    assert math.isnan(evaluate(tree, {"x": 1}, "x")) == (a != 2)


def test_other_parameters_stay():
    assert symbols_of(derivative_of("a |x - b|", a=2, b=1)) == ("a", "b", "x")
