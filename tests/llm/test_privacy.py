"""Nothing is sent unasked, no key goes astray, and DSPy's global state is left as it was."""

import json
import os
import subprocess
import sys

import dspy
import pytest

from algebench_widgets.llm import model
from tests.llm.lessons import ball, settled
from tests.llm.replies import GOOD
from tests.llm.scripted_server import DUMMY_KEY, Failure

OTHER_KEY = "sk-another-providers-dummy"
OWN_KEY = "dummy-key-in-the-lm"


def run(code, **environment):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def own_lm(server, **options):
    settings = {"model_type": "chat", "api_base": server.url, "api_key": OWN_KEY}
    return dspy.LM("openai/own", **settings, **options)


def test_with_no_model_named_nothing_is_sent_or_imported(server):
    code = """
import sys
from algebench_widgets import FunctionAnalysis
fa = FunctionAnalysis("x^3 - 3x", timeout=30)
assert fa.wait() and fa.more_questions(1) and fa.ask("Why?").source == "analysis"
assert "dspy" not in sys.modules
"""
    run(code, OPENAI_API_KEY=OTHER_KEY, OPENAI_BASE_URL=server.url)
    assert server.requests == []


def test_a_first_call_connects_to_the_server_alone_and_leaves_nothing_behind(server, tmp_path):
    server.script(GOOD)
    code = f"""
import os, sys
strays = []
def watch(event, arguments):
    host = {{"socket.getaddrinfo": arguments[:1], "urllib.Request": arguments[:1]}}.get(event)
    if host and host[0] != "127.0.0.1":
        strays.append(host)
        raise OSError("Only the scripted server may be reached.")
sys.addaudithook(watch)
from algebench_widgets import FunctionAnalysis
fa = FunctionAnalysis("h(t) = v_0 t - g t^2/2", timeout=30)
assert fa.wait() and fa.lesson.source == "model", fa._owner.author.status
assert not strays and "LITELLM_LOCAL_MODEL_COST_MAP" not in os.environ
assert not os.path.exists({str(tmp_path / ".dspy_cache")!r})
"""
    run(code, ALGEBENCH_MODEL="scripted", HOME=str(tmp_path))


def test_an_empty_name_turns_off_the_environments_model(server, monkeypatch):
    monkeypatch.setenv("ALGEBENCH_MODEL", "scripted")
    assert settled(ball(model="")).ask("Why?").source == "analysis"
    assert server.requests == []


@pytest.mark.parametrize("name", ["openai/gpt-5.2", "anthropic/claude", "llama3.2:3b"])
@pytest.mark.parametrize("key", [DUMMY_KEY, ""])
def test_our_own_server_gets_our_key_and_no_other(server, monkeypatch, name, key):
    for variable in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "OPENAI_ORG_ID"):
        monkeypatch.setenv(variable, OTHER_KEY)
    monkeypatch.setenv("ALGEBENCH_API_KEY", key)
    server.script(GOOD)
    assert settled(ball(model=name)).lesson.source == "model"
    [request] = server.requests
    assert request.body["model"] == name.removeprefix("openai/")
    assert request.headers["authorization"] == f"Bearer {key or 'no-key'}"
    assert OTHER_KEY not in repr(request)


def test_a_hosted_provider_gets_its_usual_key(server, monkeypatch):
    server.stand_in_for(monkeypatch, "OPENAI", OTHER_KEY)
    server.script(GOOD)
    assert settled(ball(model="openai/gpt-5.2")).lesson.source == "model"
    [request] = server.requests
    assert request.headers["authorization"] == f"Bearer {OTHER_KEY}"
    assert request.body["reasoning"] == {"effort": "none"}


@pytest.mark.parametrize("uses_own_lm", [False, True])
def test_a_key_that_the_server_echoes_is_kept_nowhere(server, tmp_path, uses_own_lm, capfd, caplog):
    key = OWN_KEY if uses_own_lm else DUMMY_KEY
    refusal, echo = Failure(401, f"Wrong key: {key}"), f"title: Key {key}\nstory: Key {key} here"
    server.script(refusal, echo, refusal, refusal, echo)
    fa = settled(ball(model=own_lm(server) if uses_own_lm else "scripted"))
    seen = [fa.get_state()]
    fa.observe(lambda change: seen.append(change["new"]), "_draft")
    fa._owner.author.propose()
    settled(fa).more_questions(1)
    seen += [
        fa.ask("Why?").to_dict(),
        fa.ask("Why?").to_dict(),
        fa.get_state(),
        repr(fa._owner.model),
    ]
    seen += [fa.save(tmp_path / "a.json").read_text(), fa.to_html(tmp_path / "a.html").read_text()]
    everything = json.dumps([seen, capfd.readouterr(), caplog.text], default=repr)
    assert fa.lesson.title == "Key [key]"
    assert len(server.requests) == 5
    assert key[:12] not in everything


def test_a_placeholder_key_does_not_blank_the_reply(server, monkeypatch):
    monkeypatch.setenv("ALGEBENCH_API_KEY", "t")
    server.script(GOOD)
    assert settled(ball()).lesson.views[0].label == "The whole flight"


def test_the_users_lm_and_global_settings_are_left_alone(server):
    server.script(GOOD, "Gravity.")
    lm = own_lm(server, reasoning_effort="high", max_tokens=777)
    before = (dict(lm.kwargs), repr(dspy.settings.config))
    fa = settled(ball(model=lm))
    assert fa.ask("Why?").text == "Gravity."
    assert [request.body["reasoning_effort"] for request in server.requests] == ["none", "high"]
    assert server.requests[0].body["max_completion_tokens"] == 777
    assert (lm.kwargs, repr(dspy.settings.config), lm.history) == (*before, [])


def test_an_lm_with_a_plain_synchronous_engine_works():
    class Engine:
        def complete(self, request):
            message, usage = dspy.lm15.Message.assistant("title: Mine"), dspy.lm15.Usage()
            return dspy.lm15.Response(None, request.model, message, "stop", usage)

    fa = settled(ball(model=dspy.LM("mine", engine=Engine())))
    assert (fa.lesson.title, fa.ask("Why?").text) == ("Mine", "title: Mine")


def test_without_the_extra_the_page_names_the_install_command(server, monkeypatch):
    monkeypatch.setattr(model, "find_spec", lambda name: None)
    assert 'pip install ".[llm]"' in settled(ball())._owner.author.status.message
