"""Whole pictures from the seeded generator, against their exact truth."""

import subprocess
import sys
from dataclasses import replace
from random import Random
from types import SimpleNamespace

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


def test_an_intel_mac_with_no_onnxruntime_is_told_which_python_has_one(monkeypatch):
    monkeypatch.setitem(sys.modules, "algebench_widgets.graphs.measure", None)
    monkeypatch.setattr("platform.machine", lambda: "x86_64")
    mac = SimpleNamespace(platform="darwin", version_info=(3, 14, 0))
    monkeypatch.setattr("algebench_widgets.graphs.extract.sys", mac)
    with pytest.raises(ImportError, match=r"under Python 3\.13"):
        extract_evidence(Image.new("RGB", (99, 99)))


def test_a_curve_that_stops_short_of_the_last_tick_of_bare_axes_may_end_there():
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: x / 2, -2, 4.75, "closed", "plain")
    assert extract_evidence(draw_scene(scene, Look(grid="none"))).confidence < 0.8
