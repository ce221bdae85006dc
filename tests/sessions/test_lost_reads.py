import pytest

from algebench_widgets import load_session
from algebench_widgets.sessions import write_examples
from tests.sessions.samples import call, prompt, read, record, response, result

FALL = [response(150_000, 160_000), response(20_000, 130_000)]
MARKER = "<persisted-output>\nOutput too large."


def test_a_moved_read_is_lost_until_it_is_read_again(load):
    lines = [*read("a", "/a"), *read("b", "/b"), *read("c", "/c"), *read("d", "/a")]
    session = load(*lines, saved=["a", "b"])
    found = [(each.persisted, each.reread_line, each.lost) for each in session.reads[:3]]
    assert found == [(True, 7, False), (True, None, True), (False, None, False)]
    assert session.finding.lost_files == ("/b",)


@pytest.mark.parametrize("copy", ["/x/tool-results/a.txt", r"C:\x\tool-results\a.json"])
def test_reading_the_saved_copy_counts_and_names_the_original(load, copy):
    session = load(*read("a", "/a"), *read("b", copy), saved=["a", "b"])
    assert [(each.path, each.file) for each in session.lost_reads] == [(copy, "/a")]


def test_the_headline_does_not_hide_a_read_that_only_a_subagent_lost(load):
    inline = {"isSidechain": True, "agentId": "helper"}
    finding = load(*read("a", "/a"), *read("b", "/b", **inline), saved=["b"]).finding
    assert (finding.verdict, finding.lost_files) == ("lost_reads", ("/b",))
    assert finding.headline == "1 file may have been lost from a subagent's context"


def test_a_fall_in_a_subagent_is_a_sign(load):
    inline = {"isSidechain": True, "agentId": "helper"}
    finding = load(*read("a", "/a"), response(90_000, **inline), response(9_000, **inline)).finding
    assert finding.verdict == "real_falls"
    assert "Subagent helper shrank at its line 4" in finding.explanation


@pytest.mark.parametrize(
    "stub",
    [
        "File unchanged since last read. Refer to that result.",
        "Wasted call — file unchanged since your last Read.",
        [{"type": "text", "text": "<system-reminder>File unchanged since last read."}],
    ],
)
def test_a_stub_is_no_re_read(load, stub):
    session = load(*read("a", "/a"), call("b", "/a"), result("b", stub), saved=["a"])
    assert [(each.outcome, each.lost) for each in session.reads] == [
        ("ok", True),
        ("unchanged", False),
    ]


def test_a_file_that_quotes_the_stub_is_a_re_read(load):
    again = result("b", "1\tFile unchanged since last read.")
    assert not load(*read("a", "/a"), call("b", "/a"), again, saved=["a"]).lost_reads


def test_a_failed_or_unanswered_read_brings_nothing_back(load):
    again = [call("b", "/a"), result("b", "No such file", is_error=True), call("c", "/a")]
    session = load(*read("a", "/a"), *again, saved=["a"])
    assert [each.outcome for each in session.reads] == ["ok", "failed", "unanswered"]
    assert session.finding.lost_files == ("/a",)


@pytest.mark.parametrize(
    ("content", "persisted", "size"),
    [
        (MARKER, True, None),
        ([{"type": "text", "text": MARKER}], True, None),
        ("quotes <persisted-output>", False, 25),
        ([{"type": "text", "text": "four"}], False, 4),
        ([{"type": "image", "source": {"data": "AAAA"}}], False, None),
        (None, False, None),
    ],
)
def test_only_a_result_that_starts_with_the_marker_is_persisted(load, content, persisted, size):
    (found,) = load(call("a", "/a"), result("a", content)).reads
    assert (found.persisted, found.size) == (persisted, size)


def test_a_microcompaction_record_names_lost_reads_without_the_folder(load):
    metadata = {"compactedToolIds": ["a", "some-grep"]}
    boundary = record("system", subtype="microcompact_boundary", microcompactMetadata=metadata)
    session = load(*read("a", "/a"), *read("b", "/b"), boundary)
    assert session.finding.lost_files == ("/a",)
    assert not session.reads[0].persisted
    assert "only the moves that the transcript itself records" in session.finding.evidence_note


def test_calls_echoed_in_progress_records_or_repeated_do_not_count(load):
    echo = record("progress", data={"message": call("x", "/x")})
    assert [each.line for each in load(echo, call("a", "/a"), call("a", "/a")).reads] == [2]


def test_without_the_folder_a_real_fall_is_the_sign(load):
    finding = load(*FALL).finding
    assert (finding.verdict, finding.evidence) == ("real_falls", "transcript")
    assert "not proof" in finding.explanation
    assert "nears 160K tokens" in finding.advice[-1]


@pytest.mark.parametrize(("saved", "evidence"), [("a", "tool_results"), ("bash", "transcript")])
def test_a_fall_is_reported_whatever_the_folder_holds(load, saved, evidence):
    finding = load(*read("a", "/a"), *FALL, *read("b", "/a"), saved=[saved]).finding
    assert (finding.verdict, finding.evidence) == ("real_falls", evidence)


def test_an_old_version_falls_back_on_real_falls_even_with_a_folder(load):
    finding = load(*FALL, prompt(version="2.0.59"), saved=[]).finding
    assert finding.verdict == "real_falls"
    assert "Version 2.0.59" in finding.evidence_note


def test_a_high_threshold_cannot_talk_the_finding_away(load):
    session = load(*FALL, threshold=500_000)
    assert (session.resets, session.finding.verdict) == ((), "real_falls")


def test_a_cache_read_that_fell_to_zero_is_no_sign(load):
    finding = load(response(80_000), response(0, 82_000), response(82_000)).finding
    assert finding.verdict == "no_sign"


def test_no_counts_is_unknown_rather_than_fine(load):
    assert load(prompt(), response(0, 9_000), response(0, 0)).finding.verdict == "unknown"


def test_each_example_teaches_its_lesson(tmp_path):
    sessions = [load_session(path) for path in write_examples(tmp_path)]
    assert [(each.finding.verdict, each.risk, len(each.lost_reads)) for each in sessions] == [
        ("lost_reads", "medium", 4),
        ("no_sign", "high", 0),
        ("real_falls", "medium", 0),
    ]
    assert "risk" not in str(sessions[1])
    assert str(sessions[0]).startswith("lost-reads.jsonl: 4 files may have been lost")
