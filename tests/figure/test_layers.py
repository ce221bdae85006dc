from xml.etree import ElementTree

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from algebench_widgets.figure.figure import Figure
from algebench_widgets.figure.layers import AreaLayer, LineLayer, PathLayer, PointsLayer
from algebench_widgets.figure.picture import to_svg
from algebench_widgets.figure.plotly_figure import to_plotly
from algebench_widgets.figure.programs import program
from algebench_widgets.figure.sampling import pieces
from algebench_widgets.figure.scales import Scale
from tests.figure.examples import BODE, CIRCLE, RIEMANN


def shapes(layer, **values):
    [(_, found)] = Figure(Scale((-5, 5)), Scale((-5, 5)), (layer,), values).drawn()
    return found


def by_id(figure):
    return {layer.id: found for layer, found in figure.drawn()}


def shaded(lines):
    """The area inside, by the shoelace formula."""
    outlines = [(line.xs, line.ys) for line in lines if line.filled]
    return sum(abs(xs @ np.roll(ys, 1) - ys @ np.roll(xs, 1)) / 2 for xs, ys in outlines)


@pytest.mark.parametrize(("n", "left_sum"), [(4, 1.75), (1000, 2.662668), (0, 0)])
def test_bars_follow_the_named_values(n, left_sum):
    bars = by_id(replace(RIEMANN, values={"b": 2, "n": n}))["bars"]
    assert shaded(bars) == pytest.approx(left_sum)


@pytest.mark.parametrize(
    ("y", "base", "over", "area"),
    [
        ("x^2", "0", (2, 0), 8 / 3),
        ("sqrt(1 - x^2)", "0", None, np.pi / 2),
        ("4", "floor(x)", (0, 3), 9),
        ("1", "0 sqrt(x^2 - 4)", (-3, 3), 2),
    ],
)
def test_an_area_stops_at_each_gap_and_jump_of_either_edge(y, base, over, area):
    assert shaded(shapes(AreaLayer(program(y), program(base), over=over))) == pytest.approx(
        area, rel=1e-3
    )


def test_a_path_turns_back_and_lifts_the_pen_at_a_pole():
    [circle] = by_id(CIRCLE)["circle"]
    assert np.hypot(circle.xs, circle.ys) == pytest.approx(1)
    [hyperbola] = shapes(PathLayer(program("sec t"), program("tan t"), (-1, 4)))
    assert [set(np.sign(piece.xs)) for piece in pieces(hyperbola)] == [{1}, {-1}]


def test_what_has_no_value_or_fails_its_condition_is_not_drawn():
    assert shapes(PointsLayer(1, program("sqrt(a)")), a=-1) == []
    assert shapes(LineLayer(x="unnamed")) == []
    only_if_positive = PointsLayer(1, 1, when=["gt", "a", 0])
    assert [len(shapes(only_if_positive, a=a)) for a in (-1, 1)] == [0, 1]


def test_on_log_scales_samples_are_even_and_a_straight_line_bends():
    [curve], [tangent] = by_id(BODE)["curve"], by_id(BODE)["tangent"]
    assert (curve.xs < 1).mean() == pytest.approx(0.5, abs=0.01)
    above = tangent.xs < 1.9
    assert above.sum() > 50
    assert tangent.ys[above] == pytest.approx(2 - tangent.xs[above])
    assert BODE.x.ticks() == pytest.approx([0.01, 0.1, 1, 10, 100])
    assert to_plotly("", BODE).layout.xaxis.range == (-2, 2)


def test_equal_scales_widen_one_range():
    fitted = CIRCLE.fitted(600, 300)
    assert (fitted.x.range, fitted.y.range) == ((-4, 4), (-2, 2))


@pytest.mark.parametrize(("figure", "traces"), [(RIEMANN, 6), (CIRCLE, 3), (BODE, 3)])
def test_both_renderers_draw_every_layer(figure, traces):
    assert msgspec.json.decode(msgspec.json.encode(figure), type=Figure) == figure
    picture = to_svg("Title", figure)
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert "nan" not in picture
    for index in range(len(figure.layers)):
        others = figure.layers[:index] + figure.layers[index + 1 :]
        assert to_svg("Title", replace(figure, layers=others)) != picture
    assert len(to_plotly("Title", figure).data) == traces
