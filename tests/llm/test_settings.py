import pytest

from algebench_widgets import InputError
from algebench_widgets.llm.settings import NO_KEY, VISION_MODEL_VARIABLE, find_settings, redact


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch):
    for name in ("MODEL", "VISION_MODEL", "API_BASE", "API_KEY"):
        monkeypatch.delenv(f"ALGEBENCH_{name}", raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", "dummy-provider-key")


def test_a_key_alone_opts_in_to_nothing():
    assert find_settings(None) is None


def test_the_text_model_does_not_opt_in_to_sending_pictures(monkeypatch):
    monkeypatch.setenv("ALGEBENCH_MODEL", "openai/words")
    assert find_settings(None).name == "openai/words"
    assert find_settings(None, VISION_MODEL_VARIABLE) is None


def test_the_argument_wins_and_an_empty_one_turns_the_model_off(monkeypatch):
    monkeypatch.setenv("ALGEBENCH_MODEL", "openai/words")
    assert find_settings("openai/other").served_name == "other"
    assert find_settings("") is None


def test_a_custom_server_gets_its_own_key_or_a_placeholder(monkeypatch):
    monkeypatch.setenv("ALGEBENCH_API_BASE", "http://127.0.0.1:9/v1")
    assert find_settings("m").api_key == NO_KEY
    monkeypatch.setenv("ALGEBENCH_API_KEY", "dummy-local-key\n")
    assert find_settings("m").api_key == "dummy-local-key"
    assert "dummy" not in repr(find_settings("m"))


def test_the_custom_key_does_not_go_to_a_hosted_provider(monkeypatch):
    monkeypatch.setenv("ALGEBENCH_API_KEY", "dummy-local-key")
    assert find_settings("openai/m").api_key is None


@pytest.mark.parametrize("address", ["localhost:11434", "http://", "http://[", "http://h:port"])
def test_a_bad_address_is_named(monkeypatch, address):
    monkeypatch.setenv("ALGEBENCH_API_BASE", address)
    with pytest.raises(InputError, match="ALGEBENCH_API_BASE"):
        find_settings("m")


@pytest.mark.parametrize(
    ("message", "secret"),
    [
        ("refused dummy-provider-key.", "dummy-provider-key"),
        ("Incorrect API key provided: sk-abc***wxyz", "wxyz"),
        ("header was Bearer opensesame", "opensesame"),
        ("cannot reach http://me:opensesame@127.0.0.1/v1", "opensesame"),
        ("cannot reach http://127.0.0.1/v1?api_key=opensesame&x=1", "opensesame"),
        ("x" * 290 + " dummy-provider-key", "dummy"),
    ],
)
def test_keys_leave_error_messages(message, secret):
    assert secret not in redact(message)


def test_a_short_key_does_not_garble_the_message():
    assert redact("the key x expired", "x") == "the key [key] expired"


@pytest.mark.parametrize("key", ["sk-proj-" + "dummy" * 8, "hf_" + "dummy" * 7, "dummy" * 7])
def test_a_key_given_as_the_name_is_refused_and_not_repeated(key, monkeypatch):
    monkeypatch.setenv("MISTRAL_API_KEY", "dummy" * 7)
    with pytest.raises(InputError, match="That is an API key") as refusal:
        find_settings(key)
    assert "dummy" not in str(refusal.value)


@pytest.mark.parametrize("name", ["llama3.2-vision", "sk-tutor", "hf_models/" + "long" * 9])
def test_a_name_may_look_a_little_like_a_key(name, monkeypatch):
    monkeypatch.setenv("ALGEBENCH_API_KEY", "llama3.2-vision")
    assert find_settings(name).name == name
