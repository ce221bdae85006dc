"""Several formulas: their names, their one variable, and the use of earlier ones by later."""

import numpy as np
import pytest

from algebench_widgets import InputError
from algebench_widgets.formula import evaluate, read_formula
from algebench_widgets.formula.curves import keeping_names, read_curves, sources_of

XS = np.linspace(-3.1, 3.3, 17)
VALUES = {"a": 2.0, "b": 0.5, "c": 1.5, "d": 3.0}


@pytest.mark.parametrize(
    ("texts", "last"),
    [
        (["f(x) = x^2", "a f(b(x-c)) + d"], "a*(b*(x-c))^2 + d"),
        (["x^3", "f'(x)"], "3x^2"),
        (["x^3", r"f^{\prime\prime}\left(2x\right)"], "12x"),
        (["x + 1", "sqrt(x)", "g(f(x))"], "sqrt(x + 1)"),
        (["x + 1", "f(f(f(x)))"], "x + 3"),
        (["x^2", "af(x)^2 - f(3)"], "a x^4 - 9"),
        (["f(x) = x^2", "g(t) = t^3", "f(x) + g(x)"], "x^2 + x^3"),
        (["y = x", "y = f(x) + 1"], "x + 1"),
        (["cost(x) = x^2", "cost(x)/x"], "x"),
        (["x^2, 0 <= x <= 2", "f(x - 1)"], "(x - 1)^2, 1 <= x <= 3"),
        (["ln x", "f'(x)"], "1/x, x > 0"),
        (["3", "f(sqrt(x))"], "3, x >= 0"),
        (["x^2", "f(x) on [0, 1]"], "x^2, 0 <= x <= 1"),
    ],
)
def test_a_later_curve_uses_the_earlier_by_name(texts, last):
    got, wanted = read_curves(texts)[-1].tree, read_formula(last).tree
    at = VALUES | {"x": XS}
    np.testing.assert_allclose(evaluate(got, at, "x"), evaluate(wanted, at, "x"))


@pytest.mark.parametrize(
    ("texts", "names"),
    [
        (["sin x", "cos x", "x"], "f g h"),
        (["sin x", "f(x) = cos x"], "g f"),
        (["v t - g t^2/2", "h"], "f p"),
        (["g^2 x", "g(1 - x)"], "f h"),
    ],
)
def test_a_curve_is_not_named_after_a_slider_or_another_curve(texts, names):
    assert [each.function_name for each in read_curves(texts)] == names.split()


def test_the_first_formula_lists_every_slider_and_a_call_is_shown_as_typed():
    f, g = read_curves(["x^2", "2 f(x - c)"])
    assert f.parameters == ("c",)
    assert g.by_name == r"2 \, f{\left(x - c\right)}"


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ([], "empty"),
        (["x"] * 9, "at most 8 curves"),
        (["f(x) = x", "f(x) = x^2"], "Two curves are called f"),
        (["f(x) = x", "f + 1"], "needs an argument"),
        (["f(x - 1)", "f(x) = x"], "A later curve can use it"),
        (["f(x) = x", "df/dx"], r"f'\(x\)"),
        (["x^3", "f^-1(x)"], "Inverse tool"),
        (["x", "f(x, 2)"], "one argument"),
        (["x", "x^2 + y^2 = 1"], "An equation"),
        (["x^2", "x = 2"], "function of x"),
        (["x", ["x"]], "not as list"),
        (["x^2 + x + sin x", "f(f(f(f(f(f(f(f(f(f(f(f(f(f(f(x)))))))))))))))"], "too|limit"),
    ],
)
def test_what_cannot_be_several_curves_is_refused_by_its_cause(expression, cause):
    with pytest.raises(InputError, match=cause):
        read_curves(sources_of(expression))


def test_commas_part_curves_but_not_a_restriction_or_a_number():
    assert sources_of("9-(x/2)^2, 6-x; 1/x, x > 0") == ["9-(x/2)^2", "6-x", "1/x, x > 0"]
    assert sources_of("10.50x+28,500") == ["10.50x+28,500"]


def test_names_outlast_the_removal_of_a_curve():
    f, _, h, p = read_curves(["x", "x^2", "x^3", "h(x) + 1"])
    texts = keeping_names([f.source, h.source, p.source], [f, h, p])
    assert [(each.name, each.tree) for each in read_curves(texts)[1:]] == [
        ("h", h.tree),
        ("p", p.tree),
    ]
