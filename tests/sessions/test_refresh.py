import pytest

from algebench_widgets import load_session
from algebench_widgets.sessions.sources import SessionFile
from algebench_widgets.sessions.transcript import Transcript
from tests.sessions.samples import as_bytes, levels, prompt, read, response, write


def append(path, data):
    with path.open("ab") as file:
        file.write(data)


def test_a_file_that_grows_byte_by_byte_always_reads_like_a_fresh_load(tmp_path):
    path = write(tmp_path / "s1.jsonl", response(80_000))
    followed = SessionFile(path)
    without_ids = {"type": "assistant", "message": {"usage": {"cache_read_input_tokens": 5}}}
    for byte in as_bytes(*read("a", "/a"), b"damaged", without_ids):
        append(path, bytes([byte]))
        assert followed.read(10_000) == load_session(path)


def test_only_what_was_appended_is_parsed(tmp_path, monkeypatch):
    path = write(tmp_path / "s1.jsonl", prompt("x" * 50_000), response(80_000))
    followed = SessionFile(path)
    followed.read(10_000)
    fed, feed = [], Transcript.feed
    monkeypatch.setattr(Transcript, "feed", lambda self, data: (fed.append(data), feed(self, data)))
    append(path, more := as_bytes(response(20_000)))
    assert levels(followed.read(10_000).resets) == [(3, 80_000, 20_000)]
    assert fed == [more]


@pytest.mark.parametrize("length", [1, 9])
def test_a_file_written_anew_is_read_afresh(tmp_path, length):
    path = write(tmp_path / "s1.jsonl", response(80_000), response(20_000))
    followed = SessionFile(path)
    followed.read(10_000)
    write(path, *(response(5_000) for _ in range(length)))
    assert followed.read(10_000) == load_session(path)


def test_an_interrupted_read_leaves_nothing_half_done(tmp_path):
    def interrupt(_share):
        raise KeyboardInterrupt

    path = write(tmp_path / "s1.jsonl", response(80_000), prompt("x" * 10**6), response(20_000))
    followed = SessionFile(path)
    with pytest.raises(KeyboardInterrupt):
        followed.read(10_000, interrupt)
    assert followed.read(10_000) == load_session(path)
