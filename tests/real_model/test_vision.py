"""One picture to a real, small vision model. It reads badly, and must do no harm by it."""

from algebench_widgets import GraphEvidence, extract_evidence
from algebench_widgets.llm import client, model
from tests.graphs.generator import Look, Scene, draw_scene

PATIENCE = 900  # seconds; a CPU takes half a minute to look at one picture


def test_a_real_model_cannot_spoil_the_measurements(vision_model, monkeypatch):
    vision_model.configure(monkeypatch)
    monkeypatch.setattr(model, "DEADLINE_SECONDS", PATIENCE)
    monkeypatch.setattr(client, "MAX_TOKENS", 300)
    scene = Scene((-5, 5, -5, 5))
    scene.draw(lambda x: (x + 1) ** 2 - 3, -3, 1, "open", "closed")
    image = draw_scene(scene, Look())

    graph = GraphEvidence(image, model=vision_model.name, mode="on")
    assert graph.wait(PATIENCE)
    print(graph._summary())

    problem = graph._status.model_problem
    if problem:  # the picture must have reached the model, whatever it made of it
        assert "malformed" in problem or "cut short" in problem
    else:
        assert graph._view.witness == vision_model.name
    assert graph.evidence == extract_evidence(image)
    assert graph.ask("What is the domain?").final == "(-3, 1]"
