from xml.etree import ElementTree

import numpy as np
import pytest

from algebench_widgets import analyze
from algebench_widgets.figure.layers import LineLayer
from algebench_widgets.figure.picture import to_svg
from algebench_widgets.figure.plotly_figure import to_plotly
from algebench_widgets.figure.shapes import Marker
from algebench_widgets.lesson import LessonRequest, build_lesson
from algebench_widgets.lesson.drawing import draw_view


def drawn(expression, **options):
    built = build_lesson(LessonRequest.of(expression, None, timeout=60, **options))
    return draw_view(built.lesson.views[0], built.report)


def heights(figure):
    _, [line] = next(figure.drawn())
    return line.ys


def markers(figure):
    return [shape for _, shapes in figure.drawn() for shape in shapes if isinstance(shape, Marker)]


@pytest.mark.parametrize("expression", ["1/(x - 0.123456)", "sec x", "floor(x/3) + 1/2"])
def test_no_segment_crosses_a_pole_or_jump(expression):
    ys = heights(drawn(expression, window=(-2, 2)))
    # Each of these changes sign, but only where it breaks.
    assert np.nanmin(ys) < 0 < np.nanmax(ys)
    assert not (ys[:-1] * ys[1:] < 0).any()


def test_a_steep_curve_is_not_broken():
    assert not np.isnan(heights(drawn("cbrt(x)", window=(-2, 2.1)))).any()


def test_rounding_beside_a_hole_draws_no_upright_line():
    ys = heights(drawn("(x - sin x)/x^3", window=(-2, 2)))
    assert 0.13 < np.nanmin(ys) < np.nanmax(ys) < 0.167


def test_the_curve_reaches_the_ends_of_its_domain():
    figure = drawn("sqrt(2 - x^2)", window=(-2, 2))
    assert np.nanmin(heights(figure)) < 1e-6
    assert [marker.symbol for marker in markers(figure)] == ["dot", "dot"]


def test_a_jump_has_an_open_and_a_closed_dot():
    dots = markers(drawn("Piecewise((x^2, x < 1), (3 - x, True))"))
    assert (dots[0], dots[-1]) == (Marker(1, 1, "ring"), Marker(1, 2, "dot"))


def test_a_derivative_is_drawn_when_switched_on_and_only_where_the_curve_is():
    figure = drawn("ln x", window=(-2, 2))
    assert "first-derivative" not in [layer.id for layer, _ in figure.drawn()]
    [(_, [line])] = figure.switched(["first-derivative"]).drawn()
    assert np.nanmin(line.xs) >= 0
    assert line.ys[-1] == 0.5


def test_the_markers_of_the_page_are_in_the_still_when_switched_on():
    found = markers(drawn("x^3 - 3x").switched(["extrema"]))
    assert found == [Marker(-1, 2, "up"), Marker(1, -2, "down")]


@pytest.mark.parametrize(
    ("expression", "before", "after", "marks"),
    [
        ("(x^2 - a)/(x - 1)", 3, 1, "asymptote"),
        ("(a x^2 + x)/(x^2 (1 - a) + x + 1)", 2, 1, "asymptote"),
        ("a (x - 1)^2 + 1", 1, 0, "turn"),
    ],
)
def test_a_guide_goes_with_the_feature_that_it_marks(expression, before, after, marks):
    built = build_lesson(LessonRequest.of(expression, None, values={"a": before}, timeout=60))
    view = built.lesson.views[0]

    def guides(a):
        figure = draw_view(view, analyze(expression, values={"a": a}, timeout=60))
        return [layer.marks for layer in figure.layers if isinstance(layer, LineLayer)]

    assert set(guides(before)) == {marks}
    assert guides(after) == []


def test_a_teachers_line_that_lies_on_a_pole_by_chance_marks_nothing():
    lines = [{"kind": "vline", "at": "1", "label": label} for label in ("Wall", "Asymptote")]
    figure = drawn("1/(x - a)", values={"a": 1}, proposal={"views": [{"annotations": lines}]})
    marks = [layer.marks for layer in figure.layers if isinstance(layer, LineLayer)]
    assert marks == [None, "asymptote"]


def test_a_teachers_words_stay_text():
    words = "<b>x</b> \x00&"
    figure = drawn("a x^2", glossary={"x": words})
    picture = ElementTree.fromstring(to_svg(words, figure))
    assert "<b>x</b>" in "".join(picture.itertext())
    assert "<b>" not in str(to_plotly(words, figure).to_dict()["layout"])
