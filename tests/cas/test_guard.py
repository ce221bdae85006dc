"""Faults in the worker, and the kinds of program that it must work from."""

import _thread
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from algebench_widgets.cas import Features, Unknown
from algebench_widgets.cas.queries.features import FEATURES, FeatureQuery
from algebench_widgets.cas.runners.guard import ProcessRunner
from algebench_widgets.cas.unknown import CRASHED, NO_WORKER, OUT_OF_TIME
from algebench_widgets.formula import read_formula

# A worker in which `fault` runs whenever the extrema are asked for.
FAULTY_WORKER = """
import pathlib, time
from algebench_widgets.cas.algebra.effort import tick
from algebench_widgets.cas.features import FINDERS
from algebench_widgets.cas.runners import serve
honest = FINDERS["extrema"]
calls = []
def faulty(writer):
    calls.append(writer)
    if writer.function.formula.source == "x^3 - 3x" and len(calls) > {after}:
        pathlib.Path({marker!r}).touch()
        {fault}
    return honest(writer)
FINDERS["extrema"] = faulty
serve.main()
"""
HANG = "time.sleep(600)"


@pytest.fixture
def marker(tmp_path):
    return tmp_path / "reached"


@pytest.fixture
def faulty(marker):
    guards = []

    def start(fault, after=0):
        script = FAULTY_WORKER.format(fault=fault, after=after, marker=str(marker))
        guards.append(ProcessRunner((sys.executable, "-c", script)))
        return guards[-1]

    yield start
    for guard in guards:
        guard.stop()


def run(guard, seconds=300, formula="x^3 - 3x"):
    queries = [FeatureQuery(read_formula(formula), {}, None, name) for name in FEATURES]
    return guard.run(queries, seconds)


def features_of(outcome):
    return Features(**dict(zip(FEATURES, outcome.answers, strict=True)))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def assert_only_extrema_are_lost(outcome, unknown):
    features = features_of(outcome)
    assert features.extrema == unknown
    assert len(features.zeros.points) == 3
    assert features.inflections.points[0].location.text == "0"


def test_a_hung_feature_is_killed_and_the_others_stand(faulty):
    outcome = run(faulty(HANG), seconds=5)
    assert outcome.timed_out
    assert_only_extrema_are_lost(outcome, OUT_OF_TIME)


def test_a_slow_feature_gives_way_without_costing_the_worker(faulty):
    guard = faulty("while True: tick()")
    run(guard, formula="x")
    pid = guard.pid
    assert_only_extrema_are_lost(run(guard, seconds=3), OUT_OF_TIME)
    assert guard.pid in (pid, None)  # None only if a busy machine made it late


def test_numbers_survive_a_hang_over_their_closed_forms(faulty):
    outcome = run(faulty(HANG, after=1), seconds=5)
    extrema = features_of(outcome).extrema
    assert outcome.timed_out
    assert extrema.status == "resolved"
    assert [(p.location.approx, p.location.text) for p in extrema.points] == [(-1, None), (1, None)]


def test_a_bug_costs_one_feature_and_is_logged(faulty, cas_bugs):
    outcome = run(faulty("raise KeyError('planted')"))
    assert_only_extrema_are_lost(outcome, Unknown("failed", error="KeyError"))
    assert "in faulty" in cas_bugs[0]
    assert "KeyError: 'planted'" in cas_bugs[0]
    cas_bugs.clear()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_huge_allocation_fails_in_the_worker(faulty):
    outcome = run(faulty("bytes(3 * 2**30)"))
    assert_only_extrema_are_lost(outcome, Unknown("failed", error="MemoryError"))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere only Python's objects are counted")
def test_a_worker_that_has_grown_is_replaced(faulty):
    guard = faulty("calls.append(b'x' * 110 * 2**20)")
    run(guard, formula="x")
    pid = guard.pid
    assert features_of(run(guard)).extrema.status == "resolved"
    assert is_gone(pid)


def test_a_worker_killed_mid_call_is_replaced(faulty, marker):
    guard = faulty(HANG)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(run, guard)
        wait_for(marker.exists)
        psutil.Process(guard.pid).kill()
        outcome = running.result()
    assert outcome.crashed
    assert_only_extrema_are_lost(outcome, CRASHED)


def test_a_worker_killed_while_idle_costs_nothing(faulty):
    guard = faulty("pass")
    run(guard)
    psutil.Process(guard.pid).kill()
    wait_for(lambda: is_gone(guard.pid))
    assert len(features_of(run(guard)).extrema.points) == 2


def test_a_worker_that_cannot_start_leaves_everything_unknown():
    assert set(run(ProcessRunner((sys.executable, "-c", "pass"))).answers) == {NO_WORKER}


def test_an_interrupt_stops_the_worker(faulty, marker, request):
    # A test run that a shell started in the background inherits an ignored SIGINT.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    guard = faulty(HANG)
    guard.warm_up()
    pid = guard.pid
    threading.Thread(target=lambda: (wait_for(marker.exists), _thread.interrupt_main())).start()
    with pytest.raises(KeyboardInterrupt):
        run(guard)
    assert is_gone(pid)
    assert features_of(run(guard, formula="x^2")).extrema.status == "resolved"


def test_threads_each_get_their_own_answer(analyze):
    with ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda n: analyze(f"x - {n}"), range(100, 112)))
    assert [report.features.zeros.points[0].location.approx for report in reports] == [
        *range(100, 112)
    ]


def test_a_bare_script_needs_no_guard_and_leaves_no_process(tmp_path):
    (tmp_path / "work").mkdir()
    (tmp_path / "work" / "flint.py").write_text("raise SystemExit('shadowed')")
    script = tmp_path / "script.py"
    script.write_text(
        "import os, sys, psutil\n"
        f"sys.path[:0] = {sys.path!r}\n"
        "from algebench_widgets import analyze\n"
        "zero = analyze('x - 3', timeout=300).features.zeros.points[0]\n"
        "(worker,) = psutil.Process().children()\n"
        "print(zero.location.text, worker.pid, {'sympy', 'flint'} & set(sys.modules), flush=True)\n"
        "os._exit(0)  # as a killed kernel does, with no chance to tidy up\n"
    )
    done = subprocess.run(
        [sys.executable, script], cwd=tmp_path / "work", capture_output=True, text=True, check=True
    )
    zero, pid, imported = done.stdout.split()
    assert (zero, imported) == ("3", "set()")
    wait_for(lambda: is_gone(int(pid)))
