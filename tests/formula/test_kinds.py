import pytest
import sympy

from algebench_widgets.formula import Rate, read_formula


@pytest.mark.parametrize(
    ("source", "kind", "rate"),
    [
        ("x^2", "function", None),
        ("y = x^2", "function", None),
        ("x^2 + y^2 = 25", "equation", None),
        ("sin x = 1/2, 0 < x < 3", "equation", None),
        ("y' + y = x", "equation", None),
        (sympy.Eq(sympy.Symbol("x") ** 2, 4), "equation", None),
        ("y' = x y", "rate", Rate("y", "x", 1)),
        ("y' = c y", "rate", Rate("y", None, 1)),
        ("x' = x - t", "rate", Rate("x", "t", 1)),
        ("f'(s) = 2s", "rate", Rate("f", "s", 1)),
        ("y'' = -y", "rate", Rate("y", None, 2)),
        ("dP/dt = r P (1-P/K)", "rate", Rate("P", "t", 1)),
        (r"\frac{d^2\theta}{dt^2} = -\sin\theta", "rate", Rate("theta", "t", 2)),
        (r"\dot{v} = g - k v", "rate", Rate("v", "t", 1)),
        ("x' = gamma (x - v t)", "function", None),
        ("u' = (u - v)/(1 - u v/c^2)", "function", None),
        ("a_n = (-1)^n/n", "sequence", None),
        ("b_{k} = 1/k^2", "sequence", None),
        ("f_n(x) = x^n", "function", None),
        ("E_k = m v^2/2", "function", None),
    ],
)
def test_the_kind_of_what_was_typed(source, kind, rate):
    formula = read_formula(source)
    assert (formula.kind, formula.rate) == (kind, rate)
