import random
import subprocess
import sys

import numpy as np
import pytest
import sympy

from algebench_widgets.formula import (
    FormulaError,
    evaluate,
    from_sympy,
    parse_expression,
    read_formula,
    to_sympy,
    to_text,
)
from tests.formula.trees import UNARY, random_tree, sample_values

x = sympy.Symbol("x", real=True)


def test_reading_does_not_import_sympy():
    script = """
import sys
from algebench_widgets.formula import derivative, drawable, read_formula
drawable(derivative(read_formula("x^3/(e^x-1)").tree, "x"))
assert "sympy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_numbers_are_exact_and_symbols_real():
    assert to_sympy(parse_expression("0.1x + 6.6e-34")) == x / 10 + sympy.Rational(66, 10**35)


@pytest.mark.parametrize(("text", "expected"), [("x^(1/3)", -2), ("x^(2/3)", 4), ("∛x^2", 4)])
def test_odd_roots_are_real(text, expected):
    assert to_sympy(parse_expression(text)).subs(x, -8) == expected


@pytest.mark.parametrize(
    "text", ["(2x)^(9^9)", "x 1.0000001^(10^9)", "e^(10^9 ln(2x))", "x 12345^0.123456789"]
)
def test_huge_powers_are_not_multiplied_out(text):
    assert len(str(to_sympy(parse_expression(text)))) < 200


@pytest.mark.parametrize(
    "text",
    ["1 - x", "x^3/(e^x - 1)", "-3*x/2", "sqrt(x)/(2*a)", "cbrt(x - 1)", "1/sqrt(x)", "x*e^(-x)"],
)
def test_comes_back_tidy(text):
    assert to_text(from_sympy(to_sympy(parse_expression(text)))) == text


def test_random_trees_keep_their_values_through_sympy():
    rng = random.Random(6)
    unary = [name for name in UNARY if name not in ("floor", "ceil", "sign")]
    compared = 0
    for _ in range(300):
        tree = random_tree(rng, rng.randint(1, 2), names="xxa", unary=unary)
        values = sample_values(tree)
        before = evaluate(tree, values)
        if np.isfinite(before).all():
            after = evaluate(from_sympy(to_sympy(tree)), values)
            assert after == pytest.approx(before, rel=1e-6, abs=1e-9), to_text(tree)
            compared += 1
    assert compared > 150


def test_a_sympy_expression_is_a_formula():
    t, omega, mass = sympy.symbols(r"t \omega_0 ab")
    formula = read_formula(mass * sympy.sin(omega * t) + sympy.Float(0.1), omega)
    assert (formula.variable, formula.variables) == ("omega_0", ("ab", "omega_0", "t"))
    assert read_formula(formula.source).tree == formula.tree


def test_a_sympy_definition_names_the_axis():
    h = sympy.Symbol("h")
    formula = read_formula(sympy.Eq(sympy.Function("rho")(h), sympy.exp(-h / x)))
    assert (formula.dependent, formula.variable) == ("rho", "h")
    assert read_formula(sympy.Lambda(h, h * x)).variable == "h"


def test_an_unevaluated_expression_keeps_its_hole():
    expression = sympy.Mul(x**3, sympy.Pow(x, -1), evaluate=False)
    assert np.isnan(evaluate(read_formula(expression).tree, {"x": 0}))


@pytest.mark.parametrize(
    "expression",
    [
        sympy.I * x,
        x + sympy.oo,
        x > 1,
        sympy.cbrt(-2) * x,
        sympy.Function("f")(x),
        sympy.Integral(x, x),
        sympy.besselj(0, x),
        sympy.Matrix([x]),
        sympy.ImmutableMatrix([x]),
        sympy.LambertW(x, 2),
        sympy.Integer(10) ** 5000 * x,
        sympy.Float("1e-500") * x,
        sympy.Symbol("a b") * x,
        sympy.Symbol("omega") + sympy.Symbol("ω"),
    ],
    ids=lambda expression: type(expression).__name__,
)
def test_what_has_no_real_tree_is_refused(expression):
    with pytest.raises(FormulaError):
        read_formula(expression)


@pytest.mark.parametrize(
    "expression",
    [
        sympy.acot(x - 1),
        sympy.atan2(x, x**2 - 1),
        sympy.atan2(x, -1, evaluate=False),
        sympy.atan2(x - 1, x),
        sympy.Heaviside(x),
        sympy.Heaviside(x, 1),
        sympy.sinc(x),
    ],
    ids=str,
)
def test_a_rewritten_function_keeps_its_values_where_its_branches_meet(expression):
    tree = read_formula(expression).tree
    for place in range(-2, 3):
        assert evaluate(tree, {"x": place}) == pytest.approx(float(expression.subs(x, place)))


def test_the_origin_has_no_angle():
    assert np.isnan(evaluate(parse_expression("atan2(x, 2x)"), {"x": 0}))
