import gc
import json
import weakref
from pathlib import Path
from threading import Event, Thread

import numpy as np
import pytest
from PIL import Image

from algebench_widgets import GraphEvidence, InputError
from algebench_widgets.graphs import load_image
from algebench_widgets.widgets.graph import page as graph_page
from algebench_widgets.widgets.graph import state as graph_state
from tests.graphs.generator import Look, Scene, draw_scene
from tests.graphs.sketches import (
    HYPERBOLA,
    JUMP,
    PARABOLA,
    SEGMENT,
    UNLABELLED,
    measure_as,
    picture,
    pixel,
)

FIXTURE = Path(__file__).parents[1] / "fixtures" / "graph-v1.json"


@pytest.fixture
def graph_of(monkeypatch):
    return lambda read: GraphEvidence(measure_as(monkeypatch, read))


def test_from_a_real_picture_to_an_answer_and_a_lesson():
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: (x + 1) ** 2 - 3, -3, 1, "open", "closed")
    graph = GraphEvidence(draw_scene(scene, Look()))
    assert graph.ask("What is the domain?").final == "(-3, 1]"
    assert graph.ask("What is the range?").final == "[-3, 1]"
    (minimum,) = graph.analyze().report.to_dict()["features"]["extrema"]["points"]
    assert (minimum["location"]["approx"], minimum["value"]["approx"]) == (-1, -3)


def test_a_fit_is_not_shown_beside_evidence_that_changed_meanwhile(graph_of, monkeypatch):
    graph, fit_curve = graph_of(PARABOLA), graph_page.fit_curve
    correction = Thread(target=graph.correct, kwargs={"y_tick": 2})

    def fit_during_a_correction(state):
        correction.start()
        correction.join(0.5)  # it may be made to wait
        return fit_curve(state)

    monkeypatch.setattr(graph_page, "fit_curve", fit_during_a_correction)
    graph.fit()
    correction.join()
    assert graph._fit is None


def test_an_empty_widget_says_so():
    graph = GraphEvidence()
    assert graph.evidence is None
    assert "no picture" in graph.ask("domain").work
    with pytest.raises(InputError, match="no picture"):
        graph.to_numpy()


def test_a_refused_picture_leaves_the_last_result(graph_of):
    graph = graph_of(SEGMENT)
    before = graph.evidence
    with pytest.raises(InputError, match="not a picture"):
        graph.read(b"%PDF-1.7")
    assert graph.evidence is before


def test_undo_brings_back_a_replaced_picture_with_its_corrections(graph_of, monkeypatch):
    graph = graph_of(SEGMENT)
    graph.correct_point((-3, -2), marker="closed")
    graph.ask("domain")
    graph.read(measure_as(monkeypatch, PARABOLA))
    graph.undo()
    assert graph.evidence.left_endpoint.marker == "closed"
    assert graph.answers[-1].final == "[-3, 1]"
    graph.undo()
    assert graph.answers[-1].final == "(-3, 1]"


def test_a_new_picture_cancels_the_one_being_measured(monkeypatch):
    started, released, stopped = Event(), Event(), Event()

    def read_picture(image, progress):
        if image.width == 1:
            started.set()
            released.wait(30)
            try:
                progress("tracing", 0.5)
            finally:
                stopped.set()
        return PARABOLA if image.width == 1 else SEGMENT

    monkeypatch.setattr(graph_state, "read_picture", read_picture)
    graph = GraphEvidence()
    graph._state.measure(Image.new("RGB", (1, 1)), in_background=True)
    assert started.wait(30)
    graph.read(load_image(picture(SEGMENT)))
    released.set()
    assert stopped.wait(30)
    assert graph.ask("domain").final == "(-3, 1]"


def test_an_observer_can_ask_about_each_pasted_picture(monkeypatch):
    graph, domains = GraphEvidence(), []
    graph.observe(lambda _: domains.append(graph.ask("domain").final), "evidence")
    graph._upload([measure_as(monkeypatch, SEGMENT)])
    assert graph.wait(30)
    assert domains == ["(-3, 1]"]


def test_a_closed_widget_is_freed(graph_of):
    graph = graph_of(SEGMENT)
    graph.close()
    reference = weakref.ref(graph)
    del graph
    gc.collect()
    assert reference() is None


def test_evidence_and_answers_follow_a_correction_and_its_undoing(graph_of):
    graph, seen = graph_of(SEGMENT), []
    graph.observe(lambda change: seen.append(change.new.left_endpoint.marker), "evidence")
    graph.ask("domain")
    graph.correct_point((-3, -2), marker="closed", to=(-4, -3))
    assert graph.answers[-1].final == "[-4, 1]"
    assert graph.findings["left_endpoint"].status == "corrected"
    graph.undo()
    assert graph.answers[-1].final == "(-3, 1]"
    assert seen == ["closed", "open"]


@pytest.mark.parametrize(
    ("correction", "domain"),
    [
        ({"square": 1}, "(-3, 1]"),
        ({"x_tick": "pi/2", "y_tick": np.float32(2)}, "(-3π/2, π/2]"),
        ({"known_points": [(pixel(0, 0), (0, 0)), (pixel(2, 2), (10, 10))]}, "(-15, 5]"),
    ],
)
def test_three_ways_to_give_a_scale(graph_of, correction, domain):
    graph = graph_of(UNLABELLED)
    assert graph.ask("domain").final == "unclear"
    graph.correct(**correction)
    assert graph.ask("domain").final == domain


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda graph: graph.correct(x_tick=2, y_tick="two"), "'two' is not a number"),
        (lambda graph: graph.correct(x_tick=2, y_tick=-1), "positive"),
        (lambda graph: graph.correct(known_points=[(1, 2)]), "two known points"),
        (lambda graph: graph.correct(curve="red"), "no curve 'red'"),
        (lambda graph: graph.correct_point((5, 5), marker="open"), "no end near"),
        (lambda graph: graph.correct_point((1, 2), marker="opne"), "Did you mean 'open'"),
        (lambda graph: graph.correct_point((1, 2)), "to="),
        (lambda graph: graph.undo(), "no correction"),
        (lambda graph: graph.ask(3), "must be text"),
        (lambda graph: graph.ask(" "), "Ask a question"),
        (lambda graph: graph.ask("x" * 5000), "longer than"),
        (lambda graph: graph.pin(text=3), "must be text"),
        (lambda graph: setattr(graph, "mode", "of"), "Did you mean 'off'"),
        (lambda graph: setattr(graph, "model", 3), "must be a name"),
        (lambda graph: GraphEvidence(imgae=1), "Did you mean 'image'"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(graph_of, call, cause):
    graph = graph_of(SEGMENT)
    before = graph.evidence
    with pytest.raises(InputError, match=cause):
        call(graph)
    assert graph.evidence == before


def test_the_trace_as_an_array_a_table_and_a_figure(graph_of, tmp_path):
    graph = graph_of(HYPERBOLA)
    table = np.loadtxt(graph.to_csv(tmp_path / "trace.csv"), delimiter=",", skiprows=1)
    assert table[:, :2] == pytest.approx(graph.to_numpy(), abs=1e-5)
    assert set(table[:, 2]) == {1, 2}
    figure = graph.to_figure()
    assert (len(figure.data), len(figure.layout.shapes)) == (2, 2)


def test_a_host_without_widgets_gets_a_picture_and_a_summary(graph_of):
    bundle, _ = graph_of(JUMP)._repr_mimebundle_()
    assert "Holes and jumps: jump at x = -1" in bundle["text/plain"]
    assert bundle["image/png"].startswith("iVBOR")


def test_saving_and_loading_keeps_everything(graph_of, tmp_path, monkeypatch):
    graph = graph_of(JUMP)
    graph.correct_point((5, 0), marker="open")
    graph.ask("domain")
    graph.pin(text="Use interval notation.")
    monkeypatch.delattr(graph_state, "read_picture")
    loaded = GraphEvidence.load(graph.save(tmp_path / "graph.json"))
    assert loaded._exported_traits() == graph._exported_traits()
    loaded.undo()
    assert loaded.ask("domain").final == "[-5, 5]"


def test_a_file_of_the_first_version_still_loads():
    graph = GraphEvidence.load(FIXTURE)
    assert graph.ask("domain").final == "[-3, 1]"
    assert graph.findings["left_endpoint"].status == "corrected"
    assert graph.findings["right_endpoint"].status == "confirmed"


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: content["picture"].update(webp="AAAA"),
        lambda content: content["reading"]["calibration"]["x"].update(per_pixel=0),
        lambda content: content["reading"]["curves"][0]["strokes"][0].update(points=[]),
        lambda content: content["reading"].update(size=[0, 0]),
        lambda content: content["testimony"].update(block="GRAPH_EVIDENCE:"),
        lambda content: content["corrections"].append([{"type": "pick-curve", "index": 9}]),
        lambda content: content["corrections"].append([{"type": "run-code"}]),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage):
    saved = json.loads(FIXTURE.read_text(encoding="utf-8"))
    damage(saved["content"])
    (path := tmp_path / "graph.json").write_text(json.dumps(saved))
    with pytest.raises(InputError, match="damaged"):
        GraphEvidence.load(path)
