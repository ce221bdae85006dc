import pytest
import sympy

from algebench_widgets import InputError
from algebench_widgets.formula import parse_expression as tree
from algebench_widgets.formula.problems import (
    Antiderivative,
    Definite,
    Derivative,
    LimitProblem,
    is_problem,
    read_problem,
)

x, t = sympy.symbols("x t")
ZERO, ONE = tree("0"), tree("1")

SPELLINGS = {
    Antiderivative(tree("1/(1+x^2)"), "x"): [
        r"\int \frac{dx}{1+x^2}",
        r"$$\displaystyle\int \frac{\mathrm{d}x}{1+x^{2}}$$",
        r"\[ \int \frac{1}{1+x^2}\,\mathrm{d}x \]",
        "\\int \frac{dx}{1+x^2}",
        "∫ dx/(1+x²)",
        "∫1/(1+x²)dx = ?",
        r"\int dx\, \frac{1}{1+x^2}",
        "integrate 1/(1+x^2)",
        "Find the antiderivative of 1/(1+x^2).",
        "Integrate[1/(1+x^2), x]",
        "integrate(1/(1+x**2), x)",
        "int 1/(1+x^2) * dx",
    ],
    Antiderivative(tree("lambda t"), "lambda"): [
        r"\int \lambda t\,d\lambda",
        "∫ λ t dλ",
        "integrate lambda t with respect to lambda",
    ],
    Antiderivative(tree("1/(t+lambda)"), "t"): [r"\int \frac{dt}{t+\lambda}", "∫ dt/(t+lambda)"],
    Definite(tree("x e^x"), "x", ZERO, ONE): [
        r"\int_0^1 x e^x dx",
        r"\int\limits^{1}_{0} xe^{x}\,dx",
        r"\int_0^1xe^x dx",
        "∫₀¹ x eˣ dx",
        "integrate x e^x from 0 to 1",
        "integrate x e^x dx from x=0 to x=1",
        "integral from 0 to 1 of x e^x dx",
        "integral of x e^x over [0, 1]",
        "Integrate[x E^x, {x, 0, 1}]",
        "integrate(x*e**x, (x, 0, 1))",
    ],
    Definite(tree("1/x^2"), "x", tree("-1"), "+inf"): [
        r"\int_{-1}^\infty dx/x^2",
        "∫_-1^∞ dx/x²",
        "∫₋₁^oo 1/x^2 dx",
        "Integrate[1/x^2, {x, -1, Infinity}]",
        sympy.Integral(1 / x**2, (x, -1, sympy.oo)),
    ],
    Definite(tree("sin(x)"), "x", ZERO, tree("pi/2")): ["∫_0^pi/2 sin x dx", "∫_0^(π/2) sin x dx"],
    Derivative(tree("x^2 sin x"), "x"): [
        "d/dx x^2 sin x",
        "d/dx(x^2 sin x)",
        "(d/dx) [x^2 sin x]",
        r"\frac{\mathrm{d}}{\mathrm{d}x}\left(x^2\sin x\right)",
        r"\frac{d(x^2 \sin x)}{dx}",
        "(x^2 sin x)'",
        r"\left(x^2 \sin x\right)^{\prime}",
        "(x² sin x)′",
        "derivative of x^2 sin x",
        "Differentiate y = x^2 sin x",
        "D[x^2 Sin[x], x]",
        "D_x x^2 sin x",
        sympy.Derivative(x**2 * sympy.sin(x), x),
    ],
    Derivative(tree("a t^3"), "t", 2): [
        "d^2/dt^2 a t^3",
        "d²/dt² (a t³)",
        r"\dfrac{d^{2}}{dt^{2}} a t^3",
        "d/dt (d/dt a t^3)",
        "(a t^3)''",
        "(a t^3)″",
        "second derivative of a t^3 wrt t",
        "2nd derivative of a t^3",
        "D[a t^3, {t, 2}]",
        "diff(a*t**3, t, t)",
    ],
    Derivative(tree("x^3"), "x", at=tree("2")): [
        "d/dx x^3 at x = 2",
        r"\left.\frac{d}{dx} x^3\right|_{x=2}",
    ],
    Derivative(tree("sin(t)"), "x", integral=Definite(tree("sin(t)"), "t", ZERO, tree("x^2"))): [
        r"\frac{d}{dx}\int_0^{x^2} \sin t\,dt",
        "d/dx (∫_0^(x^2) sin t dt)",
        "derivative of integral of sin t from 0 to x^2",
        sympy.Derivative(sympy.Integral(sympy.sin(t), (t, 0, x**2)), x),
    ],
    LimitProblem(tree("sin(x)/x"), "x", ZERO): [
        r"\lim_{x\to 0} \frac{\sin x}{x}",
        "\\lim_{x\to 0} \frac{\\sin x}{x}",
        r"\lim\limits_{x \rightarrow 0}\frac{\sin x}{x}",
        "lim x→0 sin(x)/x",
        "lim(x->0) sin(x)/x",
        "lim_(x->0) sin(x)/x",
        "limit of sin x/x as x->0",
        "limit as x approaches 0 of sin(x)/x",
        "lim sin(x)/x, x -> 0",
        "Limit[Sin[x]/x, x -> 0]",
        sympy.Limit(sympy.sin(x) / x, x, 0, "+-"),
    ],
    LimitProblem(tree("1/x"), "x", tree("2"), "left"): [
        r"\lim_{x\to 2^-} 1/x",
        r"\lim_{x\to 2^{-}} 1/x",
        r"\lim_{x\uparrow 2} 1/x",
        "lim x→2⁻ 1/x",
        "lim x->2- 1/x",
        "limit of 1/x as x goes to 2 from the left",
        'Limit[1/x, x -> 2, Direction -> "FromBelow"]',
        "Limit[1/x, x -> 2, Direction -> 1]",
        sympy.Limit(1 / x, x, 2, "-"),
    ],
    LimitProblem(tree("1/x"), "x", "-inf"): [
        r"\lim_{x\to-\infty} 1/x",
        "lim x -> -oo 1/x",
        sympy.Limit(1 / x, x, -sympy.oo),
    ],
}


@pytest.mark.parametrize(
    ("source", "problem"), [(each, key) for key, all in SPELLINGS.items() for each in all], ids=str
)
def test_a_problem_is_read_however_it_is_written(source, problem):
    assert read_problem(source) == problem


@pytest.mark.parametrize("problem", SPELLINGS)
def test_a_typeset_problem_reads_back(problem):
    assert read_problem(problem.latex()) == problem
    assert is_problem(problem.latex())


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("x^2", "not a limit, a derivative or an integral"),
        (r"\int_0 x dx", "two bounds"),
        (r"\int_0^12x dx", "where this bound ends"),
        (r"\int x dx + 3", "nothing can follow"),
        (r"\int_{0^1 x dx", "never closed"),
        (r"\int \int x dx dy", "inside a formula"),
        ("lim sin(x)/x", "where the variable goes"),
        ("lim x->2x x", "cannot hold x itself"),
        ("d^2/dx^3 x", "orders differ"),
        ("d^11/dx^11 x", "from 1 to 10"),
        ("d/dx d/dy x y", "one variable"),
        ("d/dx", "function is missing"),
        ("d/dx x^2 + y^2 = 1", "no ="),
        ("∫ " + "x+" * 3000 + "1 dx", "the limit is"),
        (None, "as text"),
        (x**2, "unevaluated"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_problem_is_refused_with_its_cause(source, cause):
    with pytest.raises(InputError, match=cause):
        read_problem(source)


@pytest.mark.parametrize("source", ["x^2", "dy/dx", "D(x)", "d(x^2)/dx", "u' + 1", "sin(", 3, x])
def test_a_formula_is_not_taken_for_a_problem(source):
    assert not is_problem(source)
