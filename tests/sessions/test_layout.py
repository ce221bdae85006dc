import os

from algebench_widgets import load_session
from algebench_widgets.sessions import recent_sessions
from tests.sessions.samples import levels, prompt, read, response, write


def side(cached, **fields):
    return response(cached, isSidechain=True, **fields)


def resets_by_agent(session):
    return {agent.id: levels(agent.resets) for agent in session.subagents}


def test_inline_subagents_are_series_of_their_own(load):
    session = load(
        response(80_000),
        side(60_000, agentId="a"),
        side(9_000, agentId="b"),
        side(15_000, agentId="a"),
        response(81_000),
    )
    assert (session.resets, session.risk) == ((), "low")
    assert resets_by_agent(session) == {"a": [(4, 60_000, 15_000)], "b": []}


def test_without_ids_the_chain_of_parents_tells_them_apart(load):
    session = load(
        prompt(),
        side(60_000, uuid="a1"),
        side(9_000, uuid="b1"),
        {"type": "system", "isSidechain": True, "uuid": "a2", "parentUuid": "a1"},
        side(15_000, parentUuid="a2"),
    )
    assert list(resets_by_agent(session).values()) == [[(5, 60_000, 15_000)], []]


def test_subagent_files_are_found_in_every_layout(tmp_path):
    write(tmp_path / "agent-flat.jsonl", side(40_000), side(9_000))
    write(tmp_path / "agent-other.jsonl", side(1, sessionId="another session"))
    write(tmp_path / "s1/subagents/agent-near.jsonl", side(1), b"damaged")
    write(tmp_path / "s1/subagents/workflows/w/agent-deep.jsonl", side(1))
    write(tmp_path / "s1/subagents/workflows/w/journal.jsonl", side(1))
    session = load_session(write(tmp_path / "s1.jsonl", prompt()))
    assert resets_by_agent(session) == {"flat": [(2, 40_000, 9_000)], "near": [], "deep": []}
    assert session.warnings == ("Skipped 1 damaged line in the file of subagent near.",)


def test_a_subagent_file_opened_directly_is_its_own_main_thread(tmp_path):
    write(tmp_path / "agent-b.jsonl", side(1))
    session = load_session(write(tmp_path / "agent-a.jsonl", side(40_000), side(9_000)))
    assert (levels(session.resets), session.subagents) == ([(2, 40_000, 9_000)], ())


def test_an_unreadable_subagent_is_reported(tmp_path):
    (tmp_path / "s1/subagents/agent-x.jsonl").mkdir(parents=True)
    (warning,) = load_session(write(tmp_path / "s1.jsonl", prompt())).warnings
    assert warning.startswith("Subagent x is left out.")


def test_a_renamed_file_still_finds_its_folder(tmp_path):
    path = write(tmp_path / "s1.jsonl", *read("a", "/a"), saved=["a"])
    assert load_session(path.rename(tmp_path / "bad run.jsonl")).finding.lost_files == ("/a",)


def test_a_session_id_cannot_point_at_another_folder(tmp_path):
    write(tmp_path / "elsewhere.jsonl", prompt(), saved=["a"])
    path = write(tmp_path / "in/s.jsonl", *read("a", "/a", sessionId="../elsewhere"))
    assert load_session(path).lost_reads == ()


def test_recent_sessions_are_the_newest_with_a_message(tmp_path, monkeypatch):
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    assert recent_sessions() == []
    for age, name in enumerate(["new", "middle", "old"]):
        lines = [{"type": "summary"}, prompt(cwd=f"/my {name}")]
        os.utime(write(tmp_path / f"projects/-my-{name}/s.jsonl", *lines), (0, 10**9 - age))
    write(tmp_path / "projects/-my-new/agent-a.jsonl", side(1))
    write(tmp_path / "projects/-my-new/no-messages.jsonl", {"type": "summary"})
    assert [each.project for each in recent_sessions(limit=2)] == ["/my new", "/my middle"]


def test_recent_sessions_default_to_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("CLAUDE_CONFIG_DIR", raising=False)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    path = write(tmp_path / ".claude/projects/p/s.jsonl", prompt())
    assert [each.path for each in recent_sessions()] == [str(path)]
