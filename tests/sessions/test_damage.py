import codecs
import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from algebench_widgets import InputError, load_session
from algebench_widgets.sessions import SessionUpload, lines
from tests.sessions.samples import as_bytes, call, levels, prompt, read, response

RECORDS = [*read("a", "/Ċ→\u2028é.md"), response(80_000), response(20_000)]
TEXT = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in RECORDS)
SPELLINGS = {
    "utf-8": TEXT.encode(),
    "marked utf-8": TEXT.encode("utf-8-sig"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "no last line end": TEXT.rstrip("\n").encode(),
    "utf-16-le": codecs.BOM_UTF16_LE + TEXT.encode("utf-16-le"),
    "utf-16-be": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-32": TEXT.encode("utf-32"),
}


def uploaded(data, chunk_size=10**6):
    upload = SessionUpload("s")
    for start in range(0, len(data), chunk_size):
        upload.feed(data[start : start + chunk_size])
    return upload.finish(10_000)


@pytest.mark.parametrize("chunk_size", [1, 3, 500, 10**6])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_encoding_and_chunking_change_nothing(spelling, chunk_size):
    session = uploaded(SPELLINGS[spelling], chunk_size)
    assert session == uploaded(SPELLINGS["utf-8"])
    assert levels(session.resets) == [(4, 80_000, 20_000)]
    assert session.reads[0].path == "/Ċ→\u2028é.md"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (b'{"type": "user", "secret', "cut short"),
        (b"\0" * 40, "holds NUL bytes"),
        (b"secret", "not JSON"),
        (b'["secret"]', "JSON, but not an object"),
        (b"null", "JSON, but not an object"),
        (b'{"a": 1}{"b": 2}', "broken JSON at column 9"),
        pytest.param(b'{"a":' * 200_000, "nested too deeply", id="deep"),
    ],
)
def test_a_damaged_line_is_skipped_with_its_reason(load, line, reason):
    session = load(response(80_000), b" \r", line, {"type": "new-kind"}, response(20_000))
    assert [(each.line, each.reason) for each in session.skipped_lines] == [(3, reason)]
    assert levels(session.resets) == [(5, 80_000, 20_000)]


@pytest.mark.parametrize("chunk_size", [100, 10**6])
def test_a_line_past_the_limit_is_skipped(monkeypatch, chunk_size):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 1000)
    long = prompt("x" * 1000)
    session = uploaded(as_bytes(response(80_000), long, response(20_000), long)[:-1], chunk_size)
    found = [(each.line, each.reason) for each in session.skipped_lines]
    assert found == [(2, "longer than 256 MB"), (4, "longer than 256 MB")]
    assert levels(session.resets) == [(3, 80_000, 20_000)]


def test_bad_characters_are_replaced_and_lose_no_line(load):
    bad_byte = as_bytes(call("b", "/b-MARK"))[:-1].replace(b"MARK", b"\xff")
    session = load(call("a", "/a-\ud83d"), bad_byte)
    assert [each.path for each in session.reads] == ["/a-\ufffd", "/b-\ufffd"]
    assert session.to_dict()["skipped_lines"] == []


def test_a_field_of_an_unexpected_type_costs_only_that_field(load):
    odd = response(20_000.0, content=["text", {"type": "tool_use", "input": "x"}], timestamp=17)
    assert levels(load(response(80_000), {**odd, "version": 2}).resets) == [(2, 80_000, 20_000)]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=4,
)


@given(st.data())
def test_any_value_in_any_field_is_survived(data):
    records = json.loads(json.dumps(RECORDS))
    holder, key = records, data.draw(st.integers(0, 2))
    while isinstance(inner := holder[key], dict | list) and inner:
        keys = sorted(inner) if isinstance(inner, dict) else range(len(inner))
        holder, key = inner, data.draw(st.sampled_from(keys))
        if data.draw(st.integers(0, 3)) == 0:
            break
    holder[key] = data.draw(JSON)
    session = uploaded(as_bytes(*records))
    assert session.to_dict()["skipped_lines"] == []
    assert session.responses[-1].cache_read == 20_000


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"Some exported text\n", "not a Claude Code session"),
        (b'{"type": "summary"}\n', "no user or assistant record"),
        (b'{"type": "user"}\r{"type": "user"}\r', "parted by CR"),
        pytest.param(b"{}\n" * 400_000, "first 100,000 lines", id="large"),
    ],
)
def test_an_empty_or_foreign_file_is_refused(tmp_path, content, message):
    (tmp_path / "s.jsonl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_session(tmp_path / "s.jsonl")


def test_what_is_not_a_file_is_refused(tmp_path):
    refused = [(tmp_path / "gone", "No such file"), (tmp_path, "is a folder"), (3, "Expected")]
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe")
        refused.append((tmp_path / "pipe", "not a regular file"))
    for path, message in refused:
        with pytest.raises(InputError, match=message):
            load_session(path)
