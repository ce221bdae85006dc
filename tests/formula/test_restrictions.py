import pytest

from algebench_widgets.formula import parse_expression, read_formula, to_text
from tests.formula.test_readings import rows


@pytest.mark.parametrize("row", rows("restrictions.txt"))
def test_a_restriction_is_read_as_books_write_it(row):
    typed, plain = row
    formula = read_formula(typed)
    assert to_text(formula.tree) == to_text(parse_expression(plain))
    assert to_text(parse_expression(formula.latex)) == to_text(formula.tree)


@pytest.mark.parametrize(
    ("typed", "variable", "swept", "condition"),
    [
        ("s(L - s) on (0, L)", None, "s", "0 < s < L"),
        ("m c^2 on (0, 1)", "m", "m", "0 < m < 1"),
        ("a x^2 on (0, 1)", "a", "a", "0 < x < 1"),
        ("2 on (0, 1)", "t", "t", "0 < t < 1"),
    ],
)
def test_a_bare_interval_restricts_the_formulas_own_variable(typed, variable, swept, condition):
    formula = read_formula(typed, variable)
    assert formula.variable == swept
    assert formula.latex.endswith(condition)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("where(x != 0, 1, 2)", "1 if x != 0 else 2"),
        ("1/x if x != 0, 5 if x = 0", "Piecewise((1/x, x != 0), (5, x == 0))"),
        ("1/x if x != 0, 5 otherwise", "1/x if x != 0 else 5"),
        (r"x \over 2", "x/2"),
        (r"k_{\text{on}} x, x > 0", "k_{on} x if x > 0"),
        (r"\text{on} + x, x > 0", r"\mathit{on} + x if x > 0"),
        ("v to", "v t o"),
        ("domain*x, x > 0", r"\mathit{domain} x if x > 0"),
    ],
)
def test_the_same_words_and_commas_mean_other_things_elsewhere(typed, plain):
    assert to_text(parse_expression(typed)) == to_text(parse_expression(plain))
