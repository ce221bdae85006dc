"""The one client, against the ways in which real servers differ and fail."""

import ssl
import subprocess
import time
from threading import Event

import dspy
import pytest

from algebench_widgets.llm import client
from algebench_widgets.llm.model import ModelError, find_model
from algebench_widgets.llm.prompt import Prompt
from tests.llm.scripted_server import DUMMY_KEY, Failure, Raw, Reply, ScriptedServer

STRICT = Prompt("Be brief.", {"message": "Hello"}, reasoning=False)
OPTIONAL = {"reasoning_effort", "temperature", "max_tokens"}


def send(model="scripted", on_text=None):
    return find_model(model).complete(STRICT, Event(), on_text)


def problem(model="scripted"):
    with pytest.raises(ModelError) as caught:
        send(model)
    assert caught.value.__context__ is None
    return str(caught.value)


@pytest.mark.parametrize(
    ("status", "message", "dropped"),
    [
        (400, "Unsupported value: 'none' is not supported with the 'x' model.", "reasoning_effort"),
        (400, "1 validation error\nreasoning_effort\n Input should be 'low'", "reasoning_effort"),
        (400, "Unsupported value: 'temperature' does not support 0.2", "temperature"),
        (400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", "max_tokens"),
        (400, "This model's maximum context length is 8192 tokens.", "max_tokens"),
        (402, "This request requires more credits, or fewer max_tokens.", "max_tokens"),
        (422, "", " ".join(sorted(OPTIONAL))),
    ],
)
def test_a_refused_setting_is_dropped_and_stays_dropped(server, status, message, dropped):
    server.script(Failure(status, message), "Hi", "Again")
    model = find_model("scripted")
    assert [model.complete(STRICT, Event()).text for _ in range(2)] == ["Hi", "Again"]
    missing = [OPTIONAL - request.body.keys() for request in server.requests]
    assert missing == [set(), set(dropped.split()), set(dropped.split())]


def test_a_request_that_is_bad_anyway_teaches_nothing(server):
    server.script(*[Failure(400, "No pictures here.")] * 2, "Hi")
    model = find_model("scripted")
    with pytest.raises(ModelError, match="400: No pictures here"):
        model.complete(STRICT, Event())
    model.complete(STRICT, Event())
    assert server.requests[2].body == server.requests[0].body


@pytest.mark.parametrize("name", ["openai/gpt-5-mini", "gpt-5-mini"])
def test_openai_is_told_not_to_store_whatever_else_it_refuses(server, monkeypatch, name):
    server.stand_in_for(monkeypatch, "OPENAI")
    server.script(Failure(400, "Unsupported value.", param="reasoning.effort"), "Hi")
    assert send(name).text == "Hi"
    assert ["reasoning" in request.body for request in server.requests] == [True, False]
    assert [request.body["store"] for request in server.requests] == [False, False]


def test_store_is_kept_from_other_servers_and_is_the_users_to_set(server):
    server.default = "Hi"
    own = {"api_base": server.url, "api_key": DUMMY_KEY}
    send()
    send(dspy.LM("openai/own", model_type="chat", **own))
    send(dspy.LM("openai/own", **own))
    send(dspy.LM("openai/own", store=True, **own))
    assert [request.body.get("store") for request in server.requests] == [None, None, False, True]


@pytest.mark.parametrize(
    "refusal",
    [Failure(404, "The model `gpt-oss-120b` does not exist"), Failure(400, "not a valid model ID")],
)
def test_a_prefix_is_put_back_for_a_server_that_needs_it(server, refusal):
    server.script(refusal, "Hi", "Again")
    model = find_model("openai/gpt-oss-120b")
    assert [model.complete(STRICT, Event()).text for _ in range(2)] == ["Hi", "Again"]
    names = [request.body["model"] for request in server.requests]
    assert names == ["gpt-oss-120b", "openai/gpt-oss-120b", "openai/gpt-oss-120b"]


@pytest.mark.parametrize("by_prefix", [False, True])
def test_ollama_gets_a_limit_that_it_reads_and_a_temperature(server, monkeypatch, by_prefix):
    if by_prefix:
        server.stand_in_for(monkeypatch, "OLLAMA_CHAT")
    server.script("Hi")
    send("ollama_chat/llama3.2:3b")
    body = server.requests[0].body
    assert (body["model"], body["max_tokens"], body["temperature"]) == ("llama3.2:3b", 16_000, 0.2)


def test_a_passing_fault_is_retried_with_the_same_request(server):
    server.script(Failure(429), Failure(503, headers={}), "Hi")
    assert send().text == "Hi"
    assert [request.body for request in server.requests] == [server.requests[0].body] * 3


@pytest.mark.parametrize(
    ("step", "message", "calls"),
    [
        ("  ", "The reply was empty.", 1),
        (Reply("", finish_reason="length"), "spent all its tokens on thinking", 1),
        (Reply("<think>Let me see", finish_reason="length"), "spent all its tokens", 1),
        (Reply("", refusal="I cannot help."), "declined to answer. I cannot help.", 1),
        (Reply("", finish_reason="content_filter"), "declined to answer.", 1),
        (Raw("{"), "could not be read", 1),
        (Failure(401, f"Bad key {DUMMY_KEY}"), "refused the key (401): Bad key [key]", 1),
        (Failure(404, "No such model"), "404: No such model", 1),
        (Failure(500), "The server answered 500", 1 + client.RETRIES),
    ],
)
def test_a_failure_is_named(server, step, message, calls):
    server.default = step
    assert message in problem()
    assert len(server.requests) == calls


@pytest.mark.parametrize("uses_own_lm", [False, True])
def test_a_wait_past_the_deadline_is_reported_and_not_waited_for(server, uses_own_lm):
    server.default = Failure(429, "Daily limit.", {"retry-after": "3600"})
    lm = dspy.LM("openai/own", model_type="chat", api_base=server.url, api_key=DUMMY_KEY)
    started = time.monotonic()
    assert "wait of 3600 s (429): Daily limit." in problem(lm if uses_own_lm else "scripted")
    assert time.monotonic() - started < 90


def test_a_missing_key_is_named(server, monkeypatch):
    monkeypatch.delenv("ALGEBENCH_API_KEY")
    server.script(Failure(401, "Invalid key: no-key"))
    assert problem() == "The server wants a key (401). Set ALGEBENCH_API_KEY."
    server.stand_in_for(monkeypatch, "OPENAI", key="")
    assert problem("openai/gpt-5.2") == "No key was found. Set OPENAI_API_KEY."
    assert len(server.requests) == 1


def test_an_untrusted_certificate_is_named_and_the_advice_works(monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext"
    names = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*make.split(), *names], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    monkeypatch.setattr(client, "RETRIES", 0)
    with ScriptedServer("Hi", tls=tls) as server:
        server.configure(monkeypatch)
        assert "certificate is not trusted (self" in problem()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert send().text == "Hi"


@pytest.mark.parametrize("ending", ["stop", "length", "content_filter", None])
def test_a_stream_is_whole_only_if_the_server_says_so(server, ending):
    server.script(Reply("It rises and then", finish_reason=ending))
    assert send(on_text=lambda text: None).cut_short == (ending != "stop")
