import json
from threading import Event

import pytest

from algebench_widgets import GraphEvidence
from algebench_widgets.llm import client
from algebench_widgets.widgets.graph import state
from tests.graphs.sketches import PARABOLA, SEGMENT, UNLABELLED, block, measure_as, picture
from tests.llm.scripted_server import DUMMY_KEY, Failure, Hang, Reply, ScriptedServer

YES = json.dumps({"verdict": "YES", "reason": "Axes and a curve."})
WORKED = "WORK:\n1. It is not symmetric about x = 0.\nFINAL ANSWER: No"


@pytest.fixture
def server(monkeypatch):
    with ScriptedServer() as server:
        server.configure(monkeypatch)
        yield server


@pytest.fixture
def image(monkeypatch):
    return measure_as(monkeypatch, PARABOLA)


def settled(graph):
    assert graph.wait(60)
    return graph


def test_the_text_model_alone_sends_no_picture(server, image, monkeypatch):
    monkeypatch.setenv("ALGEBENCH_MODEL", "openai/words")
    graph = settled(GraphEvidence(image))
    assert graph.ask("Is it even?").outcome == "unsupported"
    assert graph.ask(image=image).outcome == "unsupported"
    assert server.requests == []


@pytest.mark.parametrize(
    ("mode", "script", "status"),
    [
        ("auto", [YES, block(PARABOLA)], "confirmed"),
        ("on", [block(PARABOLA)], "confirmed"),
        ("off", [], "measured"),
    ],
)
def test_each_mode(server, image, monkeypatch, mode, script, status):
    monkeypatch.setenv("ALGEBENCH_VISION_MODEL", "eyes")
    server.script(*script, WORKED)
    graph = settled(GraphEvidence(image, mode=mode))
    assert graph.findings["x_intercept"].status == status
    assert graph.ask("range").model is None
    assert len(server.requests) == len(script)
    assert graph.ask("Is it even?").final == "No"
    assert ("LEFT_ENDPOINT" in server.requests[-1].text) == (mode != "off")
    assert len(server.requests[-1].images) == 1


def test_the_constructor_does_not_wait_for_the_model(server, image):
    server.script(Reply(block(PARABOLA), gate := Event()))
    graph = GraphEvidence(image, model="eyes", mode="on")
    assert graph.ask("range").final == "[-4, ∞)"
    assert not graph.wait(0.05)
    gate.set()
    assert settled(graph).findings["x_tick"].status == "confirmed"


def test_a_question_waits_for_a_scale_that_the_model_may_supply(server, monkeypatch):
    server.script(block(SEGMENT))
    graph = GraphEvidence(measure_as(monkeypatch, UNLABELLED), model="eyes", mode="on")
    assert graph.ask("domain").final == "(-3, 1]"


@pytest.mark.parametrize("step", ["A fine parabola!", Failure(401, f"No such key: {DUMMY_KEY}")])
def test_a_failure_is_a_warning_and_the_measurements_stand(server, image, tmp_path, step):
    server.default = step
    graph = settled(GraphEvidence(image, model="eyes", mode="on"))
    assert "The measurements stand" in graph._status.model_problem
    assert "The measurements stand" in graph._summary()
    assert graph.findings["x_intercept"].status == "measured"
    assert graph.ask("Is it even?").warnings
    kept = graph.save(tmp_path / "g.json").read_text() + json.dumps(graph._exported_traits())
    assert DUMMY_KEY not in kept


def test_an_unreachable_model_is_a_warning(image, monkeypatch):
    with ScriptedServer() as gone:
        gone.configure(monkeypatch)
    monkeypatch.setattr(client, "RETRIES", 0)
    graph = settled(GraphEvidence(image, model="eyes"))
    assert "could not be reached" in graph._status.model_problem
    assert graph.evidence.intercepts.x == (-1, 3)


def test_switching_model_drops_the_call_in_flight(server, image):
    server.script(hang := Hang(), block(PARABOLA))
    graph = GraphEvidence(image, model="slow", mode="on")
    assert hang.arrived.wait(60)
    graph.model = "quick"
    assert hang.dropped.wait(60)
    assert settled(graph)._view.witness == "quick"


@pytest.mark.parametrize(
    "stop",
    [
        lambda graph: graph._cancel("witness"),
        lambda graph: setattr(graph, "model", None),
        lambda graph: graph.close(),
    ],
)
def test_cancelling_drops_the_call_in_flight(server, image, stop):
    server.script(hang := Hang())
    graph = GraphEvidence(image, model="slow")
    assert hang.arrived.wait(60)
    stop(graph)
    assert hang.dropped.wait(60)
    assert settled(graph)._status.model_problem is None


def test_a_pinned_reference_is_read_once_and_survives_a_change_of_model(server, image, tmp_path):
    server.script(block(PARABOLA), WORKED, WORKED)
    graph = GraphEvidence(model="first", mode="on")
    graph.pin(image, text="Answer in one word.")
    settled(graph).model = "second"
    assert graph.ask(image=picture(SEGMENT)).model == "second"
    assert graph.findings["x_tick"].status == "confirmed"
    assert len(server.requests) == 2
    assert len(server.requests[1].images) == 2
    assert "Answer in one word." in server.requests[1].text

    loaded = settled(GraphEvidence.load(graph.save(tmp_path / "g.json"), model="third"))
    assert (len(server.requests), loaded.findings) == (2, graph.findings)


def test_a_text_alone_can_be_the_reference(server):
    server.script("FINAL ANSWER: [0, 4]")
    graph = GraphEvidence(model="eyes")
    graph.pin(text="f(x) = x² on [0, 2]")
    assert graph.ask("What is the range?").final == "[0, 4]"
    assert server.requests[0].images == []


def test_a_models_answer_is_marked_stale_by_a_correction(server, image):
    server.script(WORKED)
    graph = GraphEvidence(image, model="eyes", mode="off")
    graph.ask("Is it even?")
    graph.correct(x_tick=2)
    assert "has changed" in graph.answers[-1].warnings[0]


def test_so_is_an_answer_that_was_being_written_during_the_correction(server, image, monkeypatch):
    server.script(WORKED)
    graph, solve = GraphEvidence(image, model="eyes", mode="off"), state.solve

    def solve_during_a_correction(*arguments, **keywords):
        graph.correct(x_tick=2)
        return solve(*arguments, **keywords)

    monkeypatch.setattr(state, "solve", solve_during_a_correction)
    assert "has changed" in "".join(graph.ask("Is it even?").warnings)


def test_a_scale_that_arrives_just_after_the_answer_still_counts(server, monkeypatch):
    server.script(Reply(block(SEGMENT), gate := Event()))
    graph = GraphEvidence(measure_as(monkeypatch, UNLABELLED), model="eyes", mode="on")
    ask = graph._state.ask

    def ask_then_hear_the_model(*arguments):
        answer = ask(*arguments)
        gate.set()
        settled(graph)
        return answer

    monkeypatch.setattr(graph._state, "ask", ask_then_hear_the_model)
    assert graph.ask("domain").final == "(-3, 1]"
