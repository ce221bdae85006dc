"""Definitions, the swept variable, parameter values, repairs and limits."""

import pickle
import random
from fractions import Fraction

import msgspec
import numpy as np
import pytest
import sympy

from algebench_widgets.errors import InputError
from algebench_widgets.formula import (
    Formula,
    FormulaError,
    Numeral,
    Symbol,
    apply,
    check_program,
    check_tree,
    check_values,
    derivative,
    drawable,
    evaluate,
    parse_expression,
    read_formula,
    subexpressions,
    to_sympy,
    to_text,
)
from tests.formula.test_readings import rows


@pytest.mark.parametrize(
    ("text", "dependent", "variable"),
    [
        (r"\rho(h) = \rho_0 e^{-h/H} t", "rho", "h"),
        ("y = a t + b", "y", "t"),
        ("f'(x) = 2x", "f_prime", "x"),
        ("f(s) = a", "f", "s"),
        ("P(V, T) = T/V", "P", "V"),
        ("y = f(q) = q x", "y", "q"),
        ("y = y^2 + x", None, "x"),
        ("r n u v", None, "r"),
        ("b a", None, "a"),
        ("5", None, "x"),
        ("x = 2", "x", "t"),
    ],
)
def test_axes(text, dependent, variable):
    formula = read_formula(text)
    assert (formula.dependent, formula.variable) == (dependent, variable)


def test_the_callers_variable_wins_in_any_spelling():
    assert read_formula("f(t) = sin(omega t)", "ω").variable == "omega"


def test_a_misspelt_variable_is_named():
    with pytest.raises(InputError, match=r"'omgea'\. Did you mean 'omega'"):
        read_formula("sin(omega t)", "omgea")


@pytest.mark.parametrize(
    "spelling", ["omega_0", r"\omega_{0}", "ω₀", "omega0", sympy.Symbol("ω_0")]
)
def test_values_take_any_spelling(spelling):
    assert check_values(read_formula("sin(omega_0 t)"), {spelling: 2}) == {"omega_0": 2.0}


@pytest.mark.parametrize("number", [Fraction(1, 2), np.float32(0.5), sympy.Rational(1, 2)])
def test_values_take_any_real_number(number):
    assert check_values(read_formula("a x"), {"a": number}) == {"a": 0.5}


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"omeg": 1}, "Did you mean 'omega'"),
        ({"t": 1}, "swept variable"),
        ({"omega": 1, "ω": 2}, "twice"),
        ([1], "must be a dict"),
        *(
            ({"omega": bad}, "finite real number")
            for bad in ("1", None, True, 1j, np.complex64(1j), [1], np.nan, np.inf, -(10**5000))
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_values_are_refused(values, cause):
    with pytest.raises(InputError, match=cause):
        check_values(read_formula("sin(omega t)"), values)


@pytest.mark.parametrize(
    ("mangled", "meant"),
    [
        ("\frac{\alpha}{\beta} \times \tan\theta", "alpha/beta*tan(theta)"),
        ("\\left(\rho + \nu\right) \varepsilon", "(rho + nu)*epsilon"),
        (
            "\begin{cases} 1 & x<0 \\ x & \text{else} \\end{cases}",
            "Piecewise((1, x < 0), (x, True))",
        ),
        ("\begin{cases}1&x<0\\x&x>1\\end{cases}", "Piecewise((1, x < 0), (x, x > 1))"),
        ("\\\\frac{x}{2}", "x/2"),
    ],
)
def test_a_missing_r_prefix_is_repaired(mangled, meant):
    formula = read_formula(mangled)
    assert to_text(formula.tree) == meant
    assert "ackslashes" in formula.notes[0]
    assert read_formula(formula.source).tree == formula.tree


def test_tabs_and_line_breaks_are_white_space():
    assert to_text(read_formula("x +\n\t1\r\n").tree) == "x + 1"


@pytest.mark.parametrize("text", ["x^2\nx^3", "y = x\ny = 2x"])
def test_two_lines_are_not_a_product(text):
    with pytest.raises(FormulaError, match="one formula"):
        read_formula(text)


def test_an_error_points_at_the_place():
    with pytest.raises(FormulaError) as caught:
        read_formula("(x-3)(x+5")
    expected = "This ( is never closed.\n    (x-3)(x+5\n         ^"
    assert str(caught.value) == str(pickle.loads(pickle.dumps(caught.value))) == expected


@pytest.mark.parametrize("source", ["", "  ", "$$", None, b"x", lambda x: x])
def test_what_is_not_a_formula_is_refused(source):
    with pytest.raises(FormulaError):
        read_formula(source)


def test_an_expression_has_no_equals_sign():
    with pytest.raises(FormulaError, match="no ="):
        parse_expression("y = x")


NESTINGS = [
    ("(", ")"),
    ("sin(", ")"),
    ("sin ", ""),
    (r"\frac{1}{", "}"),
    (r"\sqrt{", "}"),
    (r"\left|", r"\right|"),
    ("x^", ""),
    ("x^{", "}"),
    ("", "/x"),
]


def use_everywhere(text):
    formula = read_formula(text)
    shown = drawable(formula.tree)
    check_program(shown.program)
    assert msgspec.json.decode(msgspec.json.encode(formula), type=Formula) == formula
    assert evaluate(formula.tree, {"x": [0.5]}).shape == (1,)
    assert len(subexpressions(formula.tree)) <= 40
    try:
        check_tree(derivative(derivative(formula.tree, "x"), "x"))
    except FormulaError as error:
        assert "too large" in error.cause  # noqa: PT017
    return formula


@pytest.mark.parametrize(("opener", "closer"), NESTINGS)
def test_nesting_is_allowed_up_to_100(opener, closer):
    use_everywhere(opener * 100 + "x" + closer * 100)
    with pytest.raises(FormulaError, match="100 levels"):
        read_formula(opener * 101 + "x" + closer * 101)


@pytest.mark.parametrize("operator", ["+", "-", "*", " "])
def test_length_is_allowed_up_to_2000(operator):
    text = operator.join("x" * 1000)
    assert to_sympy(use_everywhere(text).tree).has(sympy.Symbol("x", real=True))
    with pytest.raises(FormulaError, match="limit is 2,000"):
        read_formula(text + "+x")


def test_damaged_text_is_read_or_refused_but_never_crashes():
    rng = random.Random(7)
    texts = [row.values[0][0] for name in ("readings.txt", "refusals.txt") for row in rows(name)]
    read = 0
    for _ in range(4000):
        first, second = rng.choice(texts), rng.choice(texts)
        cut, start = rng.randrange(len(first)), rng.randrange(len(second))
        text = (
            first[:cut] + second[start : start + rng.randrange(6)] + first[cut + rng.randrange(3) :]
        )
        try:
            formula = read_formula(text)
        except FormulaError:
            continue
        check_program(drawable(check_tree(formula.tree)).program)
        read += 1
    assert read > 500


@pytest.mark.parametrize(
    "tree",
    [
        Numeral("1e999999999"),
        Numeral("nan"),
        Symbol("<b>"),
        apply("sin"),
        apply("piecewise", Symbol("x"), Symbol("x")),
        apply("lt", Symbol("x"), Symbol("x")),
    ],
)
def test_a_damaged_tree_is_refused(tree):
    with pytest.raises(FormulaError):
        check_tree(tree)


@pytest.mark.parametrize("program", [["eval", "x"], ["sin"], [], {}, None, True, "a b", np.inf])
def test_a_damaged_program_is_refused(program):
    with pytest.raises(FormulaError):
        check_program(program)


def test_a_deep_tree_or_program_is_refused():
    tree, program = Symbol("x"), "x"
    for _ in range(2000):
        tree, program = apply("sin", tree), ["sin", program]
    with pytest.raises(FormulaError, match="too large"):
        check_tree(tree)
    with pytest.raises(FormulaError, match="too large"):
        check_program(program)


def test_wikipedias_braces_need_no_remark():
    formula = read_formula(r"{\bar {n}}_{i}=x^{3/2}\,4\pi")
    assert (formula.dependent, formula.notes) == ("n_bar_i", ())


@pytest.mark.parametrize(
    ("source", "function", "height"),
    [("x^2", "f", "y"), ("f y x", "g", "g"), ("f x", "g", "y"), ("h(t) = g t", "h", "h")],
)
def test_the_function_is_named_by_a_letter_that_is_free(source, function, height):
    formula = read_formula(source)
    assert (formula.function_name, formula.height_name) == (function, height)
