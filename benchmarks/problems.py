"""Time antiderivatives with checked steps against SymPy's `integral_steps`, and weigh the kernel.

Usage: python -m benchmarks.problems

Both get every antiderivative in tests/problems/problems.txt, warm and uncached, with 3 s for each.
"""

import signal
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import sympy
from sympy.integrals.manualintegrate import integral_steps

from algebench_widgets.formula import to_sympy
from algebench_widgets.formula.problems import Antiderivative, read_problem
from algebench_widgets.problems import work_out

PROBLEMS = Path(__file__).parents[1] / "tests/problems/problems.txt"
SECONDS = 3

_WEIGH = """
import sys, psutil
from algebench_widgets import FunctionAnalysis, work_out
FunctionAnalysis("x^3/(e^x-1)")
for problem in sys.stdin:
    work_out(problem)
own = psutil.Process()
print(sum(each.memory_info().rss for each in (own, *own.children())) / 1e6)
"""


class _TooSlow(BaseException):
    pass


def _stop(*_: object) -> None:
    raise _TooSlow


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def sympy_steps(problem: Antiderivative) -> None:
    signal.alarm(SECONDS)
    with suppress(_TooSlow, Exception):
        integral_steps(to_sympy(problem.tree), sympy.Symbol(problem.variable, real=True))
    signal.alarm(0)


def main() -> None:
    signal.signal(signal.SIGALRM, _stop)
    lines = PROBLEMS.read_text(encoding="utf-8").splitlines()
    texts = [line.partition(" = ")[0] for line in lines if line and not line.startswith("#")]
    problems = [each for each in map(read_problem, texts) if isinstance(each, Antiderivative)]
    work_out("int x^7 dx")
    ours = [seconds(partial(work_out, problem)) for problem in problems]
    theirs = [seconds(partial(sympy_steps, problem)) for problem in problems]
    print(f"{len(problems)} antiderivatives")
    for name, measure in (("median", median), ("total", sum)):
        a, b = measure(ours), measure(theirs)
        print(f"{name:6}  work_out {a:.3f} s   integral_steps {b:.3f} s   {b / a:.1f}× faster")
    held = subprocess.check_output(
        [sys.executable, "-c", _WEIGH], input="\n".join(texts), text=True
    )
    print(f"After a lesson and {len(texts)} problems, kernel and worker hold {float(held):.0f} MB")


if __name__ == "__main__":
    main()
