import gc
import json
import weakref
from xml.etree import ElementTree

import pandas as pd
import pytest

from algebench_widgets import InputError, SessionTimeline, load_session
from algebench_widgets.sessions import collection, write_examples
from algebench_widgets.widgets.session import progress as session_progress
from tests.sessions.samples import (
    HOSTILE,
    as_bytes,
    call,
    prompt,
    read,
    response,
    result,
    write,
    write_hostile,
)


@pytest.fixture(autouse=True)
def own_config_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path / "config"))


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return write_examples(tmp_path_factory.mktemp("examples"))


def names(timeline):
    return [session.name for session in timeline.sessions]


def test_the_threshold_trait_counts_again(examples):
    timeline = SessionTimeline(examples[1])
    assert timeline.session.risk == "high"
    timeline.threshold = 105_000
    assert timeline.session == load_session(examples[1], 105_000)
    assert timeline.session.risk == "low"


@pytest.mark.parametrize(
    ("trait", "value", "message"),
    [
        ("threshold", -5, "threshold must be"),
        ("axis", "lines", "Did you mean 'line'"),
        ("shown", "lost-read.jsonl", "Did you mean 'lost-reads.jsonl'"),
        ("danger_zone", 0, "from 1 to"),
        ("labels", {"lost-reads.jsonl": "awful"}, "bad, good"),
        ("affected", ["/a"], "dict by session name"),
        ("affected", {"lost-reads.jsonl": "/a"}, "list of paths"),
    ],
)
def test_a_bad_value_is_refused_and_the_old_one_kept(examples, trait, value, message):
    timeline = SessionTimeline(examples[0])
    before = getattr(timeline, trait)
    with pytest.raises(InputError, match=message):
        setattr(timeline, trait, value)
    assert getattr(timeline, trait) == before


def test_nothing_to_open_is_an_error(tmp_path):
    for given, message in [(tmp_path / "x", "No such"), (tmp_path, "no session"), ([], "empty")]:
        with pytest.raises(InputError, match=message):
            SessionTimeline(given)
    with pytest.raises(InputError, match="Did you mean 'threshold'"):
        SessionTimeline(treshold=1)
    with pytest.raises(InputError, match="No session is open"):
        SessionTimeline().to_html(tmp_path / "x.html")


def test_a_folder_opens_each_session_once_and_survives_a_bad_file(tmp_path):
    for name in ["a/s.jsonl", "b/s.jsonl", "b/agent-1.jsonl", "b/s/subagents/x/journal.jsonl"]:
        write(tmp_path / name, prompt())
    write(tmp_path / "a/empty.jsonl")
    timeline = SessionTimeline([tmp_path, str(tmp_path / "a/s.jsonl")])
    assert names(timeline) == ["s.jsonl", "b/s.jsonl"]
    assert timeline.problems == ("empty.jsonl is empty: it holds no user or assistant record.",)


def test_a_crowded_folder_says_what_it_leaves_out(examples, monkeypatch):
    monkeypatch.setattr(collection, "MAX_SESSIONS_FROM_A_FOLDER", 2)
    timeline = SessionTimeline(examples[0].parent)
    assert len(timeline.sessions) == 2
    assert "Only the newest 2" in timeline.problems[0]


def test_refresh_finds_new_files_and_keeps_a_deleted_one(tmp_path):
    gone = write(tmp_path / "a.jsonl", prompt())
    write(tmp_path / "unwanted.jsonl", prompt())
    timeline = SessionTimeline(tmp_path)
    timeline._remove("unwanted.jsonl")
    gone.unlink()
    write(tmp_path / "b.jsonl", prompt())
    timeline.refresh()
    assert names(timeline) == ["a.jsonl", "b.jsonl"]
    assert "No such file" in timeline.problems[0]


def test_a_long_load_reports_progress(examples, monkeypatch):
    monkeypatch.setattr(session_progress, "_INTERVAL_SECONDS", 0)
    timeline, seen = SessionTimeline(), []
    timeline.observe(lambda change: seen.append(change.new), "_progress")
    timeline._open.follow(examples)
    timeline.refresh()
    shares = [each["share"] for each in seen[:-1]]
    assert (shares, shares[-1], seen[-1]) == (sorted(shares), 1, None)
    assert shares[0] < 1 / 3


def test_the_selection_ends_when_its_reset_does(tmp_path):
    path = write(tmp_path / "s.jsonl", response(80_000), response(20_000, 81_000))
    timeline = SessionTimeline(path)
    timeline._pick = {"session": "s.jsonl", "subagent": None, "kind": "reset", "index": 0}
    assert timeline.selection == timeline.session.resets[0]
    timeline.threshold = 70_000
    assert timeline.selection is None
    timeline.threshold = 10_000
    write(path, prompt(), response(90_000), response(20_000))
    timeline.refresh()
    assert timeline.selection is None


def test_the_page_can_open_only_what_it_was_offered(examples):
    with pytest.raises(InputError, match="recent"):
        SessionTimeline()._open_recent(str(examples[0]))


def test_an_upload_with_a_gap_is_refused_and_a_whole_one_replaces_the_example():
    timeline, data = SessionTimeline(), as_bytes(response(80_000), response(20_000))
    timeline._open_example()
    timeline._upload("s.jsonl", 0, False, [data[:50]])
    with pytest.raises(InputError, match="did not arrive"):
        timeline._upload("s.jsonl", 60, True, [data[60:]])
    timeline._upload("s.jsonl", 0, True, [data])
    assert (names(timeline), timeline.shown) == (["s.jsonl"], "s.jsonl")


def test_no_message_or_file_contents_reach_the_state_or_the_export(tmp_path):
    secret = "correct-horse-battery"
    said = response(9_000, content=[{"type": "text", "text": secret}])
    lines = [prompt(secret), call("a", "/a.md"), result("a", secret), said, secret.encode()]
    timeline = SessionTimeline(write(tmp_path / "s.jsonl", *lines))
    state = json.dumps([timeline.get_state(), timeline._repr_mimebundle_()])
    for text in (state, timeline.to_html(tmp_path / "s.html").read_text(encoding="utf-8")):
        assert "/a.md" in text
        assert secret not in text


def test_an_export_of_ten_thousand_reads_is_under_3_mb(tmp_path):
    when = {"timestamp": "2026-01-15T09:00:00Z"}
    paths = (f"/home/ada/shop/src/package/module_{n % 500}.py" for n in range(10_000))
    lines = (line for n, path in enumerate(paths) for line in read(f"t{n}", path, **when))
    timeline = SessionTimeline(write(tmp_path / "s.jsonl", *lines))
    assert timeline.to_html(tmp_path / "s.html").stat().st_size < 3_000_000


def test_records_make_data_frames(examples):
    timeline = SessionTimeline(examples)
    timeline.labels = {"cache-misses.jsonl": "good"}
    overview = timeline.to_records("sessions")
    assert [(row["lost_reads"], row["label"]) for row in overview] == [
        (4, None),
        (None, "good"),
        (None, None),
    ]
    resets = pd.DataFrame(timeline.to_records())
    assert resets.kind.value_counts().to_dict() == {"cache_miss": 5, "real_fall": 2}
    assert resets.time.dt.year.unique().tolist() == [2026]
    assert pd.DataFrame(timeline.to_records("reads", subagents=True)).subagent.count() == 3


@pytest.mark.parametrize(("axis", "place"), [("line", 37), ("turn", 18), ("time", 233 / 60)])
def test_the_figure_follows_the_axis(examples, axis, place):
    timeline = SessionTimeline(examples[0])
    timeline.axis = axis
    traces = {trace.name: trace for trace in timeline.to_figure().data}
    assert (traces["Real fall"].x, traces["Real fall"].text) == ((place,), ("157K → 20K",))
    assert len(traces["Lost read"].x) == 4


def test_the_picture_and_the_figure_keep_text_as_text(tmp_path):
    timeline = SessionTimeline(write_hostile(tmp_path))
    bundle = timeline._repr_mimebundle_()[0]
    text = "".join(ElementTree.fromstring(bundle["image/svg+xml"]).itertext())
    assert "<img src=x onerror=alert(2)>&amp;" in text
    assert "90K → 20K" in text
    assert HOSTILE in bundle["text/plain"]
    assert "<img" not in str(timeline.to_figure().to_dict())


@pytest.mark.parametrize("axis", ["line", "turn", "time"])
def test_a_session_with_no_response_still_draws(tmp_path, axis):
    timeline = SessionTimeline(write(tmp_path / "\x07.jsonl", prompt()))
    timeline.axis = axis
    assert "Too little is recorded" in timeline.to_figure().layout.title.text
    assert ElementTree.fromstring(timeline._picture()["image/svg+xml"]).tag.endswith("svg")


def test_a_closed_widget_is_freed(examples):
    timeline = SessionTimeline(examples[0])
    reference = weakref.ref(timeline)
    timeline.close()
    del timeline
    gc.collect()
    assert reference() is None
