import random

import numpy as np
import pytest

from algebench_widgets.formula import Symbol, apply, derivative, evaluate, parse_expression, to_text
from algebench_widgets.formula.constants import out_of_range
from tests.formula.trees import UNARY, random_tree, sample_values


def faults(tree):
    """Where the derivative differs from a difference quotient, or outlives the function."""
    values = sample_values(tree)
    x = values["x"]

    def at(points):
        return evaluate(tree, values | {"x": points})

    with np.errstate(all="ignore"):
        coarse, fine = ((at(x + h) - at(x - h)) / (2 * h) for h in (1e-4, 1e-5))
        slope = evaluate(derivative(tree, "x"), values)
        is_smooth = np.isclose(coarse, fine, rtol=1e-5, atol=1e-9) & (np.abs(at(x)) < 1e5)
        is_wrong = is_smooth & (fine != 0) & ~np.isclose(slope, fine, rtol=1e-4, atol=1e-5)
    return x[is_wrong | (np.isnan(at(x)) & ~np.isnan(slope))].tolist()


@pytest.mark.parametrize("operation", UNARY)
def test_each_function(operation):
    for inner in (Symbol("x"), parse_expression("x/8")):
        tree = apply(operation, inner)
        assert not faults(tree)
        assert not faults(derivative(tree, "x"))


def test_random_trees_match_difference_quotients():
    rng = random.Random(5)
    trees = [random_tree(rng, rng.randint(1, 3), names="xxxa") for _ in range(800)]
    defined = [t for t in trees if not out_of_range(t) and evaluate(t, sample_values(t)).any()]
    wrong = [
        to_text(t)
        for t in defined
        if np.isfinite(evaluate(t, sample_values(t))).any() and faults(t)
    ]
    assert not wrong, "\n".join(sorted(wrong, key=len)[:15])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("x^3 - 3x + 1", "3*x^2 - 3"),
        ("v_0 t - (1/2) g x^2", "-g*x"),
        ("4.9x^2", "9.8*x"),
        ("1/x", "-1/x^2"),
        ("1/x^2", "-2/x^3"),
        ("x/(x^2+1)", "(1 - x^2)/(x^2 + 1)^2"),
        ("sqrt(x)", "1/(2*sqrt(x))"),
        ("e^(-x^2)", "-2*x*e^(-x^2)"),
        ("x e^x", "e^x + x*e^x"),
        ("sin(2x)", "2*cos(2*x)"),
        ("x ln x", "ln(x) + 1"),
        ("ln(x^2+1)", "2*x/(x^2 + 1)"),
        ("ln(x)/x", "(1 - ln(x))/x^2"),
        ("2/(3x^(1/3))", "-2/(9*x^(4/3))"),
        ("1/sqrt(1-x^2)", "x/(1 - x^2)^(3/2)"),
        ("ln x", "Piecewise((1/x, x > 0))"),
        ("(2x+1)/(x-3)", "-7/(x - 3)^2"),
    ],
)
def test_is_tidy(text, expected):
    assert to_text(derivative(parse_expression(text), "x")) == expected
