"""Whole pictures from the seeded generator, against their exact truth."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from algebench_widgets import extract_evidence
from algebench_widgets.graphs import read_picture
from tests.graphs.generator import (
    KINDS,
    OTHERS,
    WEAR,
    Look,
    Scene,
    draw_other,
    draw_scene,
    faults,
    make_case,
    make_scene,
    on_a_page,
    truth_of,
)

DARK = Look(paper="#101418", panel="#101418", ink="#dddddd", grid_colour="#384048", pen="#ffd866")
JUMP = make_scene("jump", Random(1))


def faults_in(image, scene=JUMP):
    return faults(truth_of(scene, (1, 1)), extract_evidence(image).to_dict())


@pytest.mark.parametrize("seed", range(len(KINDS)), ids=KINDS)
def test_each_kind_of_curve(seed):
    case = make_case("medium", seed)
    assert faults(case.truth, extract_evidence(case.image).to_dict()) == {}


@pytest.mark.parametrize("wear", WEAR)
def test_each_kind_of_wear(wear):
    assert faults_in(WEAR[wear](draw_scene(JUMP, Look()), Look(), Random(0))) == {}


@pytest.mark.parametrize(
    "look",
    [
        DARK,
        Look(pen="#111111", grid="dashed", head="open"),
        Look(boxed=True, panel="#ebebeb", grid_colour="#ffffff", renderer="matplotlib"),
    ],
    ids=["dark", "black on black", "white grid"],
)
def test_looks(look):
    assert faults_in(draw_scene(JUMP, look)) == {}


@pytest.mark.parametrize("colour", [None, "#111111"], ids=["the curve's", "the axis's"])
def test_a_dot_on_a_tick_of_an_axis(colour):
    scene = Scene((-4, 4, -4, 4), dots=[(0, 2)])
    scene.draw(lambda x: 2 - x / 2)
    assert extract_evidence(draw_scene(scene, Look(dot_colour=colour))).key_points == ((0, 2),)


@pytest.mark.parametrize(
    ("tier", "seed"),
    [("medium", 9013), ("medium", 9017), ("medium", 9021), ("hard", 9037)],
    ids=["table in line with the grid", "two close hues", "tinted grid", "short pole"],
)
def test_decoys_lead_to_nothing_false(tier, seed):
    case = make_case(tier, seed)
    evidence = extract_evidence(case.image)
    assert "wrong" not in faults(case.truth, evidence.to_dict()).values()
    assert evidence.curve_count == 1


def test_a_small_graph_in_a_4k_screenshot_keeps_its_place():
    graph = draw_scene(JUMP, Look())
    alone, on_page = map(extract_evidence, (graph, on_a_page(graph, Look(), (3840, 2160))))
    assert faults(truth_of(JUMP, (1, 1)), on_page.to_dict()) == {}
    x, y = alone.calibration.to_pixel((0, 0))
    assert on_page.calibration.to_pixel((0, 0)) == pytest.approx((x + 144, y + 96), abs=0.5)


def test_an_unlabelled_grid_gives_markers_and_its_pitch_but_no_numbers():
    scene = make_scene("root", Random(0))
    image = draw_scene(scene, replace(Look(), labelled=False))
    evidence = extract_evidence(image)
    assert evidence.left_endpoint.to_dict() == {"x": None, "y": None, "marker": "closed"}
    assert "scale of the x axis is unknown" in evidence.notes[0]
    assert read_picture(image).x_ruler.grid_pitch == pytest.approx(44, abs=0.2)


@pytest.mark.parametrize("kind", OTHERS)
def test_other_pictures_are_refused_with_a_reason(kind):
    evidence = extract_evidence(draw_other(kind, Random(0)))
    assert evidence.to_block() == "INVALID_GRAPH"
    assert evidence.reason


@pytest.mark.parametrize("size", [(1, 1), (300, 200), (20_000, 60)])
def test_a_blank_of_any_shape_is_no_graph(size):
    assert not extract_evidence(Image.new("RGB", size)).is_graph


def test_progress_is_reported_and_can_cancel():
    shares = []

    def cancel_late(stage, done):
        shares.append(done)
        if done > 0.5:
            raise InterruptedError(stage)

    with pytest.raises(InterruptedError, match="Tracing"):
        read_picture(draw_scene(JUMP, Look()), cancel_late)
    assert shares == sorted(shares)
    assert shares[0] == 0


def test_without_the_extra_the_package_imports_and_measuring_names_the_cure():
    code = (
        "import sys; sys.modules.update(cv2=None, scipy=None, onnxruntime=None)\n"
        "import PIL.Image, algebench_widgets.graphs as graphs\n"
        "graphs.extract_evidence(PIL.Image.new('RGB', (99, 99)))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[graphs]"' in run.stderr.splitlines()[-1]


def test_a_label_of_the_other_axis_does_not_set_the_step():
    # The x axis's "−5" stands just where y = −5 would be labelled.
    scale = extract_evidence(make_case("hard", 20007).image).scale
    assert (scale.x_tick, scale.y_tick) == (5, 10)


@pytest.mark.parametrize(
    ("tier", "seed"),
    [
        pytest.param("easy", 60024, id="cut off at the last tick of bare axes"),
        pytest.param("hard", 60090, id="small blurred arrowheads"),
        pytest.param("hard", 60086, id="ticks on a panel with no frame"),
        pytest.param("hard", 60109, id="a hole beside a label"),
        pytest.param("medium", 60112, id="a black arrow beside a label"),
        pytest.param("medium", 60130, id="a step along a dashed grid line"),
        pytest.param("hard", 60041, id="a label that looks like a measuring line"),
        pytest.param("hard", 60033, id="a pole between two branches that rise"),
        pytest.param("hard", 61001, id="a dashed line between short branches"),
        pytest.param("hard", 91036, id="a pale colour in patches"),
        pytest.param("hard", 91085, id="a hole at the tip of a V"),
        pytest.param("medium", 91155, id="black dots over labels"),
        pytest.param("medium", 91241, id="a barb along the asymptote"),
        pytest.param("medium", 91359, id="steps along a tinted grid"),
        pytest.param("medium", 92008, id="an axis's arrowhead above a hole"),
        pytest.param("hard", 92176, id="an asymptote cut in two by a label"),
        pytest.param("hard", 92351, id="an asymptote blurred into two colours"),
        pytest.param("hard", 100170, id="a speck of noise in a filled dot"),
    ],
)
def test_awkward_pictures_are_read_with_confidence(tier, seed):
    case = make_case(tier, seed)
    evidence = extract_evidence(case.image)
    assert faults(case.truth, evidence.to_dict()) == {}
    assert evidence.confidence >= 0.8


@pytest.mark.parametrize(
    ("tier", "seed"),
    [
        pytest.param("hard", 91004, id="a blurred corner on a tick"),
        pytest.param("hard", 91287, id="a faded dot on an axis"),
        pytest.param("medium", 91361, id="a label that touches the curve"),
        pytest.param("hard", 91071, id="a dot at the origin"),
        pytest.param("hard", 91028, id="colour that bleeds along the frame"),
        pytest.param("hard", 92231, id="a black curve that meets the frame"),
        pytest.param("hard", 92333, id="a grey curve that runs into an axis's arrowhead"),
        pytest.param("hard", 92004, id="every other label lost in the grid"),
        pytest.param("hard", 100021, id="blurred black dots on a blue curve"),
        pytest.param("hard", 100348, id="two shallow arrows either side of a pole"),
    ],
)
def test_misleading_pictures_are_read_rightly_or_doubted(tier, seed):
    case = make_case(tier, seed)
    evidence = extract_evidence(case.image)
    assert faults(case.truth, evidence.to_dict()) == {} or evidence.confidence < 0.8


def test_a_corner_between_axis_tick_and_curve_is_not_surely_a_hole():
    evidence = extract_evidence(make_case("hard", 61044).image)
    assert len(evidence.discontinuities) == 1 or evidence.confidence < 0.8


def test_a_curve_that_stops_short_of_the_last_tick_of_bare_axes_may_end_there():
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: x / 2, -2, 4.75, "closed", "plain")
    assert extract_evidence(draw_scene(scene, Look(grid="none"))).confidence < 0.8
