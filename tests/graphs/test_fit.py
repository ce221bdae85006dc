import numpy as np
import pytest

from algebench_widgets import analyze
from algebench_widgets.graphs.corrections import Corrected
from algebench_widgets.graphs.corrections.kinds import SetKnownPoints
from algebench_widgets.graphs.fit import NoFitError, fit_curve
from tests.graphs.sketches import (
    HYPERBOLA,
    JUMP,
    MOVED_POINT,
    ON,
    PARABOLA,
    SEGMENT,
    WAVE,
    Arc,
    pixel,
    polyline,
    reading,
    sketch,
)


def whole(function, low=-6.5, high=6.5, **options):
    return reading(Arc(function, low, high, **ON), **options)


@pytest.mark.parametrize(
    ("read", "family", "formula"),
    [
        (whole(lambda x: 2), "constant", "2"),
        (whole(lambda x: 1 - x / 3), "line", "-(1/3)*x + 1"),
        (SEGMENT, "line", "{-3 < x <= 1: x + 1}"),
        (PARABOLA, "parabola", "x^2 - 2*x - 3"),
        (whole(lambda x: x**3 / 4 - 3 * x), "cubic", "(1/4)*x^3 - 3*x"),
        (whole(lambda x: x**4 - 4 * x**2), "quartic", "x^4 - 4*x^2"),
        (whole(lambda x: 3 - 2 * abs(x + 1)), "absolute value", "-2*abs(x + 1) + 3"),
        (reading(Arc(lambda x: 2 * np.sqrt(x + 4), -4, 6, end="arrow")), "square root",
         "2*sqrt(x + 4)"),
        (reading(Arc(lambda x: np.sqrt(3 - x), -6, 3, start="arrow")), "square root",
         "sqrt(3 - x)"),
        (whole(lambda x: 2**x - 2, horizontal=[-2]), "exponential", "2^x - 2"),
        (whole(np.exp, horizontal=[0]), "exponential", "e^x"),
        (whole(lambda x: 2 * np.log(x + 3), -2.97, vertical=[-3]), "logarithm", "2*ln(x + 3)"),
        (HYPERBOLA, "rational", "2/(x - 2) + 1"),
        (WAVE, "sinusoid", "2*sin((pi/2)*x) + 1"),
        (whole(lambda x: 3 * np.cos(2 * x)), "sinusoid", "3*cos(2*x)"),
        (MOVED_POINT, "line", "{x = 2: -1, x != 2: x + 1}"),
        (JUMP, "pieces: line, constant",
         "{-5 <= x < -1: x + 2, -1 <= x <= 2: 3, 2 < x <= 5: -x + 5}"),
    ],
)  # fmt: skip
def test_the_simplest_formula_is_found(read, family, formula):
    fit = fit_curve(Corrected.of(read))
    assert (fit.family, fit.formula) == (family, formula)
    assert fit.typical_error < 0.5
    assert all(len(path) > 1 for path in fit.paths)


def test_a_number_is_not_rounded_further_than_the_pixels_allow():
    assert fit_curve(Corrected.of(whole(lambda x: 1.1 * x + 0.3))).formula == "1.1*x + 0.3"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("x", [(2000, 2010), (0, 1e-9)])
def test_awkward_scales_do_not_overflow(x):
    known = SetKnownPoints((pixel(0, 0), pixel(5, 5)), ((x[0], 0), (x[1], 50)))
    assert fit_curve(Corrected.of(HYPERBOLA, [known])).family == "rational"


def test_a_curve_of_no_family_is_refused():
    wiggle = Arc(lambda x: np.sin(x**2 / 4) + 4 * np.exp(-(x**2)), -6, 6)
    with pytest.raises(NoFitError, match="closely enough"):
        fit_curve(sketch(wiggle))


def test_a_fit_needs_a_scale():
    with pytest.raises(NoFitError, match="No scale"):
        fit_curve(sketch(polyline((0, 0), (1, 1)), labelled=False))


def test_formulas_that_meet_at_a_corner_leave_no_jump():
    bent = reading(polyline((-4, -2.93), (2, 3), (5, 1.3)))
    formula = fit_curve(Corrected.of(bent)).formula
    assert formula.count(":") == 2
    assert analyze(formula).to_dict()["features"]["singularities"]["points"] == []


def test_a_fit_passes_through_a_marked_end():
    hooked = Arc(lambda x: 1.5 - 5 * x / 8 + 0.04 / (x - 1.0457), -4, 1, start="arrow")
    expr = analyze(fit_curve(sketch(hooked)).formula).expr
    assert float(expr.subs(expr.free_symbols.pop(), 1)) == pytest.approx(0, abs=0.05)


def test_a_fit_must_level_off_where_the_picture_has_an_asymptote():
    with pytest.raises(NoFitError, match="agrees with its dots, breaks and ends"):
        fit_curve(sketch(Arc(lambda x: 2 + x / 9, -6, 6, **ON), horizontal=[3]))


def test_a_fit_has_the_window_of_its_picture():
    assert fit_curve(Corrected.of(SEGMENT)).window == (-7, 7)
