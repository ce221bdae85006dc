from xml.etree import ElementTree

import numpy as np
import pytest

from algebench_widgets.lesson import LessonRequest, build_lesson
from algebench_widgets.lesson.drawing import Dot, draw_view
from algebench_widgets.widgets.function.figure import lesson_figure
from algebench_widgets.widgets.function.picture import lesson_svg


def drawn(expression, **options):
    built = build_lesson(LessonRequest.of(expression, None, timeout=60, **options))
    return draw_view(built.lesson.views[0], built.report)


@pytest.mark.parametrize("expression", ["1/(x - 0.123456)", "sec x", "floor(x/3) + 1/2"])
def test_no_segment_crosses_a_pole_or_jump(expression):
    heights = drawn(expression, window=(-2, 2)).strokes[0].ys
    # Each of these changes sign, but only where it breaks.
    assert np.nanmin(heights) < 0 < np.nanmax(heights)
    assert not (heights[:-1] * heights[1:] < 0).any()


def test_a_steep_curve_is_not_broken():
    assert not np.isnan(drawn("cbrt(x)", window=(-2, 2.1)).strokes[0].ys).any()


def test_the_curve_reaches_the_ends_of_its_domain():
    drawing = drawn("sqrt(2 - x^2)", window=(-2, 2))
    assert np.nanmin(drawing.strokes[0].ys) < 1e-6
    assert [dot.filled for dot in drawing.dots] == [True, True]


def test_a_jump_has_an_open_and_a_closed_dot():
    dots = drawn("Piecewise((x^2, x < 1), (3 - x, True))").dots
    assert dots[0] == Dot(1, 1, filled=False)
    assert dots[-1] == Dot(1, 2, filled=True)


def test_a_teachers_words_stay_text():
    words = "<b>x</b> \x00&"
    drawing = drawn("a x^2", glossary={"x": words})
    picture = ElementTree.fromstring(lesson_svg(words, drawing))
    assert "<b>x</b>" in "".join(picture.itertext())
    assert "<b>" not in str(lesson_figure(words, drawing).to_dict()["layout"])
