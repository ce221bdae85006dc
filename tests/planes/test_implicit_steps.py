import pytest
import sympy

from algebench_widgets import InputError, work_out
from algebench_widgets.cas.algebra.effort import Undecided
from algebench_widgets.cas.plane import rates
from algebench_widgets.formula.plane.rates import read_implicit

x, y = sympy.symbols("x y")


@pytest.mark.parametrize(
    "equation",
    [
        "x**3 + y**3 = 6*x*y",
        "sin(x + y) = y**2*cos(x)",
        "sqrt(x) + sqrt(y) = 1",
        "x**y = y**x",
        "x/y = exp(x - y)",
        "2*(x**2 + y**2)**2 = 25*(x**2 - y**2)",
        "atan(x**2*y) = x + x*y**2",
        "log(x*y) = 4 - y",
    ],
)
def test_the_slope_is_the_one_that_sympy_finds(equation):
    left, right = map(sympy.sympify, equation.split("="))
    found = work_out(f"dy/dx of {equation}", timeout=60).expr
    at = {symbol: {"x": 0.7, "y": 1.9}[symbol.name] for symbol in (x, y, *found.free_symbols)}
    assert float(found.subs(at)) == pytest.approx(float(sympy.idiff(left - right, y, x).subs(at)))


def test_the_steps_are_a_textbooks():
    data = work_out("dy/dx of x^3 + y^3 = 6xy", timeout=60).to_dict()
    assert data["answer"]["text"] == "(2*y - x^2)/(y^2 - 2*x)"
    rules = [step["rule"] for step in data["steps"] if not step["depth"]]
    assert rules == ["both_sides", "each_term", "collect_rate", "solve_for_rate", "simplify"]


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("Find dy/dx if x^2 + y^2 = 25 at (3, 4)", "-3/4"),
        ("dy/dt of x^2 + y^2 = 100 at (6, 8) when dx/dt = 4", "-3"),
        (r"\frac{dr}{dt} for V = 4/3 pi r^3 when r = 25 and dV/dt = 100", "1/(25*pi)"),
        ("dz/dt of z^2 = x^2 + y^2 at x = 3, y = 4, z = 5, dx/dt = -50, dy/dt = -60", "-78"),
    ],
)
def test_at_a_point_and_related_rates(problem, answer):
    assert work_out(problem, timeout=60).to_dict()["answer"]["text"] == answer


@pytest.mark.parametrize(
    ("problem", "reason"),
    [
        ("dy/dx of x^2 + y^2 = 25 at (5, 1)", "does not satisfy"),
        ("dy/dx of x^2 + y^2 = 25 at (5, 0)", "no value at this point"),
        ("dy/dx of abs(x) + y = 1 at (0, 1)", "no value at this point"),
    ],
)
def test_no_number_is_given_where_there_is_none(problem, reason):
    data = work_out(problem, timeout=60).to_dict()
    assert data["answer"] is None
    assert reason in data["reason"]


def test_a_missing_rate_is_asked_for():
    with pytest.raises(InputError, match="another rate"):
        work_out("dy/dt of x^2 + y^2 = 25 at (3, 4)")


def test_a_wrong_line_fails_its_check(monkeypatch):
    monkeypatch.setattr(rates, "_lowest_terms", lambda above, below: rates._over(below, above))
    with pytest.raises(Undecided):
        rates.solve_implicit(read_implicit("dy/dx of x^2 + y^2 = 25"), {})
