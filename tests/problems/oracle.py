"""What a problem's answer must be, by mpmath alone: no rule, series or ball of ours is used."""

import mpmath
import sympy

from algebench_widgets.formula import to_sympy
from algebench_widgets.formula.problems import Antiderivative, Derivative, LimitProblem

PLACES = (0.137, 0.43, 0.81, 1.37, 2.6, 3.3, 7.7, -0.3, -0.9, -2.3, -6.1)


def function(expression, variable, values=None):
    """The expression in mpmath; None where it is not a real number."""
    symbols = {symbol.name: symbol for symbol in expression.free_symbols}
    expression = expression.subs({symbols[n]: v for n, v in (values or {}).items() if n in symbols})
    plain = sympy.lambdify(symbols.get(variable, sympy.Dummy()), expression, "mpmath")

    def real(x):
        try:
            y = mpmath.mpmathify(plain(mpmath.mpf(x)))
        except (ZeroDivisionError, TypeError, ValueError):
            return None
        return y.real if mpmath.isfinite(y) and not y.imag else None

    return real


def close(got, want, tolerance=1e-9):
    return got is not None and abs(got - want) <= tolerance * (abs(want) + 1e-3)


def assert_right(solution, values=None):
    problem = solution.problem
    f = function(to_sympy(problem.tree), problem.variable, values)
    with mpmath.workdps(30):
        if isinstance(problem, Derivative | Antiderivative):
            assert_function(solution, f, function(solution.expr, problem.variable, values))
        elif isinstance(problem, LimitProblem):
            assert_limit(solution, f, values)
        else:
            assert close(number(solution, values), integral(f, problem, values), 1e-6)


def number(solution, values):
    return function(solution.expr, None, values)(0)


def assert_function(solution, f, answer):
    domain = solution.answer.domain
    places = [x for x in PLACES if f(x) is not None] or [4.2, 11.0]
    assert domain is None or all(any(x in part.ends for part in domain) for x in places)
    for x in places:
        if isinstance(solution.problem, Derivative):
            assert close(answer(x), mpmath.diff(f, x, solution.problem.order)), x
        else:
            assert answer(x) is not None, f"not real at {x}"
            assert close(mpmath.diff(answer, x), f(x)), x


def place(point, values):
    if isinstance(point, str):
        return mpmath.mpf(point)
    return function(to_sympy(point), None, values)(0)


def assert_limit(solution, f, values):
    problem, kind = solution.problem, solution.answer.kind
    with mpmath.workdps(700):
        point = place(problem.point, values)
        gaps = [mpmath.mpf(10) ** -60 / each for each in (1, 1.3, 2.9, 7.7)]
        if mpmath.isinf(point):
            near = [mpmath.sign(point) / gap for gap in gaps]
        else:
            sides = {"left": [-1], "right": [1], "both": [-1, 1]}[problem.side]
            near = [point + side * gap for side in sides for gap in gaps]
        heights = [y for x in near if (y := f(x)) is not None]
        if kind == "number":
            assert all(close(y, number(solution, values)) for y in heights)
        elif kind == "none":
            assert max(heights) - min(heights) > 0.1
            assert min(heights) < 100
            assert max(heights) > -100
        else:
            assert all(y * int(kind[0] + "1") > 100 for y in heights)
    assert heights


def integral(f, problem, values):
    """Cut at the whole numbers and quarter turns, where the test problems have their corners."""
    a, b = (place(end, values) for end in problem.places)
    corners = [*range(-8, 9), *(n * mpmath.pi / 2 for n in range(-4, 5))]
    cuts = sorted({a, b, *(x for x in corners if min(a, b) < x < max(a, b))})
    with mpmath.workdps(22):
        return (
            mpmath.quad(lambda x: f(x) or 0, cuts, maxdegree=5) * (1 if a < b else -1)
            if a != b
            else 0
        )
