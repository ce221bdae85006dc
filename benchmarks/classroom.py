"""Memory for a class: 30 kernels that each show a lesson, against 30 that show nothing."""

import time
from contextlib import ExitStack

import psutil
from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import run_kernel

STUDENTS = 30
LESSON = """
from algebench_widgets import FunctionAnalysis
fa = FunctionAnalysis("e^(-b t) cos(omega t)", mode="predict")
display(fa)
fa.values = {"b": 0.2}
fa.report
fa.more_questions()
"""


def megabytes() -> tuple[float, float]:
    """Proportional and resident memory of all kernels and workers. Proportional needs Linux."""
    time.sleep(1)
    usage = [child.memory_full_info() for child in psutil.Process().children(recursive=True)]
    resident = sum(each.rss for each in usage)
    return sum(getattr(each, "pss", each.rss) for each in usage) / 1e6, resident / 1e6


def show_lesson(kernel: BlockingKernelClient) -> None:
    reply = kernel.execute_interactive(LESSON, timeout=120, output_hook=lambda _message: None)
    if reply["content"]["status"] != "ok":
        raise RuntimeError(reply["content"]["evalue"])


def main() -> None:
    with ExitStack() as stack:
        kernels = [stack.enter_context(run_kernel()) for _ in range(STUDENTS)]
        idle = megabytes()
        for kernel in kernels:
            show_lesson(kernel)  # type: ignore[arg-type]
        teaching = megabytes()
    print(f"{STUDENTS} kernels, MB       shared pages once   resident, summed")
    for name, (proportional, resident) in (("empty", idle), ("with a lesson", teaching)):
        print(f"{name:<20} {proportional:>17.0f} {resident:>18.0f}")
    print(f"{'ratio':<20} {teaching[0] / idle[0]:>17.2f} {teaching[1] / idle[1]:>18.2f}")


if __name__ == "__main__":
    main()
