"""analyze() against plain SymPy on the same formulas, and its cold start and memory.

Run as `python -m benchmarks.analysis [CASES.jsonl] [--every N]`. The cases default to
analysis_cases.jsonl beside this file, of which every second one is timed.
"""

import argparse
import json
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import sympy
from sympy.calculus.util import continuous_domain

from algebench_widgets import analyze
from algebench_widgets.formula import read_formula, substitute, to_sympy

Case = dict[str, Any]
SECONDS_PER_CALL = 2.0
COLD_RUN = """
import time
start = time.perf_counter()
from algebench_widgets import analyze
analyze("x^3/(e^x - 1)")
seconds = time.perf_counter() - start
import json, psutil, sys
for case in json.load(sys.stdin):
    analyze(case["text"], case["variable"], values=case["values"], window=case["window"])
caller = psutil.Process()
print(seconds, *(process.memory_info().rss for process in (caller, *caller.children())))
"""


class Overran(BaseException):
    """Not an Exception, which SymPy would swallow."""


def _interrupt(*_: object) -> NoReturn:
    raise Overran


def _limited(call: Callable[[], object]) -> None:
    signal.setitimer(signal.ITIMER_REAL, SECONDS_PER_CALL)
    with suppress(Overran):
        try:
            with suppress(Exception):  # giving up is an answer too
                call()
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)


def time_sympy(case: Case) -> float:
    formula = read_formula(case["text"], case["variable"])
    f = to_sympy(substitute(formula.tree, case["values"]))
    x = next(iter(f.free_symbols), sympy.Symbol("x", real=True))
    calls: list[Callable[[], object]] = [
        lambda: sympy.solveset(f, x, sympy.Reals),
        lambda: sympy.solveset(f.diff(x), x, sympy.Reals),
        lambda: sympy.solveset(f.diff(x, 2), x, sympy.Reals),
        lambda: sympy.singularities(f, x),
        lambda: sympy.limit(f, x, sympy.oo),
        lambda: sympy.limit(f, x, -sympy.oo),
        lambda: sympy.periodicity(f, x),
        lambda: sympy.simplify(f.subs(x, -x) - f),
        lambda: sympy.simplify(f.subs(x, -x) + f),
        lambda: continuous_domain(f, x, sympy.Reals),
    ]
    start = time.perf_counter()
    for call in calls:
        _limited(call)
    return time.perf_counter() - start


def time_analyze(case: Case) -> float:
    start = time.perf_counter()
    analyze(case["text"], case["variable"], values=case["values"], window=case["window"])
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    beside = Path(__file__).with_name("analysis_cases.jsonl")
    parser.add_argument("cases", nargs="?", type=Path, default=beside)
    parser.add_argument("--every", type=int, default=2, help="time every Nth case")
    arguments = parser.parse_args()
    lines = arguments.cases.read_text(encoding="utf-8").splitlines()
    cases: list[Case] = [json.loads(line) for line in lines]
    timed = cases[1 :: arguments.every]

    signal.signal(signal.SIGALRM, _interrupt)
    warming: Case = {"text": "x^3 - e^x + sin(x)", "variable": "x", "values": {}, "window": None}
    time_analyze(warming)
    time_sympy(warming)
    ours, theirs = zip(*((time_analyze(case), time_sympy(case)) for case in timed), strict=True)
    print(f"{len(timed)} formulas, warm and uncached")
    print(f"{'':8}{'analyze':>10}{'SymPy':>10}{'ratio':>8}")
    summaries: dict[str, Callable[[Any], float]] = {"median": statistics.median, "total": sum}
    for name, summary in summaries.items():
        a, b = summary(ours), summary(theirs)
        print(f"{name:8}{a:9.3f}s{b:9.3f}s{b / a:7.1f}×")

    run = subprocess.run(
        [sys.executable, "-c", COLD_RUN],
        input=json.dumps(cases),
        capture_output=True,
        text=True,
        check=True,
    )
    seconds, caller, worker = map(float, run.stdout.split())
    print(f"cold start, from import to first report: {seconds:.2f} s")
    print(f"memory after {len(cases)} formulas: {(caller + worker) / 1e6:.0f} MB", end=" ")
    print(f"(caller {caller / 1e6:.0f}, worker {worker / 1e6:.0f})")


if __name__ == "__main__":
    main()
