"""What the still picture draws. js/math/contour.test.ts holds the page to the same cases."""

import math

import numpy as np
import pytest

from algebench_widgets.figure.layers import ContourLayer
from algebench_widgets.figure.layers.base import Sheet
from algebench_widgets.figure.programs import program
from algebench_widgets.figure.scales import Scale
from algebench_widgets.figure.solutions import euler, solution

PIXEL = 6 / 300


def points_of(height, landmarks=()):
    sheet = Sheet(Scale((-6.2, 6.36)), Scale((-2.9, 3.1)), {})
    line, *captions = ContourLayer(program(height), landmarks=landmarks).shapes(sheet)
    return (line.xs + 1j * line.ys)[~np.isnan(line.xs)], captions


@pytest.mark.parametrize(
    ("height", "f"),
    [("y - tan(x)", np.tan), ("y - 1/(x - 1)", lambda x: 1 / (x - 1)), ("y - floor(x)", np.floor)],
)
def test_no_line_is_drawn_along_a_pole_or_a_jump(height, f):
    points, _ = points_of(height)
    xs = points.real[:, None] + np.linspace(-PIXEL, PIXEL, 41)
    assert len(points) > 40
    assert np.abs(f(xs) - points.imag[:, None]).min(axis=1).max() < 2 * PIXEL


@pytest.mark.parametrize(
    ("height", "place"),
    [
        ("(x - 1)^3 + (y - 1)^3 - 3(x - 1)(y - 1)", 1 + 1j),
        ("(y - 1)^2 - (x - 1)^3", 1 + 1j),
        ("x^(2/3) + y^(2/3) - 1", 1),
        ("sqrt(x) + sqrt(y) - 1.5", 2.2),
        ("(x - 1.03)^2 + (y - 0.57)^2", 1.03 + 0.57j),
        ("(x - 1.03)^2 + (y - 0.57)^2 - 0.000001", 1.03 + 0.57j),
        ("x^2 - 2x y + y^2", 2 + 2j),
    ],
)
def test_nothing_is_missed_at_a_crossing_a_cusp_an_edge_or_a_speck(height, place):
    points, _ = points_of(height)
    assert np.abs(points - place).min() < 1.6 * PIXEL


def test_a_near_miss_is_not_drawn_and_too_much_detail_is_owned_up_to():
    assert len(points_of("(x - 1)^2 + (y - 1)^2 + 0.00001")[0]) == 0
    assert "too fine" in points_of("sin(40 x y)")[1][0].text


def test_a_solution_is_accurate_and_stops_where_it_blows_up():
    xs, ys = solution(lambda x, y: y * (1 - y), 0, 0.1, 8, 1)
    assert np.abs(ys - 1 / (1 + 9 * np.exp(-xs))).max() < 1e-5
    xs, ys = solution(lambda x, y: y * y, 0, 1, 3, 4)
    assert (xs[-1], ys[-1] > 1e4) == (pytest.approx(1, abs=1e-5), True)
    xs, ys = solution(lambda x, y: -x / y if y else math.nan, 0, 2, 3, 4)
    assert np.abs(np.hypot(xs, ys) - 2).max() < 1e-3


def test_eulers_steps():
    assert euler(lambda x, y: x + y, 0, 1, 0.5, 2) == [(0, 1), (0.5, 1.5), (1, 2.5)]
