import numpy as np
import pytest

from algebench_widgets import InputError
from tests.physics.models import bode, lesson


def test_a_bode_plot_spans_whole_decades_and_is_sampled_evenly_on_them():
    fa = bode()
    assert fa.lesson.views[0].x_range == (10, 100_000)
    figure = fa.to_figure()
    assert (figure.layout.xaxis.type, figure.layout.yaxis.type) == ("log", "log")
    xs, ys = (np.array(each, dtype=float) for each in (figure.data[0].x, figure.data[0].y))
    assert np.mean(xs < 100) == pytest.approx(1 / 4, abs=0.05)
    assert np.nanmax(ys) == pytest.approx(5.0252, abs=1e-4)


def test_only_a_tool_that_draws_a_true_shape_leaves_log_axes():
    fa = lesson("1/(1 + x/1000)", domain=(10, 1e5), xscale="log", tools=["area", "tangent"])
    assert fa.tools["tangent"]["at"] < 3000
    fa.tools = {"tangent": {"at": 5}}
    assert (fa.to_figure().layout.xaxis.type, 10 ** fa.to_figure().layout.xaxis.range[0]) == (
        "log",
        pytest.approx(2.5),
    )
    fa.tools = "inverse"
    assert fa.to_figure().layout.xaxis.type != "log"


def test_a_log_axis_with_nothing_on_it_is_refused():
    with pytest.raises(InputError, match="no value above 0"):
        lesson("-x^2", yscale="log")


def test_a_break_at_zero_is_not_missed_from_a_log_axis():
    fa = lesson("1/sqrt(1 + (x - 1/x)^2)", domain=(0, None), xscale="log")
    assert [
        note.message for note in fa.lesson.construction.notes if "no view shows" in note.message
    ] == []
