import numpy as np
import pytest

from algebench_widgets import CurveAnalysis
from algebench_widgets.figure import svg
from algebench_widgets.figure.picture import still_of
from algebench_widgets.figure.text import plain_prose
from tests.physics.models import lesson


def test_a_crowd_of_data_lies_under_the_curve():
    xs = np.linspace(0, 5, 1000)
    shapes = still_of(lesson("x", data=(xs, xs))._chart()[1]).shapes
    before, _, after = shapes.partition(f'stroke="{svg.SERIES[0]}"')
    assert (before.count("a1.5 1.5 0 1 0 3 0"), after.count("a1.5 1.5 0 1 0 3 0")) == (1000, 1)


@pytest.mark.parametrize(
    ("values", "written"),
    [
        ({"g": "1.62 m/s^2", "m": "2 kg"}, "g = 1.62 m/s², m = 2 kg"),
        ({"g": "real", "m": "2 kg"}, "m = 2 kg"),
        ({"g": "1.62 m/s^2", "m": ["1 kg", "2 kg"]}, "g = 1.62 m/s²"),
    ],
)
def test_a_caption_states_fixed_values_unless_they_are_natures(values, written):
    fa = lesson("U(h) = m g h", values=values, units={"h": "m"}, sliders={"g": False})
    assert plain_prose(fa._chart()[1].caption).endswith(f" with {written}")


def test_a_slope_field_states_its_values_and_makes_room_for_its_labels():
    field = CurveAnalysis("dv/dt = g - k v^2", values={"g": 9, "k": 1}, timeout=30)
    figure = field._chart()[1]
    assert plain_prose(figure.caption).endswith("with g = 9, k = 1")
    assert still_of(figure).shapes.count('z" fill="#fff"/>') == 2


def test_a_tools_result_names_the_member_of_a_family_that_it_is_about():
    fa = lesson("a x", values={"a": [2, 3]}, tools={"area": {"on": (0, 1)}})
    assert plain_prose(fa._chart()[1].caption).endswith("= 1 for a = 2")
