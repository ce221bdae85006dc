"""Dropped files join what is open."""

from itertools import permutations

import pytest

from algebench_widgets.sessions import SessionCollection, SessionUpload
from tests.sessions.samples import as_bytes, response, write

MAIN = [response(80_000), response(20_000)]
AGENT = [response(n, isSidechain=True, agentId="a1") for n in (9_000, 10_000)]
FILES = {"s1.jsonl": MAIN, "s1 (1).jsonl": MAIN, "agent-a1.jsonl": AGENT}


def drop(collection, name, lines):
    upload = SessionUpload(name)
    upload.feed(as_bytes(*lines))
    return collection.add_upload(upload)


def agents(collection):
    return [[agent.id for agent in each.subagents] for each in collection.sessions.values()]


@pytest.mark.parametrize("order", list(permutations(FILES)))
def test_a_session_its_copy_and_its_subagent_are_one_session(order):
    collection = SessionCollection(10_000)
    for name in order * 2:
        assert drop(collection, name, FILES[name]) in collection.sessions
    assert agents(collection) == [["a1"]]
    collection.remove(*collection.sessions)
    drop(collection, "s1.jsonl", MAIN)
    assert agents(collection) == [[]]


def test_a_later_drop_brings_what_was_appended_and_another_session_stays_apart():
    collection = SessionCollection(10_000)
    drop(collection, "s.jsonl", MAIN[:1])
    drop(collection, "s.jsonl", MAIN)
    drop(collection, "s.jsonl", [response(5_000, sessionId="s2")])
    assert {name: len(each.responses) for name, each in collection.sessions.items()} == {
        "s.jsonl": 2,
        "s.jsonl (2)": 1,
    }


def test_dropped_files_join_a_session_that_is_open_by_its_path(tmp_path):
    collection = SessionCollection(10_000)
    collection.follow([write(tmp_path / "mine.jsonl", *MAIN)])
    collection.refresh(lambda name, share: None)
    assert {drop(collection, name, lines) for name, lines in FILES.items()} == {"mine.jsonl"}
    assert agents(collection) == [["a1"]]
