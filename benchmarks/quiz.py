"""Time a round of More… against the analysis of the same formula.

Usage: python -m benchmarks.quiz

A cold analysis is the first in a new process, with the worker's start but not the imports.
A warm one is uncached, with the worker running. Each formula then gets six rounds of More….
"""

import subprocess
import sys
import time
from statistics import median

from algebench_widgets.analysis import analyze
from algebench_widgets.widgets.function.widget import FunctionAnalysis

ROUNDS = 6
FORMULAS = (
    "x^3/(e^x-1)",
    "v_0 t - g t^2/2",
    "e^(-b t) cos(omega t)",
    "x^3 - 3x",
    "(x^2 + x - 2)/(x - 3)",
    "x sqrt(4 - x^2)",
    "ln(x)/x",
    "sin(x) + cos(x)",
    "C/(1 + A e^(-r t))",
    "|x^2 - 9|",
)

_COLD = """
import sys, time
from algebench_widgets.analysis import analyze
start = time.perf_counter()
analyze(sys.argv[1], timeout=60)
print(time.perf_counter() - start)
"""


def cold_analysis(formula: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _COLD, formula]))


def warm_analysis(formula: str) -> float:
    start = time.perf_counter()
    analyze(formula, timeout=60)
    return time.perf_counter() - start


def rounds_of_more(formula: str) -> list[float]:
    lesson = FunctionAnalysis(formula, seed=1, timeout=60)
    times = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        lesson.more_questions()
        times.append(time.perf_counter() - start)
    lesson.close()
    return times


def main() -> None:
    cold = median(map(cold_analysis, FORMULAS))
    warm_analysis("x^2 - 1")
    warm = median(map(warm_analysis, FORMULAS))
    rounds = [seconds for formula in FORMULAS for seconds in rounds_of_more(formula)]
    print(f"{'':24}{'ms':>8}{'of cold':>10}{'of warm':>10}")
    for name, seconds in (
        ("cold analysis, median", cold),
        ("warm analysis, median", warm),
        ("More…, median", median(rounds)),
        ("More…, slowest", max(rounds)),
    ):
        print(f"{name:24}{1000 * seconds:8.1f}{seconds / cold:10.3f}{seconds / warm:10.2f}")


if __name__ == "__main__":
    main()
