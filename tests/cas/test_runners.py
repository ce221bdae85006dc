"""Queries that the package does not know, run in a process and inline."""

import sys
import time

import pytest

from algebench_widgets.cas import Query, Unknown, asking, report_on
from algebench_widgets.cas.algebra.effort import Undecided, library, tick
from algebench_widgets.cas.runners.guard import ProcessRunner
from algebench_widgets.cas.runners.inline import InlineRunner
from algebench_widgets.cas.unknown import NO_METHOD, OUT_OF_TIME
from algebench_widgets.formula import read_formula

SLOW_LIBRARY = """
import time
time.sleep(1.5)
def step(): pass
def spin():
    while True:
        try: step()
        except Exception: pass
"""


class Doubled(Query[tuple[int, ...]], frozen=True):
    number: int

    def work(self) -> tuple[int, ...]:
        if self.number < 0:
            raise Undecided
        return (2 * self.number, 1 // self.number)


class Endless(Query[str], frozen=True):
    has_draft: bool = False

    def work(self) -> str:
        while True:
            tick()

    def stages(self):
        return (lambda: "draft", self.work) if self.has_draft else (self.work,)


class Borrowing(Query[str], frozen=True):
    folder: str
    name: str
    call: str

    def work(self) -> str:
        sys.path.append(self.folder)
        with library(self.name):
            getattr(sys.modules[self.name], self.call)()
        return "done"


@pytest.fixture(params=["process", "inline"])
def runner(request, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    runner = ProcessRunner() if request.param == "process" else InlineRunner()
    runner.run([Doubled(1)], 300)
    yield runner
    if request.param == "process":
        runner.stop()


def test_each_query_gets_its_typed_answer_or_a_reason(runner, cas_bugs):
    outcome = runner.run([Doubled(1), Doubled(-1), Doubled(0)], 300)
    assert outcome.answers == ((2, 1), NO_METHOD, Unknown("failed", error="ZeroDivisionError"))
    assert "1 // self.number" in cas_bugs.pop()


def test_running_out_of_time_is_unknown_and_starves_no_other_query(runner):
    outcome = runner.run([Endless(), Endless(has_draft=True), Doubled(1)], 1)
    assert outcome.answers == (OUT_OF_TIME, "draft", (2, 1))
    assert outcome.timed_out


def test_a_library_is_imported_off_the_clock_and_then_held_to_it(runner, tmp_path):
    name = f"slow_{time.monotonic_ns()}"
    (tmp_path / f"{name}.py").write_text(SLOW_LIBRARY)
    assert runner.run([Borrowing(str(tmp_path), name, "step")], 0.5).answers == ("done",)
    assert runner.run([Borrowing(str(tmp_path), name, "spin")], 0.2).answers == (OUT_OF_TIME,)


@pytest.mark.parametrize("text", ["x^3/(e^x - 1)", "a tan(x)", "floor(x)/x"])
def test_the_inline_runner_gives_the_same_report(text, monkeypatch):
    from_worker = report_on(read_formula(text), {}, timeout=300)
    monkeypatch.setattr(asking, "_runner", InlineRunner())
    monkeypatch.setattr(asking, "_cache", type(asking._cache)())
    assert report_on(read_formula(text), {}, timeout=300) == from_worker
