import numpy as np
import pytest

from algebench_widgets import InputError
from algebench_widgets.graphs import AxisScale, Calibration, Reading, derive_evidence
from algebench_widgets.graphs.derive import snap
from algebench_widgets.graphs.reading import Stroke, TracedCurve

# Fifty pixels to a unit, with the origin at (250, 250).
X, Y = AxisScale(250, 0.02, tick=1, grid=1), AxisScale(250, -0.02, tick=1, grid=1)
CALIBRATION = Calibration(X, Y)


def stroke(f, low, high, start="closed", end="closed"):
    points = [CALIBRATION.to_pixel((x, f(x))) for x in np.linspace(low, high, 200).tolist()]
    return Stroke(tuple(points), start, end)


def reading(*strokes, **marks):
    return Reading((500, 500), curves=(TracedCurve(strokes, **marks),), calibration=CALIBRATION)


def test_a_value_snaps_only_as_far_as_the_pixels_allow():
    assert snap(351, X, precision=1.2) == 2
    assert snap(354, X, precision=1.2) == 2.08
    assert snap(359, X, precision=30) == 2
    assert snap(362, X, precision=30) == 2.2


def test_the_measured_value_is_kept_beside_the_snapped_one():
    evidence = derive_evidence(reading(stroke(lambda x: 1, -2.015, 3)))
    assert evidence.left_endpoint.x == -2
    assert evidence.marks[0].measured_x == pytest.approx(-2.015)


@pytest.mark.parametrize(
    ("f", "ends", "intercepts"),
    [
        (lambda x: x**2 - 1, ("arrow", "arrow"), (-1, 1)),
        (lambda x: (x - 1) ** 2 / 3, ("arrow", "arrow"), (1,)),
        (lambda x: x**2 / 3 + 0.1, ("arrow", "arrow"), ()),
        (lambda x: x + 2, ("closed", "arrow"), (-2,)),
        (lambda x: x + 2, ("open", "arrow"), ()),
        (lambda x: max(x, 0), ("arrow", "arrow"), None),
    ],
    ids=["crosses", "touches", "misses", "closed dot", "open dot", "runs along"],
)
def test_x_intercepts(f, ends, intercepts):
    assert derive_evidence(reading(stroke(f, -2, 2, *ends))).intercepts.x == intercepts


def test_a_tail_that_sinks_into_its_asymptote_is_no_intercept():
    decay = stroke(lambda x: 4**-x, -1, 5, "arrow", "arrow")
    assert derive_evidence(reading(decay, horizontal_asymptotes=((0, 250),))).intercepts.x == ()


@pytest.mark.parametrize(
    ("end", "start", "at", "rise", "kinds"),
    [
        ("open", "open", 1, 0, ["hole"]),
        ("open", "closed", 1, 2, ["jump"]),
        ("closed", "open", 2, 2, []),
        ("arrow", "arrow", 1, 4, []),
        (None, "open", 1, 0, [None]),
    ],
    ids=["hole", "jump", "gap in the domain", "pole", "unclear"],
)
def test_breaks_between_strokes(end, start, at, rise, kinds):
    pieces = stroke(lambda x: 1, -3, 1, end=end), stroke(lambda x: 1 + rise, at, 4, start)
    found = derive_evidence(reading(*pieces)).discontinuities
    assert [(each.x, each.kind) for each in found] == [(1, kind) for kind in kinds]


def test_another_scale_rederives_everything():
    measured = reading(stroke(lambda x: x - 1, -2, 3))
    evidence = derive_evidence(measured, Calibration(AxisScale(250, 0.1, 5, 5), Y))
    assert (evidence.scale.x_tick, evidence.right_endpoint.x) == (5, 15)
    assert evidence.intercepts.x == (5,)


def test_without_a_scale_markers_stay_and_numbers_go():
    evidence = derive_evidence(reading(stroke(lambda x: x, -2, 3, "open")), Calibration())
    assert evidence.left_endpoint.to_dict() == {"x": None, "y": None, "marker": "open"}
    assert (evidence.trace, evidence.intercepts.x) == (None, None)
    assert evidence.confidence <= 0.5


def test_a_tilted_calibration_maps_both_ways():
    tilted = Calibration(X, AxisScale(400, -0.01, log=True), angle=0.03)
    assert tilted.to_graph(tilted.to_pixel((2, 300))) == pytest.approx((2, 300))


@pytest.mark.parametrize("curve", [1, -1, "0"])
def test_a_curve_that_is_not_there_is_named(curve):
    with pytest.raises(InputError, match="the picture has 1"):
        derive_evidence(reading(stroke(lambda x: x, -2, 3)), curve=curve)
