"""Through the real DSPy client, against a scripted server on loopback."""

import base64
import io
import json
from threading import Event

import pytest
from PIL import Image

from algebench_widgets.graphs import AxisScale, Calibration, load_image
from algebench_widgets.graphs.picture import Picture
from algebench_widgets.graphs.study import Study
from algebench_widgets.llm.model import LanguageModel, ModelError
from algebench_widgets.llm.settings import find_settings
from algebench_widgets.llm.vision import ask_for_reading, solve
from algebench_widgets.llm.vision.key_points import consensus, snapped
from algebench_widgets.llm.vision.solve import split_reply
from tests.graphs.sketches import PARABOLA, block, picture
from tests.llm.scripted_server import Failure, Reply

LIGHT = Picture.of(load_image(picture(PARABOLA)))
DARK = Picture.of(load_image(picture(PARABOLA, "#111")))
YES = json.dumps({"verdict": "YES", "reason": "Axes and a curve."})
NO = json.dumps({"verdict": "NO", "reason": "It is a cat."})


@pytest.fixture
def client(server):
    return LanguageModel(find_settings("openai/scripted"))


def read(client, picture=LIGHT, calibration=PARABOLA.calibration, ask_if_graph=False):
    return ask_for_reading(client, picture, calibration, Event(), ask_if_graph=ask_if_graph)


def test_auto_asks_for_a_strict_verdict_and_then_extracts(server, client):
    server.script(YES, block(PARABOLA))
    assert read(client, ask_if_graph=True).block == block(PARABOLA)
    verdict, extraction = server.requests
    assert (verdict.path, verdict.body["model"]) == ("/v1/chat/completions", "scripted")
    assert verdict.body["response_format"]["json_schema"]["strict"] is True
    assert "Observe only" in extraction.text
    assert "dark background" not in extraction.text
    assert "x=-1" not in extraction.text  # a witness is not shown the measurements


def test_no_stops_before_extraction(server, client):
    server.script(NO)
    said = read(client, ask_if_graph=True)
    assert (said.block, said.reason, len(server.requests)) == ("INVALID_GRAPH", "It is a cat.", 1)


def test_a_loose_verdict_is_not_taken_for_one(server, client):
    server.script("No, well, yes.", block(PARABOLA))
    assert "no clear YES or NO" in read(client, ask_if_graph=True).warnings[0]


def test_a_malformed_block_never_becomes_testimony(server, client):
    server.script(block(PARABOLA).replace("SCALE", "scale"))
    with pytest.raises(ModelError, match="malformed"):
        read(client)


def test_a_dark_picture_gets_guidance_and_a_second_pass(server, client):
    first = block(PARABOLA, key_points="(x=1.4, y=-3.6); (x=3.18, y=0.3)")
    server.script(first, "POINT: (1.1, -4.1); (0.9, -3.95); (1.5, -3)\nPOINT: (nan, 1)")
    assert read(client, DARK).claims.key_points == ((1, -4), (3, 0.3))
    assert "dark background" in server.requests[0].text


@pytest.mark.parametrize("second", ["NONE", "I cannot tell.", Failure(400)])
def test_a_useless_second_pass_leaves_the_first(server, client, second):
    server.script(block(PARABOLA, key_points="(x=1, y=-4)"), second)
    assert read(client, DARK).claims.key_points == ((1, -4),)


def test_a_change_that_would_break_the_block_is_not_kept(server, client):
    huge = "(1.7e308, 1); (1.6e308, 2)"  # their median overflows
    server.script(block(PARABOLA, key_points="(x=1, y=-4)"), f"POINT: {huge}")
    assert read(client, DARK).claims.key_points == ((1, -4),)


def test_snapping_never_overrides_a_finer_grid(server, client):
    server.script(block(PARABOLA, key_points="(x=1.1, y=-3.9)"))
    fine = Calibration(AxisScale(0, 0.01, 1, grid=0.1), PARABOLA.calibration.y)
    assert read(client, calibration=fine).claims.key_points == ((1.1, -4),)


def test_the_two_reaches_and_the_median():
    assert snapped((2.2, 2.21), 0.20, (1, None)) == (2, 2.21)
    assert snapped((3.14, 1), 0.20, (1.57, 1)) == (3.14, 1)
    assert consensus([(2.15, 0), (1.85, 0), (2.6, 0)], (1, 1)) == (2, 0)
    assert consensus([(2.16, 0.5), (2.3, 0.7), (2.6, 0.6)], (1, 1)) == (2.3, 0.6)


@pytest.mark.parametrize(("size", "sent"), [((4000, 1000), (1600, 400)), ((192, 96), (768, 384))])
def test_pictures_are_normalised_in_size(server, client, size, sent):
    server.script("INVALID_GRAPH")
    read(client, Picture.of(Image.new("RGB", size, "white")))
    data = base64.b64decode(server.requests[0].images[0].partition(",")[2])
    assert Image.open(io.BytesIO(data)).size == sent


def test_a_part_of_a_reading_is_not_used(server, client):
    server.script(Reply(block(PARABOLA), finish_reason="length"))
    with pytest.raises(ModelError, match="cut short"):
        read(client)


def test_a_server_that_refuses_the_schema_still_gives_a_verdict(server, client):
    server.script(Failure(400, "json_schema is not supported"), NO)
    assert read(client, ask_if_graph=True).reason == "It is a cat."
    assert server.requests[1].body["temperature"] == 0


@pytest.mark.parametrize("name", ["openai/gpt-5.2", "ft:gpt-4o:school::1"])
def test_openai_is_told_not_to_keep_a_picture(server, monkeypatch, name):
    server.stand_in_for(monkeypatch, "OPENAI")
    server.script(NO)
    read(LanguageModel(find_settings(name)), ask_if_graph=True)
    [request] = server.requests
    assert (request.body["store"], len(request.images)) == (False, 1)
    assert request.body["text"]["format"]["strict"] is True


@pytest.mark.parametrize("key", ["x", "none"])
def test_a_placeholder_key_does_not_blank_the_reading(server, monkeypatch, key):
    monkeypatch.setenv("ALGEBENCH_API_KEY", key)
    server.script(block(PARABOLA))
    assert read(LanguageModel(find_settings("m"))).block == block(PARABOLA)


def test_a_question_goes_after_the_evidence_and_its_answer_is_checked(server, client):
    server.script("**Work:**\n- The vertex is at (2, -6).\n\n**Final Answer:** $y = (x-2)^2 - 6$")
    answer = solve(client, Event(), "What is its equation?", study=Study(LIGHT, PARABOLA))
    text = server.requests[0].text
    assert "read its scale, its ends, its arrows" in text
    assert text.index("LEFT_ENDPOINT") < text.index("its equation")
    assert (answer.work, answer.final) == ("1. The vertex is at (2, -6).", "$y = (x-2)^2 - 6$")
    assert answer.model == "openai/scripted"
    assert "not on the drawn curve" in answer.warnings[0]


@pytest.mark.parametrize(
    ("reply", "work", "final"),
    [
        ("WORK:\n1. a\n2. b\nFINAL ANSWER: c", ["a", "b"], "c"),
        ("<think>hm</think>## Work\nStep 1: a\n## Final answer\n\nc", ["a"], "c"),
        ("WORK: -2 is it. Final answer: -2", ["-2 is it."], "-2"),
        ("It is 4.", ["It is 4."], ""),
    ],
)
def test_replies_are_normalised(reply, work, final):
    assert split_reply(reply) == (work, final)
